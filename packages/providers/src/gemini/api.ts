import type { HttpRequest, HttpResponse } from "@longhaul/contracts";
import { type Connection, readReply } from "@longhaul/contracts";
import { z } from "zod";
import { errorOf } from "./errors.ts";

/** Google writes 64-bit numbers as strings, and leaves zeros out. */
export const count = z.coerce.number().catch(0);

/** The path of a model's method. An id may be given with its `models/` prefix. */
export function modelUrl(model: string, method: string): string {
  return `/v1beta/models/${encodeURIComponent(model.replace(/^models\//, ""))}:${method}`;
}

/** Makes a request and gives the fields of its reply that the schema names. */
export async function callApi<Schema extends z.ZodType>(
  connection: Connection,
  request: HttpRequest,
  schema: Schema,
): Promise<z.output<Schema>> {
  return readReply(connection, schema, (await send(connection, request)).json);
}

/** Throws a `ProviderError` for any failing status. */
export async function send(connection: Connection, request: HttpRequest): Promise<HttpResponse> {
  const response = await connection.http.request(request);
  if (response.ok) return response;
  throw errorOf(connection, request.url, response);
}
