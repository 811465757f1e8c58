import { LonghaulError } from "@longhaul/contracts";
import { excerpt, lines, pageOf } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS } from "@longhaul/mcp-core";
import { type InputSummary, summarise } from "@longhaul/providers/model-hub";
import { chooseHubs } from "@longhaul/providers/registry";
import { z } from "zod";
import { adviseOther, hubArgument, modelId } from "./hubs.ts";

const DESCRIPTION_CHARACTERS = 500;
const text = z.string().optional();

export const describeModel = defineTool({
  name: "describe_model",
  title: "Describe a model's inputs",
  toolset: "models",
  description:
    "Give the inputs of one fal or Replicate model in brief: names, types, choices, ranges and defaults, required ones first. Use it before submit_job, or after an input was refused; use find_models when the id is not known. Free, but needs the provider's key. A model that publishes no schema gives no inputs and can still be run; an id that is not listed is an error.",
  input: {
    provider: hubArgument,
    model: modelId.describe("An id from find_models. On Replicate it may end in :version."),
    cursor: ARGUMENT.cursor,
  },
  output: z.object({
    provider: z.string(),
    model: z.string(),
    description: z.string(),
    inputs: z.array(
      z.object({
        name: z.string(),
        type: z.string(),
        required: z.boolean(),
        default: text,
        description: text,
      }),
    ),
    cursor: text,
    next: z.string(),
  }),
  annotations: EFFECTS.readsRemotely,
  handler: async ({ provider, model, cursor }, { desk }) => {
    const [hub, other] = chooseHubs(provider, desk);
    const { service } = hub.provider;
    const found = await hub.describe(model, desk.connect(service));
    if (!found)
      throw new LonghaulError(`${service.title} lists no model ${model}`, {
        remedy: adviseOther(other) ?? "Search with find_models",
      });

    const description = excerpt(found.description ?? "", DESCRIPTION_CHARACTERS);
    const page = pageOf(found.schema ? summarise(found.schema) : [], cursor);
    const submit = found.schema
      ? "Call submit_job with these inputs."
      : "It publishes no schema, so submit_job passes its input on unchecked.";
    const next = page.cursor ? `Call again with cursor "${page.cursor}" for more inputs.` : submit;
    return {
      text: lines(`${model} on ${service.title}. ${description}`, page.items.map(describeInput), next),
      data: { provider: service.name, model, description, inputs: page.items, cursor: page.cursor, next },
    };
  },
});

function describeInput({ name, type, required, default: usual, description }: InputSummary): string {
  const terms = [type, required && "required", usual && `default ${usual}`].filter(Boolean).join(", ");
  return `${name} (${terms})${description ? `: ${description}` : ""}`;
}
