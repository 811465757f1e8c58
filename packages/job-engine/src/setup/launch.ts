// What a server needs before it greets its host. Importing this loads no engine.
import type { Environment } from "../provider/accounts.ts";
import { readSettings } from "./settings.ts";
import { readBucket, readDatabaseUrl } from "./storage.ts";

export { stopSignal } from "./stop-signal.ts";

/** Refuses a malformed setting as `openEngine` does, without loading the engine. */
export function checkSettings(env: Environment): void {
  readSettings(env);
  readDatabaseUrl(env);
  readBucket(env);
}
