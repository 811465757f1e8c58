import type { z } from "zod";
import { LonghaulError } from "../errors.ts";
import { excerpt } from "../excerpt.ts";
import { type HttpResponse, TransportError } from "../http.ts";
import type { Facts } from "../job/job.ts";
import type { Connection } from "./service.ts";

/** Every kind but `unavailable` is a clear "no": the provider did not take the work on. */
export type ProviderFault =
  /** Too many requests for now. A quota of zero never refills, and so is `balance`. */
  | "rate_limit"
  /** A 529, or the provider's own overload 503. */
  | "overloaded"
  | "credentials"
  /** No credit, a spending limit, or a plan that does not include the model. */
  | "balance"
  | "model"
  | "rejected"
  | "not_found"
  /** Any other 5xx, or a reply that cannot be read. The work may have been taken on. */
  | "unavailable";

/** A limit for each minute, which a rate limit's reply names as its cause. */
export interface MinuteQuota {
  /** Absent where it counts something else, such as tokens. */
  requests?: number;
}

export interface FaultDetails {
  minuteQuota?: MinuteQuota;
  remedy?: string;
  retryAfterMs?: number;
  facts?: Facts;
}

const LONGEST_QUOTED_MESSAGE = 400;
/** Gemini's words, OpenAI's, and Anthropic's. */
const UNSERVED_REGION =
  /location is not supported|country, region, or territory not supported|^request not allowed/i;

/** A provider's words, fit to be kept. The key is blanked first, since a cut would leave a part that no longer matches. */
export function quoted(
  { http }: Pick<Connection, "http">,
  text: string,
  characters = LONGEST_QUOTED_MESSAGE,
): string {
  return excerpt(http.redact(text), characters);
}

/** A provider's answer that is not the one we wanted. */
export class ProviderError extends LonghaulError {
  readonly fault: ProviderFault;
  readonly retryAfterMs: number | undefined;
  readonly facts: Facts | undefined;
  readonly minuteQuota: MinuteQuota | undefined;

  constructor(connection: Connection, fault: ProviderFault, message: string, details: FaultDetails = {}) {
    const { service, baseUrl } = connection;
    super(`${service.title} (${new URL(baseUrl).host}) answered: ${quoted(connection, message)}`, {
      remedy: details.remedy ?? usualRemedy(connection, fault),
    });
    this.fault = fault;
    this.retryAfterMs = details.retryAfterMs;
    this.facts = details.facts;
    this.minuteQuota = details.minuteQuota;
  }
}

function usualRemedy({ service }: Connection, fault: ProviderFault): string | undefined {
  if (fault === "credentials") return service.key && `Check ${service.key.variable}`;
  if (fault === "balance")
    return `Check the ${service.title} account's billing: top it up, or change its plan`;
  if (fault === "model") return `Choose another model, or check ${service.url.variable}`;
  return undefined;
}

/** The fault that an HTTP status implies, for when the body gives nothing more specific. */
export function faultOfStatus(status: number): ProviderFault {
  if (status === 429) return "rate_limit";
  if (status === 529) return "overloaded";
  if (status === 401 || status === 403) return "credentials";
  if (status === 402) return "balance";
  if (status === 404 || status === 410) return "not_found";
  return status >= 400 && status < 500 && status !== 408 ? "rejected" : "unavailable";
}

/** The error for a reply with a failing status. `message` is the provider's own, where it gave one. */
export function httpError(
  connection: Connection,
  response: HttpResponse,
  { message, fault, ...details }: FaultDetails & { message?: string; fault?: ProviderFault } = {},
): ProviderError {
  const said = message ? `${message} (HTTP ${response.status})` : `HTTP ${response.status}`;
  if (response.status < 500 && UNSERVED_REGION.test(message ?? "")) {
    const remedy = `${connection.service.title} does not serve the region that this request came from. Check where this machine, or its proxy or VPN, is`;
    // Like a bad key, it holds for every request until a person mends it.
    return new ProviderError(connection, "credentials", said, { remedy });
  }
  return new ProviderError(connection, fault ?? faultOfStatus(response.status), said, {
    ...details,
    retryAfterMs: details.retryAfterMs ?? response.retryAfterMs,
  });
}

/**
 * Parses the fields that an adapter uses from a successful reply. If that fails the fault is `unavailable`,
 * since the work may or may not have been accepted.
 */
export function readReply<Schema extends z.ZodType>(
  connection: Connection,
  schema: Schema,
  body: unknown,
): z.output<Schema> {
  const reply = schema.safeParse(body);
  if (reply.success) return reply.data;
  const why = body === undefined ? ", as it is not JSON" : "";
  throw new ProviderError(connection, "unavailable", `a reply that could not be read${why}`);
}

/** Whether a paid request that ended in this error certainly bought nothing. */
export function boughtNothing(error: unknown): boolean {
  if (error instanceof ProviderError) return error.fault !== "unavailable";
  if (error instanceof TransportError) return !error.sent;
  return error instanceof LonghaulError && error.spent === "no";
}

/** Whether the provider asked us to come back later, and did nothing else. */
export function isBusy(error: unknown): boolean {
  return error instanceof ProviderError && (error.fault === "rate_limit" || error.fault === "overloaded");
}

/** Whether the error is permanent, so that retrying a free call is pointless. */
export function isFinal(error: unknown): boolean {
  if (error instanceof ProviderError) return !isBusy(error) && error.fault !== "unavailable";
  return error instanceof LonghaulError && !error.mayPass;
}
