import { readFileSync } from "node:fs";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import type { JobsResult } from "@longhaul/formatters";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, type Started } from "./harness.ts";

test("the worker finishes what the other four servers left, and one call reports it", {
  timeout: 180_000,
}, async () => {
  const sandbox = await testSandbox({ LONGHAUL_BACKGROUND: "off" });
  const fakes = await Promise.all([
    sandbox.use(startVideosGateway()),
    sandbox.use(startMinimax()),
    sandbox.use(startGemini({ imageScale: 0.1 })),
  ]);
  for (const fake of fakes) fake.inject("poll", { kind: "stall" }, { times: Infinity });
  const inputFile = await sandbox.write("reviews.csv", "id,review\n1,Good\n2,Bad\n");
  const orders = [
    ["mcp-sora", "sora_generate_video", { prompt: "A kite" }],
    ["mcp-hailuo", "hailuo_generate_video", { prompt: "A canoe" }],
    ["mcp-imagen-batch", "start_image_batch", { prompt: "A lamp", count: 2, economy: true }],
    ["mcp-gemini-batch", "batch_process", { inputFile, prompt: "Rate this: {{review}}" }],
  ] as const;

  const ids: string[] = [];
  for (const [app, tool, args] of orders) {
    const server = await sandbox.start(app);
    ids.push((await server.ok<Started>(tool, args)).job.id);
    expect(await server.leave()).toBe(0);
  }
  expect((await sandbox.files()).filter((path) => !path.endsWith("index.html"))).toEqual([]);

  for (const fake of fakes) fake.clearFaults();
  expect(await sandbox.run(APP, ["worker", "--until-done"])).toMatchObject({ code: 0 });
  const saved = await sandbox.files();

  // With no key, this server can only report what the worker has done.
  const env = { SORA_API_KEY: undefined, MINIMAX_API_KEY: undefined, GEMINI_API_KEY: undefined };
  const { items } = await (await sandbox.start(APP, { env })).ok<JobsResult>("check_jobs", { ids });
  expect(items).toMatchObject(ids.map((id) => ({ id, state: "succeeded" })));
  expect(items.flatMap(({ files, results_table = [] }) => files.concat(results_table)).sort()).toEqual(saved);
  expect(items[2]?.files.filter((path) => /\.(png|jpg)$/.test(path))).toHaveLength(2);
  expect(readFileSync(items[3]?.files[0] ?? "", "utf8")).toMatch(/1,Good,.+\s+2,Bad,.+/);
  expect(fakes.map((fake) => fake.count("submit"))).toEqual([1, 1, 2]);
});
