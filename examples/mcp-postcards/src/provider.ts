import type { HttpResponse } from "@longhaul/contracts";
import {
  bearer,
  type Connection,
  httpError,
  type Provider,
  readReply,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";

const postcard = z.object({ scene: z.string() });
type Postcard = z.output<typeof postcard>;

const card = z.object({ id: z.string(), status: z.string(), url: z.string().optional() });

function read<Schema extends z.ZodType>(
  response: HttpResponse,
  schema: Schema,
  connection: Connection,
): z.output<Schema> {
  if (!response.ok) throw httpError(connection, response);
  return readReply(connection, schema, response.json);
}

function statusOf({ status, url }: z.output<typeof card>): Status<string> {
  if (status === "painted" && url) return { state: "done", result: url };
  if (status === "spoilt") return { state: "failed", reason: "The painter gave up" };
  return { state: "running" };
}

export const postcards: Provider<Postcard, Postcard, string> = {
  name: "postcards",
  service: {
    name: "postcards",
    title: "Postcards",
    key: { variable: "POSTCARDS_API_KEY", headers: bearer },
    url: { variable: "POSTCARDS_BASE_URL" },
    async check(connection) {
      const response = await connection.http.request({ url: "/account" });
      return `The key is of ${read(response, z.object({ name: z.string() }), connection).name}`;
    },
  },
  limits: { pollMs: 5_000, inFlight: 4 },
  submitsThroughHttp: true,
  stored: { request: postcard, result: z.string() },

  quote: (request) => ({ request, model: "watercolour", usd: 0.02 }),
  async submit({ request }, call) {
    const { id } = read(await call.http.request({ url: "/cards", json: request }), card, call);
    return { state: "accepted", handle: { id } };
  },
  async poll([{ id }], call) {
    const response = await call.http.request({ url: `/cards/${encodeURIComponent(id)}` });
    return new Map([[id, statusOf(read(response, card, call))]]);
  },
  async collect(url, { save }) {
    await save({ role: "postcard", url });
  },
};
