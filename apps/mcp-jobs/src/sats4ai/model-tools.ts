import { readReply } from "@longhaul/contracts";
import { excerpt, lines, pageOf, plural } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, type Tool } from "@longhaul/mcp-core";
import { callFree, sats4ai } from "@longhaul/providers/sats4ai";
import { z } from "zod";

const lookUp = { toolset: "sats4ai", annotations: EFFECTS.readsRemotely };
const FIELD_CHARACTERS = 300;
const FIELDS_SHOWN = 25;

const model = z.record(z.string(), z.unknown());
const modelList = z.union([
  z.array(model),
  z.object({ models: z.array(model) }).transform(({ models }) => models),
]);

/** The service's own fields, whatever they are, kept short. */
function brief(fields: Record<string, unknown>): Record<string, unknown> {
  const shortened = (value: unknown): unknown => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length > FIELD_CHARACTERS ? excerpt(text, FIELD_CHARACTERS) : value;
  };
  return Object.fromEntries(
    Object.entries(fields)
      .slice(0, FIELDS_SHOWN)
      .map(([name, value]) => [name, shortened(value)]),
  );
}

const listModels = defineTool({
  ...lookUp,
  name: "list_models",
  title: "List Sats4AI's models",
  description:
    "List Sats4AI's current models with their numeric ids, tiers and prices in sats. Use it to choose a modelId, which is optional everywhere; use get_model_pricing for one model's price in detail, and find_models for fal and Replicate. Free, and needs no key. A long list is paged with a cursor.",
  input: {
    category: z.string().optional().describe("Only the models of this tool, such as generate_video."),
    cursor: ARGUMENT.cursor,
  },
  output: z.object({ models: z.array(model), cursor: z.string().optional(), next: z.string() }),
  handler: async ({ category, cursor }, { desk }) => {
    const call = desk.connect(sats4ai.service);
    const all = readReply(call, modelList, await callFree(call, "list_models", { category }));
    const page = pageOf(all.map(brief), cursor);
    const next = page.cursor
      ? `Call again with cursor "${page.cursor}" for the rest.`
      : "Pass an id as modelId, or leave it out for the default model.";
    return {
      text: lines(
        `${plural(all.length, "model")}.`,
        page.items.map((each) => JSON.stringify(each)),
        next,
      ),
      data: { models: page.items, cursor: page.cursor, next },
    };
  },
});

const getModelPricing = defineTool({
  ...lookUp,
  name: "get_model_pricing",
  title: "Get a Sats4AI model's price",
  description:
    "Give one Sats4AI model's current price in sats, as the service states it. Use it to tell the user what to expect; use list_models to find the id or compare models. Prices drift, so only an invoice is binding. Free, and needs no key. An unknown id is an error.",
  input: { modelId: z.number().describe("A numeric id from list_models.") },
  output: z.looseObject({ next: z.string() }),
  handler: async (args, { desk }) => {
    const call = desk.connect(sats4ai.service);
    const pricing = brief(readReply(call, model, await callFree(call, "get_model_pricing", args)));
    const next = "Call the paid tool without paymentId to get an invoice with the exact amount.";
    return { text: lines(JSON.stringify(pricing), next), data: { ...pricing, next } };
  },
});

export const modelTools: readonly Tool[] = [listModels, getModelPricing];
