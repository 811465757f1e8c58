import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { explain, formatBytes } from "@longhaul/contracts";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import { DEFAULT_MAX_REQUEST_BODY_SIZE as MESSAGE_BYTES } from "@modelcontextprotocol/server";
import { tooLarge } from "../mcp/oversized.ts";
import type { Runtime } from "../server-definition.ts";
import { type Access, HttpError, METADATA_PATH } from "./access.ts";
import { sendFile } from "./files.ts";
import type { Metrics } from "./metrics.ts";
import { SERVER_CARD_PATH, serverCard } from "./server-card.ts";
import type { McpEndpoint } from "./sessions.ts";
import type { HttpSettings } from "./settings.ts";

export const FILES_PATH = "/files";
const READY_TIMEOUT_MS = 3_000;
/** The rest of a refused message is read and dropped up to this size. A client that is cut off misses the reason. */
const DRAINED_BYTES = 16 * MESSAGE_BYTES;

/** What the routes of one listener share. */
export interface RouteContext {
  runtime: Runtime;
  settings: HttpSettings;
  access: Access;
  endpoint: McpEndpoint;
  metrics: Metrics;
}

export interface RouteRequest {
  request: IncomingMessage;
  response: ServerResponse;
  /** What follows the route's path and a slash, decoded. */
  tail: string;
  /** The authenticated caller, on a route that is open to owners. Otherwise the local owner. */
  owner: string;
}

export interface Route {
  path: string;
  /** Whether it also matches the paths below its own. */
  below?: boolean;
  methods: readonly string[];
  /** A `probe` comes from an orchestrator, which has neither a token nor the server's public name. */
  openTo: "probe" | "anyone" | "link" | "owner" | "operator";
  serve(exchange: RouteRequest, context: RouteContext): Promise<void> | void;
}

const READ_METHODS = ["GET", "HEAD"];

/** Every route, with who may use it. The access tests are generated from this list. */
export const ROUTES: readonly Route[] = [
  {
    path: "/mcp",
    methods: ["GET", "POST", "DELETE"],
    openTo: "owner",
    serve: async ({ request, response, owner }, { endpoint }) => {
      const bytes = Number(request.headers["content-length"] ?? 0);
      if (bytes <= MESSAGE_BYTES) return endpoint.serve(request, response, owner);
      // The SDK would refuse it too, but not say what to send in its place.
      const headers: Record<string, string> = bytes > DRAINED_BYTES ? { connection: "close" } : {};
      sendJson(response, 413, { jsonrpc: "2.0", id: null, error: tooLarge(MESSAGE_BYTES) }, headers);
    },
  },
  { path: "/uploads", below: true, methods: ["PUT", "POST"], openTo: "owner", serve: upload },
  { path: FILES_PATH, below: true, methods: READ_METHODS, openTo: "link", serve: download },
  {
    path: "/metrics",
    methods: READ_METHODS,
    openTo: "operator",
    serve: async ({ response }, { metrics }) => {
      const text = await metrics.scrape();
      response.writeHead(200, { "content-type": metrics.contentType }).end(text);
    },
  },
  {
    path: "/health",
    methods: READ_METHODS,
    openTo: "probe",
    serve: ({ response }) => sendJson(response, 200, { status: "ok" }),
  },
  { path: "/ready", methods: READ_METHODS, openTo: "probe", serve: ready },
  {
    path: SERVER_CARD_PATH,
    methods: READ_METHODS,
    openTo: "anyone",
    serve: ({ response }, { runtime, settings }) =>
      sendJson(response, 200, serverCard(runtime, schemesOf(settings))),
  },
  {
    path: METADATA_PATH,
    below: true,
    methods: READ_METHODS,
    openTo: "anyone",
    serve: ({ response }, { access }) => sendJson(response, 200, access.metadata()),
  },
];

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  const type = { "content-type": "application/json", "x-content-type-options": "nosniff" };
  response.writeHead(status, { ...type, ...headers }).end(JSON.stringify(body));
}

async function upload(
  { request, response, tail, owner }: RouteRequest,
  { runtime }: RouteContext,
): Promise<void> {
  if (owner === LOCAL_OWNER)
    throw new HttpError(404, "Without authentication there are no uploads: give the file's path.");
  const signal = new AbortController().signal;
  const { files } = runtime.engine.deskFor({ owner, server: runtime.server.name, signal, deadline: 0 });
  const bytes = Number(request.headers["content-length"]);
  if (Number.isNaN(bytes)) throw new HttpError(411, "An upload needs a Content-Length.");
  if (bytes > runtime.settings.maxInputBytes)
    throw new HttpError(413, `An upload has at most ${formatBytes(runtime.settings.maxInputBytes)}.`);
  if (!tail || bytes === 0) throw new HttpError(400, "Send the file's bytes to /uploads/<its name>.");
  sendJson(response, 201, { file: await files.receive(tail, request), bytes });
}

async function download({ request, response, tail }: RouteRequest, { runtime }: RouteContext): Promise<void> {
  const path = await runtime.engine.links.open(tail);
  if (!path)
    throw new HttpError(403, "This link is not valid, or has expired. The job's status has a fresh one.");
  await sendFile(path, request, response);
}

async function ready({ response }: RouteRequest, { runtime: { engine, log } }: RouteContext): Promise<void> {
  if (engine.draining) return sendJson(response, 503, { status: "draining" });
  const fault = await Promise.race([
    engine.probe().catch(explain),
    sleep(READY_TIMEOUT_MS, "The ledger or the file store is slow to answer.", { ref: false }),
  ]);
  if (fault) log.warn("Not ready", { reason: fault });
  sendJson(response, fault ? 503 : 200, { status: fault ? "unavailable" : "ready" });
}

function schemesOf({ tokens, oauth }: HttpSettings): string[] {
  return [...(tokens.length > 0 ? ["bearer"] : []), ...(oauth ? ["oauth2"] : [])];
}
