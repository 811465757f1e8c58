import {
  type Connection,
  type HttpRequest,
  type HttpResponse,
  httpError,
  type ProviderError,
  readReply,
} from "@longhaul/contracts";
import { z } from "zod";
import { type Meaning, noCredit } from "../refusals.ts";
import { lenient } from "../tolerance.ts";

/** Low credit and a limit that the user set come as a 400, and only their words tell. */
const OUT_OF_CREDIT = /credit balance|(usage|spend(ing)?) limit/i;
const ZERO_QUOTA = /rate limit (for your organization )?(\(.*\) )?of 0\b(?![.,]\d)/i;

export const errorReply = z.lazy(() =>
  z.object({
    error: z.object({
      type: lenient(z.string()),
      message: z.string().catch(""),
      details: lenient(z.object({ error_code: z.string() })),
    }),
  }),
);

/** Anthropic's SDKs take a base URL without the version, and its documents give one with it. */
export function apiUrl({ baseUrl }: Connection, path: string): string {
  return baseUrl.endsWith("/v1") ? path : `/v1${path}`;
}

/** Throws a `ProviderError` for any failing status. `meaningOf` overrides what such a reply would usually mean. */
export async function send(
  connection: Connection,
  request: HttpRequest,
  meaningOf?: (response: HttpResponse) => Meaning | undefined,
): Promise<HttpResponse> {
  const response = await connection.http.request({ ...request, url: apiUrl(connection, request.url) });
  if (response.ok) return response;
  throw errorOf(connection, response, meaningOf?.(response));
}

export async function get<Schema extends z.ZodType>(
  connection: Connection,
  request: Pick<HttpRequest, "url" | "query" | "isAnswer">,
  schema: Schema,
): Promise<z.output<Schema>> {
  return readReply(connection, schema, (await send(connection, request)).json);
}

function errorOf(
  connection: Connection,
  response: HttpResponse,
  meaning: Meaning | undefined,
): ProviderError {
  const { status, json } = response;
  const { type, message = "", details } = errorReply.safeParse(json).data?.error ?? {};
  const isOutOfCredit =
    status === 402 ||
    (status === 400 && OUT_OF_CREDIT.test(message)) ||
    (status === 429 && (details?.error_code.endsWith("spend_limit_reached") || ZERO_QUOTA.test(message)));
  const isAboutModel = status === 404 && message.startsWith("model:");
  return httpError(connection, response, {
    message: [message, type && `[${type}]`].filter(Boolean).join(" "),
    ...(isOutOfCredit && noCredit(connection)),
    ...(isAboutModel && { fault: "model" }),
    ...meaning,
  });
}
