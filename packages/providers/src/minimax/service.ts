import type { HttpResponse } from "@longhaul/contracts";
import {
  bearer,
  type Call,
  type Connection,
  faultOfStatus,
  type Handle,
  httpError,
  ProviderError,
  type ProviderFault,
  type Receipt,
  readReply,
  type Service,
} from "@longhaul/contracts";
import { z } from "zod";
import { noCredit } from "../refusals.ts";
import { lenient } from "../tolerance.ts";
import { errorField, postOrder } from "../video/tasks.ts";

const GLOBAL_HOST = "https://api.minimax.io";
const CHINA_HOST = "https://api.minimax.cn";

const REMEDIES: Partial<Record<ProviderFault, string>> = {
  credentials: `A key works only in its own region, so check MINIMAX_API_KEY, and set MINIMAX_API_HOST to ${GLOBAL_HOST} for a global key or ${CHINA_HOST} for a mainland China one`,
  not_found: `Check the model, and that MINIMAX_API_HOST is a host with no path, such as ${GLOBAL_HOST}`,
};

/** MiniMax's own codes. Any other is a refusal of the request itself. */
const CODES: [ProviderFault, number[]][] = [
  ["rate_limit", [1002, 1039, 1041, 1045, 2045]],
  ["overloaded", [2064]],
  ["unavailable", [1000, 1001, 1013, 1024, 1033]],
  ["credentials", [1004, 2049]],
  ["balance", [1008, 2056, 2061]],
];

/** The voice does not exist, or belongs to another account. */
const VOICE_CODES = [2042, 2054, 20132];
const VOICE_REMEDY = "Use the id of one of MiniMax's system voices, or of a voice that this account made";

/** H3 refuses such a key under the code for bad input. 2056 and 2061 are the plan's limit, and a model that it lacks. */
const TOKEN_PLAN = /token ?plan|\((2056|2061)\)$/i;
const TOKEN_PLAN_REMEDY =
  "A Token Plan key covers only some models, up to a limit. Set MINIMAX_API_KEY to a pay-as-you-go key, or check the plan in MiniMax's billing settings";

export const baseResp = lenient(
  z.object({ status_code: z.coerce.number(), status_msg: lenient(z.string()) }),
);

const envelope = z.object({ base_resp: baseResp, error: errorField }).partial().catch({});
const receipt = z.object({ task_id: z.string().min(1) });

export const minimax: Service = {
  name: "minimax",
  title: "MiniMax",
  key: { variable: "MINIMAX_API_KEY", headers: bearer },
  url: { variable: "MINIMAX_API_HOST", default: GLOBAL_HOST },
  async check(connection) {
    const response = await connection.http.request({
      url: "/v1/query/video_generation",
      query: { task_id: "0" },
    });
    const refusal = refusalIn(response, connection);
    // A "no such task" rejection comes only after the key has been accepted.
    if (refusal && refusal.fault !== "rejected") throw refusal;
    return "The key is accepted";
  },
};

/** Ids are int64 and may come as JSON numbers, which `JSON.parse` would round. */
export function bodyOf({ json, text }: HttpResponse): unknown {
  return json && JSON.parse(text.replace(/([{,]\s*"(?:task_|file_)?id"\s*:\s*)(\d+)(?=\s*[,}])/g, '$1"$2"'));
}

function faultOf(code: number, { ok, status }: HttpResponse): ProviderFault {
  const fault = CODES.find(([, codes]) => codes.includes(code))?.[0];
  if (ok) return fault ?? "rejected";
  // Among 5xx replies, only an overload proves that the request was not accepted.
  if (status >= 500) return status === 503 && fault === "overloaded" ? fault : faultOfStatus(status);
  // The HTTP status is preferred to a generic error code.
  return fault && fault !== "unavailable" ? fault : faultOfStatus(status);
}

/** v1 fails inside HTTP 200. v2 uses HTTP statuses, and ends its message with the code. */
export function refusalIn(response: HttpResponse, connection: Connection): ProviderError | undefined {
  const { base_resp: inner, error } = envelope.parse(response.json);
  if (response.ok && !inner?.status_code) return undefined;

  const message = inner?.status_code
    ? `${inner.status_msg ?? "error"} (${inner.status_code})`
    : error?.message;
  const code = Number(/\((\d+)\)$/.exec(message ?? "")?.[1]);
  const byCode = faultOf(code, response);
  const isAboutPlan = ["rejected", "balance"].includes(byCode) && TOKEN_PLAN.test(message ?? "");
  const fault = isAboutPlan ? "balance" : byCode;
  const aboutMoney = isAboutPlan ? TOKEN_PLAN_REMEDY : noCredit(connection).remedy;
  const usual = fault === "balance" ? aboutMoney : REMEDIES[fault];
  const remedy = VOICE_CODES.includes(code) ? VOICE_REMEDY : usual;
  if (!response.ok) return httpError(connection, response, { message, fault, remedy });
  return new ProviderError(connection, fault, message ?? "", {
    remedy,
    retryAfterMs: response.retryAfterMs,
  });
}

export function readSuccess<Schema extends z.ZodType>(
  response: HttpResponse,
  schema: Schema,
  connection: Connection,
): z.output<Schema> {
  const refusal = refusalIn(response, connection);
  if (refusal) throw refusal;
  return readReply(connection, schema, bodyOf(response));
}

export async function create(url: string, request: object, call: Call): Promise<Receipt<Handle>> {
  const response = await postOrder(url, request, call);
  return { state: "accepted", handle: { id: readSuccess(response, receipt, call).task_id } };
}

export function isTaskId(id: string): boolean {
  return /^\d{1,20}$/.test(id);
}
