import type { ServerDefinition } from "@longhaul/mcp-core";
import {
  IGNORED_BY_BOTH,
  instructionsOf,
  taskTools,
  vocabularyOf,
  withReferenceTools,
} from "@longhaul/video-tools";
import manifest from "../package.json" with { type: "json" };
import { generateVideo, generateVideoFromImage, generateVideos } from "./generate-tools.ts";
import { hailuo } from "./product.ts";
import { prompts } from "./prompts.ts";

export const server: ServerDefinition = {
  name: "mcp-hailuo",
  title: "Hailuo video",
  version: manifest.version,
  description: manifest.description,
  instructions: instructionsOf(
    hailuo,
    "Makes videos with MiniMax's H3 and Hailuo models, from text, frames or reference media.",
  ),
  vocabulary: vocabularyOf(hailuo),
  providers: hailuo.providers,
  tools: withReferenceTools(hailuo, [
    generateVideo,
    generateVideoFromImage,
    generateVideos,
    ...taskTools(hailuo),
  ]),
  prompts,
  ignoredVariables: ["HAILUO_DEFAULT_MODEL", "HAILUO_REQUEST_TIMEOUT", ...IGNORED_BY_BOTH],
  async startFakes() {
    const { startMinimax } = await import("@longhaul/fakes/minimax");
    return [await startMinimax({ renderMs: 3_000 })];
  },
};
