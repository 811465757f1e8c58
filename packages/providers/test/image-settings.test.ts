import { Models } from "@longhaul/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { geminiImages, imageProviders, nexosImages, openAiImages } from "../src/images/index.ts";

const call = { models: new Models() };
const MODELS = { gemini: "gemini-nano-banana-2.1", openai: "gpt-image-2.6-flare", nexos: "flux-1.1-pro" };
const SEEDED = { seed: 4, numRuns: 500 };

const sent = (provider, settings) =>
  provider.quote({ prompt: "a kite", model: MODELS[provider.service.name], ...settings }, call).request;

test.each([
  [geminiImages, { size: "256x256" }, { size: "1K", aspectRatio: "1:1" }],
  [geminiImages, { size: "512x512", model: "gemini-3.1-flash-image" }, { size: "512" }],
  [geminiImages, { size: "1024 × 1792 px" }, { size: "1K", aspectRatio: "9:16" }],
  [geminiImages, { size: "2048X2048", aspectRatio: "32/18" }, { size: "2K", aspectRatio: "16:9" }],
  [geminiImages, { quality: "HD", model: "models/gemini-3.1-flash-lite-image" }, { size: "1K" }],
  [openAiImages, {}, { size: "1024x1024", quality: "medium" }],
  [openAiImages, { size: "512x512" }, { size: "1024x1024" }],
  [openAiImages, { size: "1024x1792" }, { size: "1024x1792" }],
  [openAiImages, { size: "4K", aspectRatio: "16:9" }, { size: "3840x2160" }],
  [openAiImages, { model: "sdxl", size: "512x512", style: "vivid" }, { size: "512x512", style: "vivid" }],
  [nexosImages, {}, { size: "1024x1024", quality: "standard", style: "vivid" }],
  [nexosImages, { size: "256x256" }, { size: "256x256" }],
  [nexosImages, { aspectRatio: "9:16", quality: "high" }, { size: "1024x1792", quality: "hd" }],
])("$0.name turns $1 into $2", (provider, asked, expected) => {
  expect(sent(provider, asked)).toMatchObject(expected);
});

const size = fc
  .tuple(fc.integer({ min: 100, max: 6_000 }), fc.integer({ min: 100, max: 6_000 }))
  .filter(([width, height]) => width <= 3 * height && height <= 3 * width)
  .map((edges) => edges.join("x"));

test("any size becomes one that GPT Image allows", () => {
  fc.assert(
    fc.property(size, (asked) => {
      const [short, long] = sent(openAiImages, { size: asked })
        .size.split("x")
        .map(Number)
        .sort((a, b) => a - b);
      expect([short % 16, long % 16]).toEqual([0, 0]);
      expect(long).toBeLessThanOrEqual(Math.min(3_840, 3 * short));
      expect(long * short).toBeGreaterThanOrEqual(655_360);
      expect(long * short).toBeLessThanOrEqual(8_294_400);
    }),
    SEEDED,
  );
});

test.each(imageProviders)("$name quotes its own request unchanged, as a retry needs", (provider) => {
  const settings = fc.record({ size, quality: fc.constantFrom("standard", "hd") }, { requiredKeys: [] });
  fc.assert(
    fc.property(settings, (asked) => {
      const request = sent(provider, asked);
      expect(sent(provider, request)).toEqual(request);
    }),
    SEEDED,
  );
});
