import { join } from "node:path";
import { allProviders } from "@longhaul/providers/registry";
import Database from "libsql";
import { describe, expect, test } from "vitest";
import { ADAPTERS } from "./adapters.ts";
import { withFake } from "./support.ts";

const ENDINGS = {
  verdict: "a verdict under an error status",
  empty: "an empty result",
  impostor: "a result that is not what it claims",
  deadLink: "a link that never works",
};

function adaptersThatSent({ home }) {
  const database = new Database(join(home, "ledger.db"));
  try {
    database.exec("PRAGMA busy_timeout = 30000");
    const sent = "SELECT DISTINCT provider FROM jobs WHERE json_extract(document, '$.sends') > 0";
    return database
      .prepare(sent)
      .all()
      .map(({ provider }) => provider);
  } finally {
    database.close();
  }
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
      expect([adaptersThatSent(sandbox), fake.count("submit")]).toEqual([[name], 1]);
    });
  }
});
