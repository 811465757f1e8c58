import { LonghaulError } from "@longhaul/contracts";
import { closedWith, inlineRefs, isOpenObject, perSchema, simplify } from "../json-schema/rewrite.ts";
import type { JsonSchema } from "../json-schema/schema.ts";
import { mapSchema } from "../json-schema/walk.ts";

const KEYWORDS = [
  "type",
  "title",
  "properties",
  "required",
  "additionalProperties",
  "items",
  "anyOf",
  "allOf",
  "enum",
  "const",
];

/** A schema as Anthropic takes it: every object closed, and no recursion or bounds. */
export const toOutputSchema: (schema: JsonSchema) => JsonSchema = perSchema((given) =>
  mapSchema(inlineRefs(given, "Anthropic"), (each) => {
    const schema = simplify(each);
    if (isOpenObject(schema) || !(schema.type || schema.anyOf || schema.allOf))
      throw new LonghaulError("Anthropic needs a schema that names every field and gives its type", {
        remedy: "Give each object its properties, and leave out additionalProperties",
      });
    return closedWith(schema, KEYWORDS);
  }),
);
