import { Models } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { allProviders, chooseProvider, imageChoice, videoProviders } from "../src/registry/index.ts";

const videoChoice = { kind: "video", providers: videoProviders };

function choose(choice, configured, request, named) {
  const accounts = { models: new Models(), isConfigured: ({ name }) => configured.includes(name) };
  return chooseProvider(choice, named, { prompt: "a kite", ...request }, accounts).name;
}

test("every adapter has a name of its own", () => {
  const names = allProviders.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
});

test.each([
  [["minimax", "openrouter"], {}, "minimax-v2"],
  [["minimax"], { model: "MiniMax-Hailuo-02" }, "minimax-v1"],
  [["minimax", "gateway", "openrouter"], { model: "google/veo-3.1" }, "openrouter"],
  [["gateway", "openrouter"], { model: "openai/sora-2" }, "openrouter"],
  [["gateway", "openrouter"], { model: "some/new-model" }, "videos-gateway"],
  [["gateway"], { character: {} }, "videos-gateway"],
])("with %j, a video of %j goes to %s", (configured, request, expected) => {
  expect(choose(videoChoice, configured, request)).toBe(expected);
});

test.each([
  [["gemini", "openai"], "gpt-image-9", "openai-images-v1"],
  [["gemini", "nexos"], "imagen-4", "nexos-images-v1"],
  [["gemini", "nexos"], "gpt-image-9", "nexos-images-v1"],
  [["gemini"], "gpt-image-9", "openai-images-v1"],
  [["openai", "nexos"], "own-model", "openai-images-v1"],
])("with %j, an image of %s goes to %s", (configured, model, expected) => {
  expect(choose(imageChoice, configured, { model })).toBe(expected);
});

test("a named provider is chosen even without a key, and an unknown name is refused", () => {
  expect(choose(imageChoice, ["openai"], { model: "gpt-image-9" }, "gemini")).toBe("gemini-images-v1beta");
  expect(() => choose(imageChoice, ["openai"], {}, "minimax")).toThrow('no image provider "minimax"');
});
