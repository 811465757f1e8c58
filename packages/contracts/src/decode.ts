import type { z } from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/**
 * Gives a value the type that its schema asks for. Hosts and spreadsheets send arrays, objects, numbers and booleans
 * as strings, and null for what is left out. Text stays text.
 */
export function decodeAs(value: unknown, given: JsonSchema | boolean | undefined): unknown {
  if (value === null) return undefined;
  if (typeof given !== "object") return value;
  const schema = plainest(given);
  if (schema.type === "string") return decodeText(value, schema);

  const parsed = typeof value === "string" ? parseAs(schema, value.trim()) : value;
  const { items } = schema;
  if (!Array.isArray(parsed) || Array.isArray(items)) return parsed;
  return parsed.map((item) => (item === null ? item : decodeAs(item, items)));
}

/** Decodes each field that the schema declares, and takes a blank option as left out. */
export function decodeFields(
  fields: Readonly<Record<string, unknown>>,
  { properties = {}, required = [] }: JsonSchema,
): Record<string, unknown> {
  const decode = (name: string, given: unknown): unknown => {
    const schema = properties[name];
    if (typeof schema !== "object") return given;
    const value = decodeWithin(decodeAs(given, schema), schema);
    return required.includes(name) ? value : unlessBlank(value, schema);
  };
  return Object.fromEntries(Object.entries(fields).map(([name, given]) => [name, decode(name, given)]));
}

/** Goes only into fields that the schema declares. An open object, such as a model's own input, is the user's. */
function decodeWithin(value: unknown, schema: JsonSchema): unknown {
  const { items, properties } = schema;
  if (Array.isArray(value) && typeof items === "object" && !Array.isArray(items))
    return value.map((item) => decodeWithin(item, items));
  return isRecord(value) && properties ? decodeFields(value, schema) : value;
}

/** Some models fill in every option, with a blank for those that they do not want. */
function unlessBlank(value: unknown, { minItems }: JsonSchema): unknown {
  // Where a list may be empty, that can differ from its default.
  if (Array.isArray(value)) return value.every(isBlankText) ? (minItems ? undefined : []) : value;
  return isBlankText(value) || (isRecord(value) && Object.keys(value).length === 0) ? undefined : value;
}

function isBlankText(value: unknown): boolean {
  return typeof value === "string" && value.trim() === "";
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function decodeText(value: unknown, { enum: choices }: JsonSchema): unknown {
  // A numeric id becomes text, unless it is so large that JSON parsing has already rounded it.
  const text = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof text !== "string") return text;
  return choices?.find((choice) => String(choice).toLowerCase() === text.toLowerCase()) ?? text;
}

function parseAs({ type }: JsonSchema, text: string): unknown {
  if (text === "") return undefined;
  if (type === "array" && !text.startsWith("[") && text !== "null") return [text];
  try {
    return JSON.parse(type === "boolean" ? text.toLowerCase() : text) ?? undefined;
  } catch {
    return text;
  }
}

/** Of a union, the branch that takes text as it is, or else the first. */
function plainest(schema: JsonSchema): JsonSchema {
  const types: JsonSchema[] = Array.isArray(schema.type)
    ? schema.type.map((type) => ({ ...schema, type }))
    : [];
  const branches = [...types, ...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])];
  const usable = branches.map(plainest).filter(({ type }) => type !== "null");
  return usable.find(({ type, enum: choices }) => type === "string" && !choices) ?? usable[0] ?? schema;
}
