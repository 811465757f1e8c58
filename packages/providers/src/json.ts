import { randomUUID } from "node:crypto";

/** A JSON object whose fields are not known. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Returns `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A string, or an integer that a double may not hold. Strings are matched so that digits inside them are not. */
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
/** Starts a string that stands for an integer. It is random, so that no text can contain it. */
const INTEGER_MARK = randomUUID();

/** Parses valid JSON, with a `bigint` for each integer that `JSON.parse` might round, such as a 64-bit seed. */
export function parseExactly(json: string): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  const marked = json.replace(STRING_OR_LONG_INTEGER, (token) =>
    token.startsWith('"') ? token : `"${INTEGER_MARK}${token}"`,
  );
  return JSON.parse(marked, (_name, value: unknown) =>
    typeof value === "string" && value.startsWith(INTEGER_MARK)
      ? BigInt(value.slice(INTEGER_MARK.length))
      : value,
  );
}

/** Writes what `parseExactly` has read. `replace` may put another value in the place of each. */
export function stringifyExactly(
  value: unknown,
  indent = 0,
  replace = (each: unknown): unknown => each,
): string {
  const mark = (_name: string, each: unknown): unknown =>
    typeof each === "bigint" ? `${INTEGER_MARK}${each}` : replace(each);
  return JSON.stringify(value ?? null, mark, indent).replace(
    new RegExp(`"${INTEGER_MARK}(-?\\d+)"`, "g"),
    "$1",
  );
}
