import { isFields } from "../json.ts";

export type JsonSchema = Record<string, unknown>;

const GOOGLE_TYPE = /^(STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|OBJECT|NULL)$/;

/** Converts Google's dialect, with its capitals and `nullable`, to JSON Schema. JSON Schema passes unchanged. */
export function toJsonSchema({ $schema: _dialect, $async: _async, ...schema }: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (name, value: unknown) => {
    if (name === "type" && typeof value === "string" && GOOGLE_TYPE.test(value)) return value.toLowerCase();
    if (!isFields(value) || typeof value.nullable !== "boolean") return value;
    const { nullable, ...rest } = value;
    return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
  });
}

/** The names of an object schema's properties. Empty for any other schema. */
export function fieldsOf(schema: JsonSchema | undefined): string[] {
  return isFields(schema?.properties) ? Object.keys(schema.properties) : [];
}
