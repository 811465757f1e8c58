import type { HttpRequest, HttpResponse } from "@longhaul/contracts";
import { type Connection, httpError, type ProviderError, readReply } from "@longhaul/contracts";
import { z } from "zod";
import { parseExactly } from "../json.ts";
import { noCredit } from "../refusals.ts";
import { lenient } from "../tolerance.ts";

/** A model can answer with its files inline. */
export const MOST_RESULT_BYTES = 128 * 2 ** 20;

const problem = z.object({ loc: z.array(z.unknown()).default([]), msg: z.string() });

const errorBody = z.object({
  detail: z.union([
    z.string(),
    z
      .array(problem)
      .transform((problems) =>
        problems.map(({ loc, msg }) => `${loc.filter((key) => key !== "body").join(".")}: ${msg}`).join("; "),
      ),
  ]),
  retry_after: lenient(z.number().positive()),
});

/** Both services explain an error in `detail`. fal reports an empty balance as a 403. */
export function errorOf(connection: Connection, response: HttpResponse): ProviderError {
  const { status, json } = response;
  const { detail: message = "", retry_after: seconds } = errorBody.safeParse(json).data ?? {};
  const isOutOfCredit = status === 402 || (status < 500 && /exhausted balance/i.test(message));
  const meaning = isOutOfCredit ? noCredit(connection) : { retryAfterMs: seconds && seconds * 1_000 };
  return httpError(connection, response, { message, ...meaning });
}

export async function callApi<Schema extends z.ZodType>(
  connection: Connection,
  request: HttpRequest,
  schema: Schema,
): Promise<z.output<Schema>> {
  const response = await connection.http.request(request);
  if (!response.ok) throw errorOf(connection, response);
  return readReply(connection, schema, response.json);
}

/** Fetches the reply that holds a model's output, with every number as it was written. */
export async function fetchOutput<Schema extends z.ZodType>(
  connection: Connection,
  url: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const response = await connection.http.request({ url, maxBytes: MOST_RESULT_BYTES });
  if (!response.ok) throw errorOf(connection, response);
  return readReply(connection, schema, response.json === undefined ? undefined : parseExactly(response.text));
}
