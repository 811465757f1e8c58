import { lines } from "@longhaul/formatters";
import { defineTool, EFFECTS, listModelsTool, type Tool } from "@longhaul/mcp-core";
import { getPricing, listServiceModels, sats4ai } from "@longhaul/providers/sats4ai";
import { z } from "zod";

const lookUp = { toolset: "sats4ai", annotations: EFFECTS.readsRemotely };
const { service } = sats4ai;

const listModels = listModelsTool({
  ...lookUp,
  name: "list_models",
  title: "List Sats4AI's models",
  description:
    "List Sats4AI's current models with their numeric ids, tiers and prices in sats. Use it to choose a modelId, which is optional everywhere; use get_model_pricing for one model's price in detail, and find_models for fal and Replicate. Free.",
  input: {
    category: z.string().optional().describe("Only the models of this tool, such as generate_video."),
  },
  model: z.record(z.string(), z.unknown()),
  sources: ({ category }, desk) => [
    { title: service.title, list: () => listServiceModels(desk.connect(service), category) },
  ],
  describe: (model) => JSON.stringify(model),
  next: () => "Pass an id as modelId, or leave it out for the default model.",
});

const getModelPricing = defineTool({
  ...lookUp,
  name: "get_model_pricing",
  title: "Get a Sats4AI model's price",
  description:
    "Give one Sats4AI model's current price in sats, as the service states it. Use it to tell the user what to expect; use list_models to find the id or compare models. Prices drift, so only an invoice is binding. Free.",
  input: { modelId: z.number().describe("A numeric id from list_models.") },
  output: z.looseObject({ next: z.string() }),
  handler: async ({ modelId }, { desk }) => {
    const pricing = await getPricing(desk.connect(service), modelId);
    const next = "Call the paid tool without paymentId to get an invoice with the exact amount.";
    return { text: lines(JSON.stringify(pricing), next), data: { ...pricing, next } };
  },
});

export const modelTools: readonly Tool[] = [listModels, getModelPricing];
