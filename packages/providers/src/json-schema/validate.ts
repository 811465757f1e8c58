import { explain, LonghaulError } from "@longhaul/contracts";
import type { Ajv2020, Options } from "ajv/dist/2020.js";
import type { JsonSchema } from "./schema.ts";

/** Returns what is wrong with a value, or `undefined` if it is valid. */
export type Validate = (value: unknown) => string | undefined;

/** Compiles a user's schema for a model's answers. Throws if the schema is invalid or has an unknown keyword. */
export async function compileSchema(schema: JsonSchema): Promise<Validate> {
  const ajv = await createAjv({
    strictTypes: false,
    strictTuples: false,
    validateFormats: false,
    code: { regExp },
  });
  try {
    // Any other unknown keyword is a misspelling, or a field that belongs in `properties`.
    return compile(ajv.addVocabulary(["propertyOrdering", "example"]), schema, "answer");
  } catch (error) {
    throw new LonghaulError(`The response schema is not valid JSON Schema: ${explain(error)}`, {
      remedy:
        'Write it like {"type":"object","properties":{"score":{"type":"integer"}},"required":["score"]}',
    });
  }
}

/**
 * Compiles a schema that a provider published, which the user cannot correct. Unknown keywords and
 * unreadable patterns are ignored, and a schema that does not compile accepts everything. `name` starts each message.
 */
export async function compilePublishedSchema(schema: JsonSchema, name: string): Promise<Validate> {
  const formats = { uri: (text: string): boolean => URL.canParse(text) };
  const ajv = await createAjv({
    strict: false,
    meta: false,
    validateSchema: false,
    formats,
    code: { regExp: regExpOrAny },
  });
  try {
    return compile(ajv, { ...schema, $async: false }, name);
  } catch {
    return () => undefined;
  }
}

/** Patterns are often written for Python, which names groups differently and lets any sign be escaped. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern.replaceAll("(?P<", "(?<"));
  }
}

function regExpOrAny(pattern: string, flags: string): RegExp {
  try {
    return regExp(pattern, flags);
  } catch {
    return /(?:)/;
  }
}

// Ajv requires this of a pattern engine, and reads it only when it writes a validator out as source.
regExp.code = "new RegExp";
regExpOrAny.code = regExp.code;

/** Ajv is loaded on first use, to keep it out of a server's start-up. */
async function createAjv(options: Options): Promise<Ajv2020> {
  const { Ajv2020 } = (await import("ajv/dist/2020.js")).default;
  return new Ajv2020({ ...options, logger: false });
}

function compile(ajv: Ajv2020, schema: JsonSchema, dataVar: string): Validate {
  const isValid = ajv.compile(schema);
  return (value) => (isValid(value) ? undefined : ajv.errorsText(isValid.errors, { dataVar }));
}
