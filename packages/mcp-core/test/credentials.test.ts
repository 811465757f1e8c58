import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

const KEY = "~/.ssh/id_ed25519";
const prompt = "a kite";
const model = "demo/motion/v2/image-to-video";

test.each([
  ["mcp-gemini-batch", "upload_file", startGemini, { filePath: KEY }],
  ["mcp-gemini-batch", "batch_process", startGemini, { inputFile: KEY }],
  ["mcp-imagen-batch", "generate_image", startGemini, { prompt, reference_images: [KEY] }],
  ["mcp-hailuo", "hailuo_generate_videos", startMinimax, { input_file: KEY }],
  ["mcp-sora", "sora_generate_video_from_image", startVideosGateway, { prompt, image_urls: [KEY] }],
  ["mcp-jobs", "submit_job", startFal, { provider: "fal", model, input: { prompt, image_url: KEY } }],
])("%s sends no credential through %s", async (app, tool, startFake, args) => {
  // The sandbox is the server's home folder.
  const sandbox = await testSandbox();
  await sandbox.write(".ssh/id_ed25519", "made up");
  const fake = await sandbox.use(startFake());

  const refusal = await (await sandbox.start(app)).fails(tool, args);
  expect(refusal).toMatch(/taken for a credential.*LONGHAUL_ALLOWED_DIRS/);
  expect(refusal).toContain(sandbox.root);
  expect(fake.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});
