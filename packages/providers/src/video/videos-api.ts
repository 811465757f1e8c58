// What OpenAI's `/videos` protocol and OpenRouter's have in common.
import type { HttpResponse } from "@longhaul/contracts";
import {
  type Connection,
  type Handle,
  httpError,
  type ProviderError,
  type ProviderFault,
  readReply,
} from "@longhaul/contracts";
import { z } from "zod";
import { openAiMeaning } from "../refusals.ts";
import { lenient, verdictIn } from "../tolerance.ts";
import { describeError, errorField, hasFailed } from "./tasks.ts";

const NO_SUCH_VIDEO = /not.found|not.exist|invalid.(video|job|task).id/i;

const envelope = z.lazy(() =>
  z
    .object({
      error: errorField,
      detail: z.unknown(),
      message: lenient(z.string()),
      code: lenient(z.string()),
    })
    .partial()
    .catch({}),
);

const outcome = z.lazy(() => z.object({ id: z.string(), status: z.string() }));

export function pathOf({ id }: Handle): string {
  return `/videos/${encodeURIComponent(id)}`;
}

export function messageIn({ json }: HttpResponse): string | undefined {
  const { error, detail, message, code } = envelope.parse(json);
  const details = typeof detail === "string" ? detail : JSON.stringify(detail);
  return describeError(error) ?? details ?? describeError({ message, code });
}

/** Gateways report a model that they lack as 503, and moderation as 403. */
function faultIn(message: string, status: number): ProviderFault | undefined {
  if (/model_not_found/.test(message)) return "model";
  return status === 403 && /moderat|flagged|content.policy/i.test(message) ? "rejected" : undefined;
}

export function refusalIn(response: HttpResponse, connection: Connection): ProviderError {
  const message = messageIn(response) ?? "";
  const meaning = openAiMeaning(response, message, connection) ?? {
    fault: faultIn(message, response.status),
  };
  return httpError(connection, response, { message, ...meaning });
}

/** `ifGone` is the remedy where the model, or the whole API, is not there. */
export function readReceipt(
  response: HttpResponse,
  connection: Connection,
  ifGone: string,
): { state: "accepted"; handle: Handle } {
  if (response.ok) {
    return {
      state: "accepted",
      handle: readReply(connection, z.object({ id: z.string().min(1) }), response.json),
    };
  }
  const refusal = refusalIn(response, connection);
  if (refusal.fault !== "not_found" && refusal.fault !== "model") throw refusal;
  throw httpError(connection, response, { message: messageIn(response), fault: "model", remedy: ifGone });
}

function isUnknown({ status, text }: HttpResponse): boolean {
  return status === 404 || status === 410 || (status === 400 && NO_SUCH_VIDEO.test(text));
}

/** A video's record, or `undefined` if the service does not know the id. */
export async function retrieve<Schema extends z.ZodType>(
  handle: Handle,
  schema: Schema,
  connection: Connection,
): Promise<z.output<Schema> | undefined> {
  const isAnswer = verdictIn(outcome, ({ id, status }) => id === handle.id && hasFailed(status));
  const response = await connection.http.request({ url: pathOf(handle), isAnswer });
  if (!response.ok && isUnknown(response)) return undefined;
  if (!response.ok) throw refusalIn(response, connection);
  return readReply(connection, schema, response.json);
}

/** Tests the key by asking for a video that cannot exist. Listing models would prove nothing: it needs no key. */
export async function checkAccess(connection: Connection, ifGone?: string): Promise<string> {
  const response = await connection.http.request({ url: pathOf({ id: "video_longhaul_doctor" }) });
  if (response.json === undefined && response.status < 500) {
    throw httpError(connection, response, { message: "no videos API at this address", remedy: ifGone });
  }
  const refusal = refusalIn(response, connection);
  if (refusal.fault !== "not_found" && refusal.fault !== "rejected") throw refusal;
  // A wrong path may be answered in the same way as a video that does not exist.
  return "The address answers, and does not refuse this key. Only an order shows that it makes videos";
}
