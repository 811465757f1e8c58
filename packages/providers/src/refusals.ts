import type { Connection, HttpResponse, ProviderFault } from "@longhaul/contracts";
import { z } from "zod";
import { lenient } from "./tolerance.ts";

/** What a failing reply means, as `httpError` takes it. Without a `fault`, the HTTP status decides. */
export interface Meaning {
  fault?: ProviderFault;
  remedy?: string;
  retryAfterMs?: number;
}

/** OpenAI's codes, then those of new-api (`insufficient_user_quota`, `quota_not_enough`) and LiteLLM (`budget_exceeded`). */
const NO_CREDIT =
  /billing_hard_limit|credit_balance_exhausted|_(spend|usage)_limit_exceeded|insufficient\w*_quota|quota_not_enough|budget_exceeded/;

const word = lenient(z.string());
/** OpenRouter's `code` is only the status again, and its own word is in `metadata`. */
const metadata = lenient(z.object({ error_type: z.string() }).transform(({ error_type }) => error_type));
const openAiError = z.object({ error: z.object({ message: word, code: word, type: word, metadata }) });

export function noCredit({ service }: Connection): Meaning {
  return {
    fault: "balance",
    remedy: `Top up the ${service.title} account, or check the plan and spending limit in its billing settings`,
  };
}

/** A quota of zero is reported like any rate limit, but never refills. */
export function namesZeroQuota(message: string): boolean {
  return /\blimit:? 0\b(?!\.\d)/i.test(message);
}

/** Whether a service with OpenAI's style of errors is overloaded or out of credit. `message` is what it said. */
export function openAiMeaning(
  { status, json }: HttpResponse,
  message: string,
  connection: Connection,
): Meaning | undefined {
  const words = Object.values(openAiError.safeParse(json).data?.error ?? {}).join(" ");
  // A proxy's 503 has no such body, and the request may have got past it.
  if (status === 503 && /overloaded/i.test(words)) return { fault: "overloaded" };
  if (status >= 500) return undefined;
  const isOutOfCredit =
    status === 402 || NO_CREDIT.test(`${words} ${message}`) || (status === 429 && namesZeroQuota(message));
  return isOutOfCredit ? noCredit(connection) : undefined;
}
