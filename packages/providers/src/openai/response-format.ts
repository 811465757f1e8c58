import { isFields } from "../json.ts";
import { fieldSchemas } from "../json-schema/fields.ts";
import { closedWith, isOpenObject, keepKeywords, perSchema, simplify } from "../json-schema/rewrite.ts";
import type { JsonSchema } from "../json-schema/schema.ts";
import { mapSchema, targetOf } from "../json-schema/walk.ts";

const STRICT_KEYWORDS = [
  ...["type", "title", "properties", "required", "additionalProperties", "items", "anyOf", "enum", "const"],
  ...["$ref", "$defs", "definitions", "pattern", "minItems", "maxItems", "multipleOf"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
];

/**
 * Strict mode guarantees the answer's shape, but has no optional or unnamed fields. A schema with those is
 * sent as it is, as guidance.
 */
export const responseFormatFor: (schema: JsonSchema) => object = perSchema((written) => {
  const { schema: given, isLoose } = withObjectAtRoot(written);
  let strict = !isLoose;
  const closed = mapSchema(given, (each) => {
    const schema = simplify(each);
    strict &&= suitsStrictMode(schema);
    return closedWith(schema, STRICT_KEYWORDS);
  });
  return { type: "json_schema", json_schema: { name: "answer", strict, schema: strict ? closed : given } };
});

/** OpenAI takes no reference or union at the root. A union becomes one object with all its branches' fields. */
function withObjectAtRoot(written: JsonSchema): { schema: JsonSchema; isLoose?: boolean } {
  const fields = fieldSchemas(written);
  if (written.properties || fields.size === 0) return { schema: written };
  const { $ref, ...rest } = written;
  const schema = { ...(typeof $ref === "string" && targetOf($ref, written)), ...rest };
  if (schema.properties) return { schema };
  const described = keepKeywords(schema, ["title", "$defs", "definitions"]);
  return { schema: { ...described, type: "object", properties: Object.fromEntries(fields) }, isLoose: true };
}

function suitsStrictMode(schema: JsonSchema): boolean {
  const { type, anyOf, $ref, items, properties, required, allOf, prefixItems } = schema;
  if (allOf || prefixItems || !(type || anyOf || $ref)) return false;
  if ($ref) return Object.keys(schema).length === 1;
  if ([type].flat().includes("array")) return isFields(items);
  return (
    !isOpenObject(schema) && Object.keys(properties ?? {}).every((name) => [required].flat().includes(name))
  );
}
