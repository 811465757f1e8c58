import { json, type Refusals, type Reply } from "../kit/index.ts";

export type Flavour = "openai" | "nexos";

export function apiError(
  status: number,
  code: string | null,
  message: string,
  fields: { type?: string; param?: string; moderation_details?: object } = {},
): Reply {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return json({ error: { message, type, param: null, code, ...fields } }, status);
}

/** The error for an HTTP status, which is what an injected fault names. */
export function errorReply(status: number, message: string): Reply {
  if (status === 401) return apiError(401, "invalid_api_key", "Incorrect API key provided.");
  if (status === 429)
    return apiError(429, "rate_limit_exceeded", "Rate limit reached.", { type: "requests" });
  return apiError(status, null, message);
}

/** OpenAI gives an empty balance the status of a rate limit; only the code tells them apart. */
export function outOfCredit(flavour: Flavour, code = "insufficient_quota"): Reply {
  return flavour === "nexos"
    ? apiError(402, null, "Your organization is out of credits.")
    : apiError(
        429,
        code,
        "You exceeded your current quota.",
        code === "insufficient_quota" ? { type: code } : {},
      );
}

export function refusalsOf(flavour: Flavour): Partial<Refusals> {
  return {
    overload: () => apiError(503, "server_is_overloaded", "Our servers are currently overloaded."),
    noCredit: (_request, code) => outOfCredit(flavour, code?.toString()),
    zeroQuota: () =>
      apiError(429, "rate_limit_exceeded", "Rate limit reached: Limit 0, Requested 1.", { type: "requests" }),
  };
}

export function moderationBlocked(): Reply {
  return apiError(400, "moderation_blocked", "Your request was rejected by the safety system.", {
    type: "image_generation_user_error",
    moderation_details: { moderation_stage: "input", categories: ["violence"] },
  });
}

export function invalidValue(param: string, reason: string): Reply {
  return apiError(400, "invalid_value", `Invalid value for '${param}': ${reason}`, { param });
}
