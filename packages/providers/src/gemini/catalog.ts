import type { Catalog, Models } from "@longhaul/contracts";
import { z } from "zod";
import { pricedModel, type Tariff, tariffIn } from "../text/tariff.ts";

export type { Tariff } from "../text/tariff.ts";
export type { Tokens } from "../text/tokens.ts";

const entry = pricedModel.extend({
  kind: z.enum(["text", "embedding"]).default("text"),
  thinkingLevels: z.array(z.string()).optional(),
  /** Set for a model that ignores `temperature`, `topP` and `topK`, and refuses penalties. */
  fixedSampling: z.boolean().optional(),
  /** An embedding model that has no `taskType`, and is told the task in its text. */
  taskInText: z.boolean().optional(),
});

export type GeminiModel = z.output<typeof entry>;

export const DEFAULT_MODELS = {
  batch: "gemini-3.5-flash-lite",
  chat: "gemini-3.8-flash",
  embedding: "gemini-embedding-001",
} as const;

function priced(id: string, input: number, output: number, more: Partial<GeminiModel> = {}): GeminiModel {
  return { id, kind: "text", price: { input, output }, checked: "2026-12-25", ...more };
}

function retired(
  id: string,
  retires: GeminiModel["retires"],
  kind: GeminiModel["kind"] = "text",
): GeminiModel {
  return { id, kind, retires };
}

const FLASH_IN_2027 = { from: "2027-01-01", input: 1.5, output: 7.5 };

export const geminiCatalog: Catalog<GeminiModel> = {
  name: "gemini",
  schema: entry,
  entries: [
    priced("gemini-3.5-flash-lite", 0.3, 2.5, {
      summary: "For sorting, tagging and extracting; the default for batches",
      fixedSampling: true,
    }),
    priced("gemini-3.8-flash", 0.75, 3.75, {
      summary: "For harder reasoning; the default for chat",
      laterPrice: FLASH_IN_2027,
      thinkingLevels: ["LOW", "MEDIUM", "HIGH"],
      fixedSampling: true,
    }),
    priced("gemini-3.6-flash", 0.75, 3.75, { laterPrice: FLASH_IN_2027, fixedSampling: true }),
    priced("gemini-3.1-flash-lite", 0.25, 1.5, { retires: { on: "2027-05-07" } }),
    priced("gemini-2.5-flash-lite", 0.1, 0.4, { summary: "Closed to new users" }),
    priced("gemini-3.1-pro-preview", 2, 12, {
      longPromptPrice: { aboveTokens: 200_000, input: 4, output: 18 },
    }),
    priced("gemini-4-argon", 4, 20),
    priced("gemini-4-carbon", 4, 20),
    priced("gemini-4-neon", 3, 15),
    priced("gemini-4-hydrogen", 1.5, 7.5),
    priced("gemini-embedding-001", 0.15, 0, {
      kind: "embedding",
      summary: "Up to 2,048 tokens a text; the default for embeddings",
      retires: { on: "2028-05-14", successor: "gemini-embedding-2" },
    }),
    priced("gemini-embedding-2", 0.2, 0, {
      kind: "embedding",
      summary: "Up to 8,192 tokens a text",
      taskInText: true,
    }),

    retired("gemini-3-pro-preview", { on: "2026-03-09", successor: "gemini-3.1-pro-preview" }),
    retired("gemini-2.5-pro", { on: "2026-12-01", successor: "gemini-3.8-flash", mayBeServed: true }),
    retired("gemini-2.5-flash", { on: "2026-12-01", successor: "gemini-3.5-flash-lite", mayBeServed: true }),
    retired("gemini-2.0-flash", { on: "2026-06-01", successor: "gemini-3.6-flash" }),
    retired("gemini-2.0-flash-exp", { on: "2026-06-01", successor: "gemini-3.6-flash" }),
    retired("text-embedding-004", { on: "2026-01-14", successor: "gemini-embedding-2" }, "embedding"),
  ],
};

/** Returns `undefined` if the price is unknown. A retired model without a price is priced as its successor. */
export function tariffOf(
  model: string,
  terms: { batch: boolean; day?: string },
  models: Models,
): Tariff | undefined {
  return tariffIn(geminiCatalog, model, terms, models);
}
