import { z } from "zod";
import { count } from "./api.ts";
import type { Tokens } from "./catalog.ts";

const BYTES_PER_TOKEN = 4;
/** The output tokens that an estimate assumes: a short answer after a little thinking. */
export const ASSUMED_ANSWER_TOKENS = 300;

/** A request's tokens, guessed from its size as JSON. Attached files are not counted. */
export function estimateTokens(requestBytes: number, maxOutputTokens = Number.POSITIVE_INFINITY): Tokens {
  return {
    input: Math.ceil(requestBytes / BYTES_PER_TOKEN),
    output: Math.min(maxOutputTokens, ASSUMED_ANSWER_TOKENS),
  };
}

const usage = z.object({
  tokenCount: count.optional(),
  usageMetadata: z
    .object({ promptTokenCount: count, candidatesTokenCount: count, thoughtsTokenCount: count })
    .optional(),
});

/** What a generation or an embedding was billed for, where its response says. */
export function tokensUsed(response: unknown): Tokens | undefined {
  const { tokenCount, usageMetadata: used } = usage.safeParse(response).data ?? {};
  if (used)
    return { input: used.promptTokenCount, output: used.candidatesTokenCount + used.thoughtsTokenCount };
  return tokenCount === undefined ? undefined : { input: tokenCount, output: 0 };
}
