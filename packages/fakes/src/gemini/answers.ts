/** FNV-1a with a final mix: a cryptographic hash would dominate a batch of a million rows. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

function tagOf(prompt: string): string {
  return hashOf(prompt).toString(16).padStart(8, "0");
}

/** A template's own words usually come first and the row's last, so the end tells rows apart. */
function excerptOf(prompt: string): string {
  const words = prompt.slice(-200).trim().split(/\s+/);
  return `${words.length > 8 ? "…" : ""}${words.slice(-8).join(" ")}`;
}

/** What the fake says to `prompt` (the text of the last turn) when no JSON is asked for. */
export function answerFor(prompt: string): string {
  return `Demo answer ${tagOf(prompt)} about: ${excerptOf(prompt)}`;
}

/** The vector for `text`. Only gemini-embedding-001 leaves a shortened vector unnormalised. */
export function embeddingFor(text: string, model: string, dimensions = 3072): number[] {
  const seed = hashOf(`${model}\n${text}`);
  const values = Array.from({ length: dimensions }, (_, index) => Math.sin(seed + (index + 1) ** 2 * seed));
  const norm = model === "gemini-embedding-001" ? Math.sqrt(dimensions / 3072) : 1;
  const scale = norm / Math.hypot(...values);
  return values.map((value) => Math.round(value * scale * 1e8) / 1e8);
}

/** The keywords that the fake honours, of JSON Schema and of Google's OpenAPI subset alike. */
interface Schema {
  $ref?: string;
  description?: string;
  const?: unknown;
  enum?: unknown[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  format?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

const FORMATTED = new Map([
  ["date", "2026-12-01"],
  ["time", "10:00:00Z"],
  ["date-time", "2026-12-01T10:00:00Z"],
  ["email", "demo@example.com"],
  ["uri", "https://example.com/demo"],
]);

/** Below this depth only what is required is filled in, which ends a recursive schema. */
const OPTIONAL_DEPTH = 4;

function numberFor(schema: Schema, step: number, hash: number): number {
  const lower = schema.minimum ?? (schema.exclusiveMinimum ?? Number.NaN) + step;
  const upper = schema.maximum ?? (schema.exclusiveMaximum ?? Number.NaN) - step;
  // The bounds that zod writes for any integer say nothing about a plausible one.
  const low = Math.abs(lower) < 1e15 ? lower : upper < 1 ? upper - 9 : Math.min(1, upper || 1);
  const high = Math.abs(upper) < 1e15 ? upper : low + 9;
  const first = Math.ceil(low / step);
  const choices = Math.floor(high / step) - first + 1;
  return choices > 0 ? (first + (hash % choices)) / (1 / step) : low;
}

/** What the fake says to `prompt` under a `responseSchema` or `responseJsonSchema`, before it is serialised. */
export function jsonAnswerFor(prompt: string, root: object): unknown {
  function valueFor(given: Schema, path: string[]): unknown {
    const schema = withDescribed(given);
    const hash = hashOf(`${path.join(".")}\n${prompt}`);
    const full = path.length < OPTIONAL_DEPTH;
    if (schema.$ref) return valueFor(resolve(root, schema.$ref), path);
    if ("const" in schema) return schema.const;
    if (schema.enum) return schema.enum[hash % schema.enum.length];
    const branch = (schema.anyOf ?? schema.oneOf ?? schema.allOf)?.at(full ? 0 : -1);
    if (branch) return valueFor(branch, path);

    switch ([schema.type ?? (schema.properties ? "object" : "string")].flat()[0]?.toLowerCase()) {
      case "object":
        return Object.fromEntries(
          Object.entries(schema.properties ?? {})
            .filter(([name]) => full || schema.required?.includes(name))
            .map(([name, property]) => [name, valueFor(property, [...path, name])]),
        );
      case "array": {
        const usual = schema.prefixItems?.length ?? (full ? 2 : 0);
        const length = Math.max(schema.minItems ?? 0, Math.min(schema.maxItems ?? usual, usual));
        return Array.from({ length }, (_, index) =>
          valueFor(schema.prefixItems?.[index] ?? schema.items ?? {}, [...path, String(index + 1)]),
        );
      }
      case "integer":
        return numberFor(schema, 1, hash);
      case "number":
        return numberFor(schema, 0.01, hash);
      case "boolean":
        return hash % 2 === 0;
      case "null":
        return null;
      default:
        return (
          FORMATTED.get(schema.format ?? "") ??
          ["Demo", ...path, tagOf(prompt)]
            .join(" ")
            .padEnd(schema.minLength ?? 0, ".")
            .slice(0, schema.maxLength)
        );
    }
  }
  return valueFor(root, []);
}

/** A real model follows a description. This one follows the keywords with which one ends, as JSON. */
function withDescribed(schema: Schema): Schema {
  const start = schema.description?.indexOf('{"') ?? -1;
  try {
    return start < 0 ? schema : { ...schema, ...JSON.parse(schema.description?.slice(start) ?? "") };
  } catch {
    return schema;
  }
}

function resolve(root: object, reference: string): Schema {
  return reference
    .split("/")
    .slice(1)
    .reduce((parent: object, name) => Reflect.get(parent, name) ?? {}, root);
}
