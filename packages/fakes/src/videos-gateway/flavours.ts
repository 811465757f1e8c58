import { json, type Refusals, type Reply } from "../kit/index.ts";
import { apiError, refusalsOf } from "../openai-images/errors.ts";

/** How one server's `/v1/videos` departs from the protocol that OpenAI defined. */
export interface Flavour {
  error: (status: number, message: string) => Reply;
  refusals?: Partial<Refusals>;
  /** Takes only Sora's lengths and sizes, and a reference image of exactly that size. */
  soraLimits?: boolean;
  lists?: boolean;
  /** Whether DELETE exists, and if so whether it takes unfinished work too. */
  deletes?: "ended" | "any";
  remixes?: boolean;
  multipartOnly?: boolean;
  multipartNeedsFile?: boolean;
  /** `input_reference` cannot be a URL. */
  referenceIsFile?: boolean;
  /** Receipts hold only `id`, `status` and `created_at`, and records do not repeat the prompt. */
  terse?: boolean;
  /** A failed job's error has no code, and a deletion is reported as a status. */
  bareReplies?: boolean;
  /** The HTTP status under which a failed job's record comes. Default 200. */
  failedStatus?: number;
  /** A failed job's record says `completed`, and only its content gives the error. */
  hidesFailures?: boolean;
}

const TYPES: Record<number, [type: string, code: string]> = {
  401: ["invalid_request_error", "invalid_api_key"],
  429: ["rate_limit_error", "rate_limit_exceeded"],
};

function error(status: number, message: string): Reply {
  const [type, code] = TYPES[status] ?? [status < 500 ? "invalid_request_error" : "server_error", null];
  return json({ error: { message, type, param: null, code } }, status);
}

const refusals = refusalsOf("openai");
const overBudget = (): Reply =>
  apiError(400, "400", "Budget has been exceeded!", { type: "budget_exceeded" });
const quotaUsedUp: Refusals["noCredit"] = (_request, code) =>
  code === "quota_not_enough"
    ? json({ code, message: "user quota is not enough", data: null }, 403)
    : apiError(403, "insufficient_user_quota", "The user's quota is used up.", { type: "new_api_error" });

export const FLAVOURS = {
  openai: { error, refusals, soraLimits: true, lists: true, deletes: "ended", remixes: true },
  litellm: { error, refusals: { ...refusals, noCredit: overBudget }, hidesFailures: true },
  "new-api": { error, refusals: { ...refusals, noCredit: quotaUsedUp }, remixes: true },
  "vllm-omni": {
    error,
    lists: true,
    deletes: "any",
    multipartOnly: true,
    referenceIsFile: true,
    terse: true,
    failedStatus: 500,
  },
  sglang: {
    error: (status, detail) => json({ detail }, status),
    lists: true,
    deletes: "any",
    multipartNeedsFile: true,
    bareReplies: true,
  },
} satisfies Record<string, Flavour>;
