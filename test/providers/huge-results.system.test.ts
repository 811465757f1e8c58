import { stat } from "node:fs/promises";
import { startGemini } from "@longhaul/fakes/gemini";
import { builtSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

const [IMAGES, IMAGE_BYTES] = [75, 6e6];

// The file is longer than any string can be, and the heap holds a quarter of it, so only a streamed read passes.
test("an economy batch's result file of 600 MB becomes its images", { timeout: 600_000 }, async () => {
  const sandbox = await builtSandbox({
    NODE_OPTIONS: "--max-old-space-size=150",
    LONGHAUL_BACKGROUND: "off",
  });
  const fake = await sandbox.use(startGemini({ imageScale: 0.1, imageBytes: IMAGE_BYTES }));
  const server = await sandbox.start("mcp-imagen-batch");
  const { session_id } = await server.ok("start_image_batch", {
    prompt: "a kite",
    count: IMAGES,
    economy: true,
  });
  const status = async () => (await server.ok("get_batch_status", { session_id })).status;
  await expect.poll(status, { timeout: 580_000, interval: 500 }).toBe("succeeded");

  const images = (await sandbox.files()).filter((path) => path.endsWith(".png"));
  const sizes = await Promise.all(images.map(async (path) => (await stat(path)).size));
  expect((await stat(fake.batches[0].spec.resultsPath)).size).toBeGreaterThan(600e6);
  expect([sizes, fake.charges.length]).toEqual([Array(IMAGES).fill(IMAGE_BYTES), 1]);
});
