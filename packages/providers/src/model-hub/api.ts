import type { HttpRequest, HttpResponse } from "@longhaul/http-client";
import { type Connection, httpError, type ProviderError, readReply } from "@longhaul/job-engine";
import { z } from "zod";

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
});

/** Both services explain an error in `detail`. */
export function errorOf(connection: Connection, response: HttpResponse): ProviderError {
  const message = errorBody.safeParse(response.json).data?.detail;
  return httpError(connection, response, {
    message,
    fault: /exhausted balance/i.test(message ?? "") ? "balance" : undefined,
  });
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
