import type { HttpResponse } from "@longhaul/contracts";
import {
  bearer,
  type Connection,
  httpError,
  type ProviderError,
  type ProviderFault,
  type Service,
} from "@longhaul/contracts";
import { z } from "zod";
import { noCredit } from "../refusals.ts";
import { describeError, errorField } from "../video/tasks.ts";

const FAULTS = new Map<string | undefined, ProviderFault>([
  ["no_token", "credentials"],
  ["invalid_token", "credentials"],
  ["token_expired", "credentials"],
  ["token_mismatched", "credentials"],
  ["used_up", "balance"],
  ["too_many_requests", "rate_limit"],
  ["bad_request", "rejected"],
  ["no_api", "model"],
  ["disabled", "model"],
  ["api_not_implemented", "model"],
]);

const envelope = z.object({ error: errorField }).partial().catch({});

export const acedata: Service = {
  name: "acedata",
  title: "AceDataCloud",
  key: {
    variable: "ACEDATACLOUD_API_TOKEN",
    // Any other `accept` would make it stream.
    headers: (token) => ({ ...bearer(token), accept: "application/json" }),
  },
  url: { variable: "ACEDATACLOUD_API_BASE_URL", default: "https://api.acedata.cloud" },
  async check(connection) {
    const json = { action: "retrieve", id: "00000000-0000-0000-0000-000000000000" };
    const response = await connection.http.request({ url: "/hailuo/tasks", json, safe: true });
    if (!response.ok) throw refusalIn(response, connection);
    return "The token is accepted";
  },
};

/** `ifGone` is the remedy where the route is not offered. */
export function refusalIn(response: HttpResponse, connection: Connection, ifGone?: string): ProviderError {
  const { error } = envelope.parse(response.json);
  // A 403 that is not about the balance is moderation, and says nothing of the token.
  const byStatus = ({ 402: "balance", 403: "rejected", 404: "model" } as const)[response.status];
  const fault = response.status >= 500 ? undefined : (FAULTS.get(error?.code) ?? byStatus);
  const meaning =
    fault === "balance" ? noCredit(connection) : { fault, remedy: fault === "model" ? ifGone : undefined };
  return httpError(connection, response, { message: describeError(error), ...meaning });
}
