import type { ServerDefinition } from "@longhaul/mcp-core";
import { providers } from "@longhaul/providers/images";
import { imageBatchWorkflow } from "@longhaul/workflows/images";
import manifest from "../package.json" with { type: "json" };
import { NAME } from "./batch.ts";
import { generateImage } from "./tools/generate.ts";
import { cancelImageBatch, getBatchStatus, listImageBatches, retryImageBatch } from "./tools/manage.ts";
import { listImageModels, modelCatalog } from "./tools/models.ts";
import { getNextImage } from "./tools/next.ts";
import { previewImage } from "./tools/preview.ts";
import { startImageBatch } from "./tools/start.ts";

export const server: ServerDefinition = {
  name: NAME,
  title: "Longhaul image batches",
  version: manifest.version,
  description: manifest.description,
  instructions: [
    "Generates and edits images with Gemini, OpenAI or Nexos, and saves them on disk. Every image costs money.",
    "For one image, call generate_image. For several, call start_image_batch: it returns the first, and the rest continue in the background.",
    "Then call get_next_image to work through them one by one, or get_batch_status with wait_seconds to wait for all.",
    "For a sheet or a folder of photos, give input_file, with per_row for what varies. Rows that were bought before are reused.",
    "Ask for a preview to see an image. A finished batch has an index.html for the user to look through.",
    "The same call again is the same job and buys nothing; a higher take buys new images. Price a large batch with dry_run first.",
    "Batches survive restarts: list_image_batches finds them. An image in state unknown may have been billed, so ask the user before buying it again.",
    "Imagen 4 left Google's API on 2026-08-17. Leave model out to get a live one.",
  ].join("\n"),
  vocabulary: {
    statusTool: getBatchStatus.name,
    waitArgument: "wait_seconds",
    cancelTool: cancelImageBatch.name,
    retryTool: retryImageBatch.name,
  },
  providers,
  workflows: [imageBatchWorkflow],
  tools: [
    generateImage,
    startImageBatch,
    getNextImage,
    getBatchStatus,
    previewImage,
    listImageBatches,
    cancelImageBatch,
    retryImageBatch,
    listImageModels,
  ],
  resources: [modelCatalog],
  async startFakes() {
    const [{ startGemini }, { startOpenAiImages }] = await Promise.all([
      import("@longhaul/fakes/gemini"),
      import("@longhaul/fakes/openai-images"),
    ]);
    const studio = { renderMs: 1_000, imageScale: 0.5 };
    return Promise.all([
      startGemini({ ...studio, batchMs: 4_000 }),
      startOpenAiImages(studio),
      startOpenAiImages({ ...studio, flavour: "nexos" }),
    ]);
  },
};
