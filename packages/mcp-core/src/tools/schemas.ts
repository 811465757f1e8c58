import { z } from "zod";
import { PREBUILT } from "./prebuilt.ts";
import type { JsonSchema, Tool } from "./tool.ts";

export interface ToolSchemas {
  arguments: z.ZodObject;
  input: JsonSchema;
  output: JsonSchema;
}

/** Gemini's API refuses a request whose tools declare long lists. Such a limit is still checked on each call. */
const LARGEST_MAX_ITEMS = 500;

const schemasByTool = new WeakMap<object, ToolSchemas>();

/** A tool's schemas in the form that every host accepts, made on first use. */
export function schemasOf(tool: Pick<Tool, "name" | "input" | "output">): ToolSchemas {
  let schemas = schemasByTool.get(tool);
  if (!schemas) {
    const strict = z.strictObject(tool.input);
    const { input, output } = PREBUILT?.tools.find(({ name }) => name === tool.name) ?? {
      input: portable(strict, dropObviousRules),
      output: portable(tool.output),
    };
    schemas = { arguments: strict, input, output };
    schemasByTool.set(tool, schemas);
  }
  return schemas;
}

/** Converts in zod's input mode, which allows extra properties, so that a new result field breaks no client. */
function portable(schema: z.ZodObject, shorten?: (part: JsonSchema) => void): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      // Bounds and key rules that zod adds unasked: noise to a model, and refused by some hosts.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      delete jsonSchema.propertyNames;
      if ((jsonSchema.maxItems ?? 0) > LARGEST_MAX_ITEMS) delete jsonSchema.maxItems;
      if (JSON.stringify(jsonSchema.additionalProperties) === "{}") jsonSchema.additionalProperties = true;
      shorten?.(jsonSchema);
    },
  });
  return json;
}

/** A model reads input schemas on every turn, and keeps these rules without being told. Each call still checks them. */
function dropObviousRules(part: JsonSchema): void {
  delete part.minLength;
  delete part.maxLength;
  if (part.minimum === 0 || part.minimum === 1) delete part.minimum;
  if (part.additionalProperties === false) delete part.additionalProperties;
}
