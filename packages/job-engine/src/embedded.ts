import { join } from "node:path";
import { localStore } from "./files/local-store.ts";
import type { FileStore } from "./files/store.ts";
import type { Database } from "./ledger/sql.ts";
import { SqliteDatabase } from "./ledger/sqlite.ts";
import type { EngineSettings } from "./settings.ts";

export function embeddedDatabase({ home }: EngineSettings): Database {
  return new SqliteDatabase(join(home, "ledger.db"));
}

export function embeddedStore({ home }: EngineSettings): FileStore {
  return localStore(join(home, "work"));
}
