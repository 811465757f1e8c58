import { isFields } from "../json.ts";
import { mapSchema } from "./walk.ts";

export type JsonSchema = Record<string, unknown>;

const GOOGLE_TYPE = /^(STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|OBJECT|NULL)$/;
/** What pydantic, zod and OpenAPI add for other tools. None of it changes which answers are valid. */
const EXTENSION = /^(x-.*|discriminator|id|markdownDescription|errorMessage|externalDocs|xml)$/;

/**
 * Converts Google's dialect, OpenAPI and older drafts to JSON Schema 2020-12. That itself has to pass unchanged,
 * since the result is part of a request's fingerprint.
 */
export function toJsonSchema({ $schema: _dialect, $async: _async, ...schema }: JsonSchema): JsonSchema {
  const converted = JSON.parse(JSON.stringify(schema), (name, value: unknown) => {
    if (name === "type" && typeof value === "string" && GOOGLE_TYPE.test(value)) return value.toLowerCase();
    if (!isFields(value) || typeof value.nullable !== "boolean") return value;
    const { nullable, ...rest } = value;
    return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
  });
  return mapSchema(converted, (each) =>
    Object.fromEntries(
      Object.entries(each).flatMap(([keyword, value]) => inLatestDraft(keyword, value, each)),
    ),
  );
}

function inLatestDraft(keyword: string, value: unknown, schema: JsonSchema): [string, unknown][] {
  // Most likely a field that belongs in `properties`, so it stays, to be refused.
  if (keyword === "id" && typeof value !== "string") return [[keyword, value]];
  if (EXTENSION.test(keyword)) return [];
  if (keyword === "items" && Array.isArray(value)) return [["prefixItems", value]];
  if (keyword === "additionalItems") return Array.isArray(schema.items) ? [["items", value]] : [];
  if (/^exclusiveM(in|ax)imum$/.test(keyword) && typeof value === "boolean")
    return value ? [[keyword, schema[keyword.replace("exclusiveM", "m")]]] : [];
  return [[keyword, value]];
}
