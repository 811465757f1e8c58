import { LonghaulError } from "@longhaul/contracts";
import { isFields } from "../json.ts";
import { instructionFor } from "../json-schema/answer.ts";
import { inlineRefs, keepKeywords, perSchema, simplify } from "../json-schema/rewrite.ts";
import { type JsonSchema, toJsonSchema } from "../json-schema/schema.ts";
import { mapSchema } from "../json-schema/walk.ts";
import type { GenerateRequest } from "./generate-request.ts";

const KEYWORDS = [
  ...["type", "nullable", "title", "properties", "required", "items", "anyOf", "pattern"],
  ...[
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
  ],
];

/**
 * A request as a row of a batch. Batches are reported to ignore `responseJsonSchema`, silently, so the schema goes as
 * `responseSchema` and in the instruction too.
 */
export function withBatchSchema<Request extends GenerateRequest>(request: Request): Request {
  const { responseJsonSchema: schema, ...config } = request.generationConfig ?? {};
  if (!schema) return request;
  const { responseSchema, text } = forBatch(schema);
  const { systemInstruction: system, cachedContent } = request;
  return {
    ...request,
    // Gemini refuses an instruction beside a cache, which has its own.
    ...(!cachedContent && { systemInstruction: { ...system, parts: [...(system?.parts ?? []), { text }] } }),
    generationConfig: { responseSchema, ...config },
  };
}

const forBatch = perSchema((schema) => ({
  responseSchema: toResponseSchema(toJsonSchema(schema)),
  text: instructionFor(schema),
}));

/** The schema in Google's subset of OpenAPI, or `undefined` if that cannot express it. */
function toResponseSchema(schema: JsonSchema): JsonSchema | undefined {
  let fits = true;
  try {
    const converted = mapSchema(inlineRefs(schema, "A Gemini batch"), (each) => {
      const openApi = toOpenApi(withoutNullBranch(simplify(each)));
      fits &&= isComplete(openApi);
      return openApi;
    });
    return fits ? converted : undefined;
  } catch (error) {
    if (error instanceof LonghaulError) return undefined;
    throw error;
  }
}

/** Gemini refuses a schema without a type, an object that names no field, and a list that does not say of what. */
function isComplete({ type, anyOf, properties, items }: JsonSchema): boolean {
  if (type === "OBJECT") return Object.keys(properties ?? {}).length > 0;
  if (type === "ARRAY") return isFields(items);
  return type !== undefined || (Array.isArray(anyOf) && anyOf.every(isComplete));
}

/** Writes "this or null" as `nullable`. The branches are in Google's dialect already. */
function withoutNullBranch(schema: JsonSchema): JsonSchema {
  const { anyOf, ...rest } = schema;
  const branches = [anyOf ?? []].flat();
  const others = branches.filter((branch) => !isFields(branch) || branch.type !== "NULL");
  const [first] = others;
  if (others.length === branches.length || !isFields(first)) return schema;
  return { ...(others.length > 1 ? { anyOf: others } : first), ...rest, nullable: true };
}

function toOpenApi({ type = [], const: only, additionalProperties, ...rest }: JsonSchema): JsonSchema {
  const listed: unknown = only === undefined ? rest.enum : [only];
  const values = Array.isArray(listed) ? listed.filter((value) => value !== null) : undefined;
  const isTextEnum = values?.every((value) => typeof value === "string") ?? false;
  const types = [type].flat().map((name) => String(name).toUpperCase());
  const others = types.length > 1 ? types.filter((name) => name !== "NULL") : types;
  const converted = {
    ...rest,
    ...(others.length > 1
      ? { anyOf: others.map((each) => ({ type: each })) }
      : others[0] && { type: others[0] }),
    ...(others.length < types.length && { nullable: true }),
    ...(values && { enum: values }),
    ...(isFields(additionalProperties) && { additionalProperties }),
  };
  return {
    ...keepKeywords(converted, isTextEnum ? [...KEYWORDS, "enum"] : KEYWORDS),
    // Without it, Gemini writes the fields in alphabetical order.
    ...(isFields(rest.properties) && { propertyOrdering: Object.keys(rest.properties) }),
  };
}
