import { jsonIn } from "../json-schema/answer.ts";
import { perSchema } from "../json-schema/rewrite.ts";
import type { JsonSchema } from "../json-schema/schema.ts";
import { compileSchema, type Validate } from "../json-schema/validate.ts";
import type { Completion } from "./api.ts";
import type { Tariff } from "./tariff.ts";
import type { TextResult } from "./vendor.ts";

export const validatorFor: (schema: JsonSchema) => Promise<Validate> = perSchema(compileSchema);

/** Prices a reply, and decides whether it is a whole answer. */
export function resultOf(
  { text, problem, tokens, usd: reported }: Completion,
  validate: Validate | undefined,
  tariff: Tariff | undefined,
): TextResult {
  const usd = reported ?? (tokens && tariff?.(tokens));
  if (!text.trim()) return { problem: problem ?? "The reply holds no text", usd };
  if (problem || !validate) return { text, problem, usd };

  const found = jsonIn(text);
  if (!found) return { text, problem: "The answer is not JSON", usd };
  const mismatch = validate(found.value);
  return { text: found.json, problem: mismatch && `The answer does not fit the schema: ${mismatch}`, usd };
}
