import { modelNotFound } from "./errors.ts";
import type { GeminiOptions } from "./options.ts";

export interface Model {
  id: string;
  kind: "text" | "image" | "embedding";
  /** The values that the model takes for a setting on which models differ. */
  thinkingLevels?: string[];
  refusesPenalties?: boolean;
  imageSizes?: string[];
  aspectRatios?: string[];
}

const RATIOS = ["1:1", "2:3", "3:2", "3:4", "4:3", "4:5", "5:4", "9:16", "16:9", "21:9"];
const BANNER_RATIOS = [...RATIOS, "1:4", "4:1", "1:8", "8:1"];

function imageModel(id: string, imageSizes: string[], aspectRatios: string[] = RATIOS): Model {
  return { id, kind: "image", imageSizes, aspectRatios };
}

const MODELS: Model[] = [
  { id: "gemini-3.8-flash", kind: "text", thinkingLevels: ["LOW", "MEDIUM", "HIGH"], refusesPenalties: true },
  { id: "gemini-3.6-flash", kind: "text", refusesPenalties: true },
  { id: "gemini-3.5-flash-lite", kind: "text", refusesPenalties: true },
  ...[
    "gemini-3.1-flash-lite",
    "gemini-2.5-flash-lite",
    "gemini-3.1-pro-preview",
    "gemini-4-argon",
    "gemini-4-carbon",
    "gemini-4-hydrogen",
    "gemini-4-neon",
    "gemini-flash-latest",
    "gemini-flash-lite-latest",
    "gemini-pro-latest",
  ].map((id): Model => ({ id, kind: "text" })),
  imageModel("gemini-nano-banana-2.1", ["1K", "2K", "4K"], BANNER_RATIOS),
  imageModel("gemini-nano-banana-3", ["1K", "2K", "4K", "8K"], BANNER_RATIOS),
  imageModel("gemini-3.1-flash-lite-image", ["1K"]),
  imageModel("gemini-3.1-flash-image", ["512", "1K", "2K", "4K"]),
  imageModel("gemini-3-pro-image", ["1K", "2K", "4K"]),
  imageModel("gemini-2.5-flash-image", ["1K"]),
  { id: "gemini-embedding-001", kind: "embedding" },
  { id: "gemini-embedding-2", kind: "embedding" },
];

/** Retired ids that Google answers with a successor. Every other retired id is simply unknown. */
const REROUTED = new Map([
  ["gemini-2.5-pro", "gemini-3.8-flash"],
  ["gemini-2.5-flash", "gemini-3.5-flash-lite"],
  ["gemini-3.5-flash", "gemini-3.6-flash"],
  ["gemini-3.7-flash", "gemini-3.8-flash"],
]);

function methodsOf(model: Model): string[] {
  return model.kind === "embedding"
    ? ["embedContent", "asyncBatchEmbedContent"]
    : ["generateContent", "batchGenerateContent"];
}

export function liveModels({ retiredModels = [] }: GeminiOptions): Model[] {
  return MODELS.filter(({ id }) => !retiredModels.includes(id));
}

/** The model that serves `method` for `id`, or Google's 404. */
export function modelFor(id: string, method: string, options: GeminiOptions): Model {
  const servedBy = REROUTED.get(id) ?? id;
  const model = liveModels(options).find((candidate) => candidate.id === servedBy);
  if (!model || !methodsOf(model).includes(method)) throw modelNotFound(id, method);
  return model;
}

export function modelResource(model: Model): object {
  const embeds = model.kind === "embedding";
  const embeddingLimit = model.id === "gemini-embedding-001" ? 2048 : 8192;
  return {
    name: `models/${model.id}`,
    displayName: model.id.replaceAll("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
    inputTokenLimit: embeds ? embeddingLimit : 1_048_576,
    outputTokenLimit: embeds ? 1 : 65_536,
    supportedGenerationMethods: methodsOf(model),
    thinking: model.kind === "text" || undefined,
  };
}
