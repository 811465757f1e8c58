import { parseJson } from "../json.ts";
import type { JsonSchema } from "./schema.ts";

const FENCE = "```";
const END_OF_THOUGHTS = "</think>";

/** Asks for a schema in words, for a service that may ignore the field that carries it. */
export function instructionFor(schema: JsonSchema): string {
  return `Answer with JSON that fits this schema, and nothing else: ${JSON.stringify(schema)}`;
}

/**
 * The JSON in a model's answer, or `undefined` if it has none. A model that is only asked for a schema may
 * think aloud first, or put the JSON in a Markdown code block with words around it.
 */
export function jsonIn(answer: string): { json: string; value: unknown } | undefined {
  const whole = parsed(answer);
  if (whole) return whole;
  const thoughts = answer.indexOf(END_OF_THOUGHTS);
  const said = thoughts < 0 ? answer : answer.slice(thoughts + END_OF_THOUGHTS.length);
  // From the first fence to the last, so that two blocks are not JSON, and neither is picked.
  const [start, end] = [said.indexOf(FENCE), said.lastIndexOf(FENCE)];
  const block = start < end ? said.slice(start + FENCE.length, end).replace(/^ *jsonc?/i, "") : "";
  return parsed(said) ?? parsed(block);
}

function parsed(text: string): ReturnType<typeof jsonIn> {
  const json = text.trim();
  const value = parseJson(json);
  return value === undefined ? undefined : { json, value };
}
