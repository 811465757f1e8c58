import { soraProviders } from "@longhaul/providers/registry";
import { SORA_CLOSED_ON } from "@longhaul/providers/video";
import type { Product } from "@longhaul/video-tools";

export const sora: Product = {
  prefix: "sora",
  kind: "video",
  providers: soraProviders,
  setUp: `OpenAI closed its own Sora API on ${SORA_CLOSED_ON}, so an OpenAI key no longer makes videos. In this server's environment set SORA_BASE_URL (a /v1/videos gateway such as LiteLLM, new-api, vLLM-Omni or SGLang, with SORA_API_KEY if it needs one), OPENROUTER_API_KEY or ACEDATACLOUD_API_TOKEN, and restart it. To try it without a key, start it with --demo.`,
};
