import { rm } from "node:fs/promises";
import { answerFor } from "@longhaul/fakes/gemini";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filesIn, images, lines, readTable, rowsBought, sheets } from "./support.ts";

/** Few distinct rows, so that successive versions of a table repeat, reorder and edit them. */
const version = fc.record({
  rows: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 6 }),
  deletes: fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { maxLength: 2 }),
});
const history = fc.array(version, { minLength: 2, maxLength: 4 });
const RUNS = { seed: 13, numRuns: 8 };

/** Each run has prompts of its own, so that all can share one server. The note keeps a version from being a repeat. */
const tableOf = (run, rows, step) =>
  lines(
    "prompt,note",
    rows.map((row) => `run ${run} row ${row},${step}`),
  );

/** A row is its content and how many equal ones came before it. */
const identities = (rows) =>
  rows.map((row, at) => `${row} ${rows.slice(0, at).filter((each) => each === row).length}`);

test("a sheet buys exactly the rows that no earlier version had, whatever files are deleted", async () => {
  const { sandbox, fake, run } = await sheets();
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(history, async (versions) => {
      const [id, owned] = [++runs, new Set()];
      for (const [step, { rows, deletes }] of versions.entries()) {
        const [before, known] = [rowsBought(fake), owned.size];
        const { outputFile } = await run(tableOf(id, rows, step));
        for (const identity of identities(rows)) owned.add(identity);
        expect(rowsBought(fake) - before).toBe(owned.size - known);
        expect((await readTable(outputFile)).map(({ answer }) => answer)).toEqual(
          rows.map((row) => answerFor(`run ${id} row ${row}`)),
        );
        if (deletes.length > 0) await rm(sandbox.output, { recursive: true });
      }
    }),
    RUNS,
  );
});

test("a table of images buys exactly the rows of which no file is left", async () => {
  const { fake, run } = await images();
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(history, async (versions) => {
      const [id, owned] = [++runs, new Map()];
      for (const [step, { rows, deletes }] of versions.entries()) {
        const before = fake.charges.length;
        const { items, job } = await run(tableOf(id, rows, step));
        expect(fake.charges.length - before).toBe(
          identities(rows).filter((identity) => !owned.has(identity)).length,
        );
        for (const [at, bytes] of (await filesIn(job.results_table)).entries()) {
          const charges = fake.charges.filter(({ prompt }) => prompt === `run ${id} row ${rows[at]}`);
          expect(charges.map(({ results }) => Buffer.from(results[0].bytes()))).toContainEqual(bytes);
        }
        for (const [at, identity] of identities(rows).entries())
          owned.set(identity, [...(owned.get(identity) ?? []), ...items[at].files]);
        for (const [identity, paths] of owned) {
          if (!deletes.includes(Number.parseInt(identity, 10))) continue;
          await Promise.all(paths.map((path) => rm(path)));
          owned.delete(identity);
        }
      }
    }),
    RUNS,
  );
});
