import { readFile } from "node:fs/promises";
import { sampleImage } from "@longhaul/fakes";
import { answerFor, startGemini } from "@longhaul/fakes/gemini";
import { createDatabase, MISSING_SERVICES } from "@longhaul/testing/services";
import { builtSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { lines, NO_QUESTIONS, namesIn, prompts, range, readTable, rowsBought } from "./support.ts";

for (const ledger of ["SQLite", "PostgreSQL"]) {
  describe.skipIf(ledger === "PostgreSQL" && MISSING_SERVICES)(`two processes on ${ledger}`, () => {
    async function pair(app, options) {
      const sandbox = await builtSandbox({ ...NO_QUESTIONS, LONGHAUL_BACKGROUND: "off" });
      const fake = await sandbox.use(startGemini(options));
      if (ledger === "PostgreSQL") await sandbox.use(createDatabase());
      return { sandbox, fake, servers: [await sandbox.start(app), await sandbox.start(app)] };
    }

    test("that order overlapping sheets at once buy each row once, and both outputs are whole", async () => {
      const { sandbox, fake, servers } = await pair("mcp-gemini-batch", { batchMs: 200 });
      for (const round of range(5)) {
        const tables = [range(300, round * 1_000), range(300, round * 1_000 + 100).reverse()];
        const files = await Promise.all(
          tables.map((numbers, at) => sandbox.write(`${at}.csv`, prompts(numbers))),
        );
        const batches = await Promise.all(
          servers.map((server, at) => server.ok("batch_process", { inputFile: files[at], waitSeconds: 45 })),
        );
        expect(rowsBought(fake)).toBe(round * 400);
        for (const [at, { outputFile }] of batches.entries()) {
          const answers = (await readTable(outputFile)).map(({ answer }) => answer);
          expect(answers).toEqual(tables[at].map((number) => answerFor(`row ${number}`)));
        }
      }
    });

    test("that order overlapping tables of images at once buy each once", async () => {
      const { sandbox, fake, servers } = await pair("mcp-imagen-batch", { imageScale: 0.02 });
      const files = await Promise.all(
        [range(20), range(20, 11)].map((numbers, at) => sandbox.write(`${at}.csv`, prompts(numbers))),
      );
      const [a, b] = await Promise.all(
        servers.map(async (server, at) => {
          const { session_id } = await server.ok("start_image_batch", { input_file: files[at] });
          return server.ok("get_batch_status", { session_id, wait_seconds: 45 });
        }),
      );
      expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(
        range(30)
          .map((number) => `row ${number}`)
          .sort(),
      );
      expect([a.completed_count, b.completed_count]).toEqual([20, 20]);
      expect(await readFile(b.items[0].files[0])).toEqual(await readFile(a.items[10].files[0]));
    });
  });
}

test("300 photos and a CSV give 300 images named by SKU in one call, and 30 more rows a week later buy 30", {
  timeout: 240_000,
}, async () => {
  const sandbox = await builtSandbox(NO_QUESTIONS);
  const fake = await sandbox.use(startGemini({ imageScale: 0.02 }));
  const edit = async (count, env) => {
    for (const number of range(count))
      await sandbox.write(`shop/photos/${number}.png`, sampleImage(`photo ${number}`));
    const input_file = await sandbox.write(
      "shop/products.csv",
      lines(
        "sku,photo",
        range(count).map((number) => `SKU-${number},photos/${number}.png`),
      ),
    );
    const server = await sandbox.start("mcp-imagen-batch", { env });
    const args = { input_file, prompt: "On white", key: "sku", per_row: { reference_images: "{{photo}}" } };
    const { session_id } = await server.ok("start_image_batch", args);
    let status = {};
    do status = await server.ok("get_batch_status", { session_id, wait_seconds: 45 });
    while (!status.job.results_table);
    await server.leave();
    await sandbox.endRunners();
    return namesIn(status.job.results_table);
  };
  expect(await edit(300)).toEqual(range(300).map((number) => `SKU-${number}.png`));
  const clock = await sandbox.write(
    "a-week-later.cjs",
    "const { now } = Date; Date.now = () => now() + 8 * 86_400_000;",
  );
  const later = { NODE_OPTIONS: `--require ${clock}`, LONGHAUL_BACKGROUND: "off" };
  expect(await edit(330, later)).toEqual(range(330).map((number) => `SKU-${number}.png`));
  expect(fake.charges).toHaveLength(330);
});
