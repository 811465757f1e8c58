import { join } from "node:path";
import { allProviders } from "@longhaul/providers/registry";
import { describe, expect, test } from "vitest";
import { query, sql } from "../../packages/job-engine/src/ledger/sql.ts";
import { SqliteDatabase } from "../../packages/job-engine/src/ledger/sqlite.ts";
import { ADAPTERS } from "./adapters.ts";
import { withFake } from "./support.ts";

const ENDINGS = {
  verdict: "a verdict under an error status",
  empty: "an empty result",
  impostor: "a result that is not what it claims",
  deadLink: "a link that never works",
};

async function adaptersThatSent({ home }) {
  const database = new SqliteDatabase(join(home, "ledger.db"));
  const sent = sql`SELECT DISTINCT provider FROM jobs WHERE json_extract(document, '$.sends') > 0`;
  return (await database.read(() => query(sent)).finally(() => database.close())).map(
    ({ provider }) => provider,
  );
}

describe.each(allProviders.map(({ name }) => name))("%s", (name) => {
  const { start, call, ...endings } = ADAPTERS[name] ?? {};

  test("has each ending in adapters.ts, or the reason why it cannot occur", () => {
    expect(Object.keys(endings).sort()).toEqual(Object.keys(ENDINGS).sort());
  });

  for (const [ending, { spoil, reason }] of Object.entries(endings)) {
    if (!spoil) continue;
    test(`ends on ${ENDINGS[ending]}, with the reason and no success`, async () => {
      const { sandbox, fake, run } = await withFake(start());
      spoil(fake);
      const { state, said, saved } = await run(call);

      expect(state, said).toMatch(/^(failed|expired|unknown)$/);
      expect(said).toMatch(reason);
      expect(saved.filter((path) => !/\.(csv|jsonl?|html)$/.test(path))).toEqual([]);
      expect([await adaptersThatSent(sandbox), fake.count("submit")]).toEqual([[name], 1]);
    });
  }
});
