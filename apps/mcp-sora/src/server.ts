import type { ServerDefinition } from "@longhaul/mcp-core";
import { PHRASES } from "@longhaul/providers/phrases";
import {
  IGNORED_BY_BOTH,
  instructionsOf,
  taskTools,
  vocabularyOf,
  withReferenceTools,
} from "@longhaul/video-tools";
import manifest from "../package.json" with { type: "json" };
import { generateTools } from "./generate-tools.ts";
import { sora } from "./product.ts";
import { prompts } from "./prompts.ts";

export const server: ServerDefinition = {
  name: "mcp-sora",
  title: "Sora-compatible video",
  version: manifest.version,
  description: manifest.description,
  instructions: instructionsOf(
    sora,
    "Makes videos through a /v1/videos gateway, OpenRouter or AceDataCloud. OpenAI's own Sora API is closed, so name a model that the provider serves.",
  ),
  vocabulary: vocabularyOf(sora),
  glossary: {
    [PHRASES.animateImage]: "sora_generate_video_from_image",
    [PHRASES.callbackUrl]: "callback_url",
  },
  providers: sora.providers,
  tools: withReferenceTools(sora, [...generateTools, ...taskTools(sora)]),
  prompts,
  ignoredVariables: [
    "SORA_DEFAULT_MODEL",
    "SORA_DEFAULT_SIZE",
    "SORA_DEFAULT_DURATION",
    "SORA_DEFAULT_ORIENTATION",
    "SORA_DEFAULT_SECONDS",
    "SORA_DEFAULT_RESOLUTION",
    "SORA_REQUEST_TIMEOUT",
    ...IGNORED_BY_BOTH,
  ],
  async startFakes() {
    const [{ startVideosGateway }, { startAceData }] = await Promise.all([
      import("@longhaul/fakes/videos-gateway"),
      import("@longhaul/fakes/acedata"),
    ]);
    // Characters need AceDataCloud.
    return Promise.all([
      startVideosGateway({ flavour: "litellm", renderMs: 3_000 }),
      startAceData({ renderMs: 3_000 }),
    ]);
  },
};
