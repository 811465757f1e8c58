import type { HttpRequest, HttpResponse } from "@longhaul/http-client";
import { type Connection, httpError, type ProviderError, readReply } from "@longhaul/job-engine";
import { z } from "zod";

/** Google writes 64-bit numbers as strings, and leaves zeros out. */
export const count = z.coerce.number().catch(0);

const errorReply = z.object({
  error: z.object({
    message: z.string().optional(),
    status: z.string().optional(),
    details: z
      .array(
        z.object({
          reason: z.string().optional(),
          retryDelay: z.string().optional(),
          violations: z.array(z.object({ quotaId: z.string().optional() })).optional(),
        }),
      )
      .catch([]),
  }),
});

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

function errorOf(connection: Connection, url: string, response: HttpResponse): ProviderError {
  const { message, status, details = [] } = errorReply.safeParse(response.json).data?.error ?? {};
  const error = (meaning: Parameters<typeof httpError>[2]): ProviderError =>
    httpError(connection, response, { message, ...meaning });

  if (details.some(({ reason }) => reason?.startsWith("API_KEY"))) return error({ fault: "credentials" });
  if (response.status === 400 && status === "FAILED_PRECONDITION") {
    return error({ fault: "balance", remedy: "Check that the key's project has billing turned on" });
  }
  if (response.status === 404 && url.includes("/models/")) return error({ fault: "model" });
  if (response.status === 403 && (url.startsWith("/v1beta/files/") || /\bfile\b/i.test(message ?? ""))) {
    return error({ fault: "not_found", remedy: "Uploads last 48 hours; upload the file again" });
  }
  const delay = details.find(({ retryDelay }) => retryDelay)?.retryDelay;
  const isDaily = details.some(({ violations }) => violations?.some((v) => v.quotaId?.includes("PerDay")));
  return error({
    retryAfterMs: Number.parseFloat(delay ?? "") * 1_000 || undefined,
    remedy: isDaily ? "This is a daily quota; wait for it to reset, or raise the project's tier" : undefined,
  });
}
