import { z } from "zod";
import { invalidArgument } from "./errors.ts";

function camelCaseKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (!Object.keys(value).some((key) => key.includes("_"))) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
      field,
    ]),
  );
}

/** A protobuf message in JSON: its fields take either casing, and an unknown one is an error. */
export function message<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess(camelCaseKeys, z.strictObject(shape));
}

export const int64 = z.union([z.int(), z.string().regex(/^-?\d+$/)]).transform(Number);
export const struct = z.record(z.string(), z.unknown());

/** `responseSchema` is a subset of OpenAPI: no `$ref`, `const`, `additionalProperties` or list of types. */
const openApiSchema: z.ZodType<Record<string, unknown>> = z.lazy(() =>
  message({
    type: z
      .string()
      .regex(/^(string|number|integer|boolean|array|object|null)$/i)
      .optional(),
    format: z.string().optional(),
    title: z.string().optional(),
    description: z.string().optional(),
    nullable: z.boolean().optional(),
    enum: z.array(z.string()).optional(),
    items: openApiSchema.optional(),
    properties: z.record(z.string(), openApiSchema).optional(),
    required: z.array(z.string()).optional(),
    propertyOrdering: z.array(z.string()).optional(),
    anyOf: z.array(openApiSchema).optional(),
    minimum: z.number().optional(),
    maximum: z.number().optional(),
    minItems: int64.optional(),
    maxItems: int64.optional(),
    minLength: int64.optional(),
    maxLength: int64.optional(),
    minProperties: int64.optional(),
    maxProperties: int64.optional(),
    pattern: z.string().optional(),
    example: z.unknown().optional(),
    default: z.unknown().optional(),
  })
    .refine(({ type, anyOf }) => type ?? anyOf, "type: must be specified")
    .refine(({ type = "", items }) => items || !/array/i.test(type), "items: missing field")
    .refine(
      ({ type = "", properties = {} }) => Object.keys(properties).length > 0 || !/object/i.test(type),
      "properties: should be non-empty for OBJECT type",
    ),
);

const part = message({
  text: z.string().optional(),
  inlineData: message({ mimeType: z.string(), data: z.string() }).optional(),
  fileData: message({ mimeType: z.string().optional(), fileUri: z.string() }).optional(),
  functionCall: struct.optional(),
  functionResponse: struct.optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
});
const parts = z.array(part).min(1);
const content = message({ role: z.enum(["user", "model"]).optional(), parts });

const generationConfig = message({
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().optional(),
  topK: z.number().optional(),
  seed: z.int().optional(),
  candidateCount: z.int().optional(),
  presencePenalty: z.number().optional(),
  frequencyPenalty: z.number().optional(),
  maxOutputTokens: z.int().positive().optional(),
  stopSequences: z.array(z.string()).optional(),
  mediaResolution: z.string().optional(),
  responseMimeType: z.enum(["text/plain", "application/json", "text/x.enum"]).optional(),
  responseSchema: openApiSchema.optional(),
  responseJsonSchema: struct.optional(),
  responseModalities: z
    .array(
      z
        .string()
        .toUpperCase()
        .pipe(z.enum(["TEXT", "IMAGE"])),
    )
    .optional(),
  imageConfig: message({ aspectRatio: z.string().optional(), imageSize: z.string().optional() }).optional(),
  thinkingConfig: message({
    includeThoughts: z.boolean().optional(),
    thinkingBudget: z.int().optional(),
    thinkingLevel: z
      .string()
      .toUpperCase()
      .pipe(z.enum(["MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"]))
      .optional(),
  }).optional(),
});

export const generateRequest = message({
  model: z.string().optional(),
  contents: z.array(content).min(1),
  systemInstruction: message({ role: z.string().optional(), parts }).optional(),
  generationConfig: generationConfig.optional(),
  safetySettings: z.array(message({ category: z.string(), threshold: z.string() })).optional(),
  tools: z.array(struct).optional(),
  toolConfig: struct.optional(),
  cachedContent: z.string().optional(),
  continuationToken: z.string().optional(),
});

export const embedRequest = message({
  model: z.string().optional(),
  content,
  title: z.string().optional(),
  outputDimensionality: z.int().min(128).max(3072).optional(),
  taskType: z
    .enum([
      "SEMANTIC_SIMILARITY",
      "CLASSIFICATION",
      "CLUSTERING",
      "RETRIEVAL_DOCUMENT",
      "RETRIEVAL_QUERY",
      "CODE_RETRIEVAL_QUERY",
      "QUESTION_ANSWERING",
      "FACT_VERIFICATION",
    ])
    .optional(),
});

export type Part = z.output<typeof part>;
export type Content = z.output<typeof content>;
export type GenerateRequest = z.output<typeof generateRequest>;
export type EmbedRequest = z.output<typeof embedRequest>;

/** Throws Google's 400 for the first thing that does not fit. */
export function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const unknownField = issues.find((issue) => issue.code === "unrecognized_keys");
  throw invalidArgument(
    unknownField
      ? `Invalid JSON payload received. Unknown name "${unknownField.keys[0]}" at '${unknownField.path.join(".")}': Cannot find field.`
      : `Invalid value at '${issues[0]?.path.join(".")}': ${issues[0]?.message}`,
  );
}

export function textOf(turn: Pick<Content, "parts"> | undefined): string {
  return (turn?.parts ?? [])
    .filter(({ text }) => text !== undefined)
    .map(({ text }) => text)
    .join("\n");
}
