import { explain, LonghaulError } from "@longhaul/contracts";
import { type Fields, isFields } from "@longhaul/providers/gemini";

/** Says what is wrong with a value, or nothing. */
export type Check = (value: unknown) => string | undefined;

const GOOGLE_TYPE = /^(STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|OBJECT|NULL)$/;

/** Google's own dialect, with its capitals and `nullable`, becomes JSON Schema, which passes unchanged. */
export function toJsonSchema({ $schema: _dialect, $async: _async, ...schema }: Fields): Fields {
  return JSON.parse(JSON.stringify(schema), (name, value: unknown) => {
    if (name === "type" && typeof value === "string" && GOOGLE_TYPE.test(value)) return value.toLowerCase();
    if (!isFields(value) || typeof value.nullable !== "boolean") return value;
    const { nullable, ...rest } = value;
    return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
  });
}

/** The fields that each get a column. None, unless the schema is of an object. */
export function fieldsOf(schema: Fields | undefined): string[] {
  return isFields(schema?.properties) ? Object.keys(schema.properties) : [];
}

export async function compileSchema(schema: Fields): Promise<Check> {
  const { Ajv2020 } = (await import("ajv/dist/2020.js")).default;
  const ajv = new Ajv2020({ strictTypes: false, strictTuples: false, validateFormats: false, logger: false });
  try {
    // Any other unknown keyword is refused: it is a misspelling, or a field that belongs in `properties`.
    const isValid = ajv.addVocabulary(["propertyOrdering", "example"]).compile(schema);
    return (value) => (isValid(value) ? undefined : ajv.errorsText(isValid.errors, { dataVar: "answer" }));
  } catch (error) {
    throw new LonghaulError(`responseSchema is not valid JSON Schema: ${explain(error)}`, {
      remedy:
        'Write it like {"type":"object","properties":{"score":{"type":"integer"}},"required":["score"]}',
    });
  }
}
