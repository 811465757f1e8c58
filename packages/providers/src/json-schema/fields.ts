import { memoize, uniqBy } from "es-toolkit";
import { isFields } from "../json.ts";
import type { JsonSchema } from "./schema.ts";
import { targetOf } from "./walk.ts";

type Field = [name: string, schema: JsonSchema];

/** The names of the fields that an answer may have. Empty unless the schema describes objects. */
export function fieldsOf(schema: JsonSchema | undefined): string[] {
  return [...fieldSchemas(schema ?? {}).keys()];
}

/**
 * Each field's schema, by name. Generators put a model behind `$ref` or `allOf`, and a union of models in `oneOf` or
 * `anyOf`, so these are followed where the schema names no field itself.
 */
export function fieldSchemas(root: JsonSchema): Map<string, JsonSchema> {
  const behind = memoize((reference: string): Field[] => {
    // A reference that leads back to itself finds this.
    behind.cache.set(reference, []);
    return fieldsIn(targetOf(reference, root));
  });

  function fieldsIn(schema: unknown): Field[] {
    if (!isFields(schema)) return [];
    const { properties, $ref, allOf = [], oneOf = [], anyOf = oneOf } = schema;
    if (isFields(properties))
      return Object.entries(properties).map(([name, field]) => [name, isFields(field) ? field : {}]);
    const branches = [anyOf].flat().map(fieldsIn);
    const found = [
      ...(typeof $ref === "string" ? behind($ref) : []),
      ...[allOf].flat().flatMap(fieldsIn),
      // An answer that may also be a text or null cannot be spread over columns.
      ...(branches.every(({ length }) => length > 0) ? branches.flat() : []),
    ];
    return uniqBy(found, (field) => JSON.stringify(field));
  }

  const fields = new Map<string, JsonSchema>();
  for (const [name, schema] of fieldsIn(root)) {
    const earlier = fields.get(name);
    fields.set(name, earlier ? { anyOf: [earlier, schema] } : schema);
  }
  return fields;
}

/** Whether a schema lists its values: an enum or a boolean, also where it may be null or comes in a list. */
export function listsValues(schema: unknown, root: JsonSchema): boolean {
  if (!isFields(schema)) return false;
  const { $ref, enum: values, type, anyOf, items } = schema;
  // Followed once only, which also ends a recursive schema.
  if (typeof $ref === "string") return listsValues(targetOf($ref, root), {});
  if (Array.isArray(values) || "const" in schema || type === "boolean" || type === "null") return true;
  return Array.isArray(anyOf) ? anyOf.every((each) => listsValues(each, root)) : listsValues(items, root);
}
