import { excerpt } from "@longhaul/formatters";
import { describeModelTool, EFFECTS, listModelsTool } from "@longhaul/mcp-core";
import { summarise } from "@longhaul/providers/model-hub";
import type { ModelInfo } from "@longhaul/providers/models";
import { z } from "zod";
import { modelId, providerArgument, providerName } from "./arguments.ts";

const SUMMARY_CHARACTERS = 160;
const DESCRIPTION_CHARACTERS = 500;

const foundModel = z.object({
  provider: z.string(),
  id: z.string(),
  category: z.string().optional(),
  description: z.string(),
  price: z.string().optional(),
  settings: z.string().optional(),
  retirement: z.string().optional(),
  retired: z.boolean().optional(),
});

type FoundModel = z.output<typeof foundModel>;

export const findModels = listModelsTool({
  name: "find_models",
  title: "Search every provider's models",
  toolset: "models",
  description:
    "Search the catalogs and live lists of every provider that has a key, but Sats4AI. Gives each match's provider, id and, where known, price, settings and retirement. Use it when the user names a task and not a model, then call describe_model before submit_job. Free.",
  input: {
    query: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .describe("A kind (image, video, speech, text), a name, or a task such as upscale."),
    provider: providerName.describe("Default: each that has a key."),
    limit: z.int().min(1).max(25).default(10).describe("The most matches from each provider."),
  },
  annotations: EFFECTS.readsRemotely,
  model: foundModel,
  async sources(query, desk) {
    const { searchModels } = await import("@longhaul/providers/models");
    return searchModels(query, desk).map(({ service, run, fallback }) => {
      const view = ({ description = "", ...model }: ModelInfo): FoundModel => ({
        provider: service.name,
        ...model,
        description: excerpt(description.replace(/\s+/g, " "), SUMMARY_CHARACTERS),
      });
      return {
        title: service.title,
        list: async () => (await run()).map(view),
        fallback: fallback && (() => fallback().map(view)),
      };
    });
  },
  isRetired: ({ retired = false }) => retired,
  describe({ provider, id, category, description, price, settings, retirement }) {
    const details = [description, retirement, price, settings].filter(Boolean).join(" · ");
    return `${provider} ${id}${category ? ` (${category})` : ""}${details && `: ${details}`}`;
  },
  next: (models) =>
    models.length > 0
      ? "Call describe_model with a provider and an id for its inputs."
      : "Try fewer or other words, or a kind: image, video, speech or text.",
});

export const describeModel = describeModelTool({
  name: "describe_model",
  title: "Describe a model's inputs",
  toolset: "models",
  description:
    "Give one model's inputs (names, types, choices, defaults) and, where known, its price and retirement. Use it before submit_job, or after an input was refused; use find_models when the id is not known. Free, but needs the provider's key.",
  input: {
    provider: providerArgument,
    model: modelId.describe("An id from find_models. On Replicate it may end in :version."),
  },
  async lookUp(name, desk) {
    const models = await import("@longhaul/providers/models");
    const {
      id,
      description = "",
      notices,
      schema,
      retired,
      ...found
    } = await models.describeModel(name, desk);
    return {
      ...found,
      model: id,
      description: [excerpt(description, DESCRIPTION_CHARACTERS), ...notices].join(" ").trim(),
      inputs: schema ? summarise(schema) : [],
      next: retired
        ? "Prefer its successor, or another model from find_models."
        : schema
          ? "Call submit_job with these inputs."
          : "It publishes no schema, so submit_job passes its input on unchecked.",
    };
  },
});
