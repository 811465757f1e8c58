import type { Resource } from "@longhaul/mcp-core";
import { liveModels, tariffOf } from "@longhaul/providers/gemini";
import { geminiImages } from "@longhaul/providers/images";

const MILLION = 1e6;
const CAPABILITIES = { text: ["chat", "batch", "files"], embedding: ["embeddings", "batch"] };

export const availableModels: Resource = {
  uri: "gemini://models/available",
  name: "Gemini models",
  description:
    "The live models, with their batch prices in dollars for a million tokens. Chat costs twice that.",
  read({ desk: { models } }) {
    const forTokens = liveModels(models).map(({ id, kind, summary, retires, checked }) => {
      const tariff = tariffOf(id, { batch: true }, models);
      return {
        name: id,
        description: summary,
        capabilities: CAPABILITIES[kind],
        batchPrice: tariff && {
          input: tariff({ input: MILLION, output: 0 }, MILLION),
          output: tariff({ input: 0, output: MILLION }, MILLION),
          checked,
        },
        retires: retires?.on,
      };
    });
    const forImages = models
      .list(geminiImages.catalog)
      .filter((entry) => !models.isRetired(entry))
      .map(({ id, summary, retires }) => ({
        name: id,
        description: summary,
        capabilities: ["images"],
        retires: retires?.on,
      }));
    return { models: [...forTokens, ...forImages] };
  },
};
