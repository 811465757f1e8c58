import { pipeline, type Readable, type Writable } from "node:stream";
import { finished } from "node:stream/promises";
import {
  type JSONRPCMessage,
  type McpServer,
  STDIO_DEFAULT_MAX_BUFFER_SIZE as MESSAGE_BYTES,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Listing, Runtime } from "../server-definition.ts";
import { ListedServer } from "./listed-server.ts";
import { limitLines, refusalOf } from "./oversized.ts";

export interface Streams {
  stdin: Readable;
  stdout: Writable;
}

/** What a connection needs beyond a listing. */
export interface Backend {
  runtime: Runtime;
  createServer(era: "legacy" | "modern"): McpServer;
  completeServer(listed: ListedServer): void;
}

/** What a listing can answer. */
const GREETING = ["initialize", "notifications/initialized", "ping", "tools/list"];

/**
 * A host on stdio. Given a listing, it answers the host's greeting from that. Every other message, and all after it,
 * waits until `serve` is called.
 */
export class StdioConnection {
  /** Resolves once the host has its list of tools, has asked for something else, or has gone. */
  readonly greeted: Promise<void>;
  #endGreeting = (): void => undefined;
  #backend: Backend | undefined;
  #incomplete: ListedServer | undefined;
  readonly #waiting: ((backend: Backend) => void)[] = [];
  readonly #ended: Promise<unknown>;
  readonly #close: () => Promise<void>;

  constructor({ stdin, stdout }: Streams, stopped: AbortSignal, listing?: Listing) {
    this.greeted = new Promise((resolve) => {
      this.#endGreeting = resolve;
    });
    const onerror = (error: Error): void =>
      this.#withBackend(({ runtime }) =>
        runtime.log.debug("A message could not be handled", { reason: error.message }),
      );
    // The SDK's transport stops reading for good at a message over its limit, so it is never shown one.
    const messages = limitLines(MESSAGE_BYTES, (ends) =>
      this.#withBackend(({ runtime }) => {
        runtime.log.warn("A message was too large to read", { limit: MESSAGE_BYTES });
        const refusal = refusalOf(ends, MESSAGE_BYTES, runtime.tools);
        if (refusal) transport.send(refusal).catch(onerror);
      }),
    );
    const transport = new StdioServerTransport(messages, stdout);
    const served = serveStdio(({ era }) => this.#serverFor(era, listing), { transport, onerror });
    this.#close = () => served.close();
    const deliver = transport.onmessage;
    transport.onmessage = (message) => this.#admit(message, () => deliver?.(message));
    pipeline(stdin, messages, () => undefined);
    this.#ended = finished(messages, { signal: stopped, writable: false }).catch(() => undefined);
    void this.#ended.then(this.#endGreeting);
  }

  /** Serves until the host closes stdin, or `stopped` aborts. */
  async serve(backend: Backend): Promise<void> {
    this.#backend = backend;
    if (this.#incomplete) backend.completeServer(this.#incomplete);
    for (const action of this.#waiting.splice(0)) action(backend);
    await this.#ended;
    await this.#close();
  }

  #admit(message: JSONRPCMessage, deliver: () => void): void {
    const method = "method" in message ? message.method : "";
    if (this.#waiting.length === 0 && GREETING.includes(method)) deliver();
    else this.#withBackend(deliver);
    // By then the answer has been written.
    if (method === "tools/list") setImmediate(this.#endGreeting);
  }

  #serverFor(era: "legacy" | "modern", listing: Listing | undefined): McpServer | Promise<McpServer> {
    // The newer protocol has an extension for tasks, which is set up with the server and needs the engine.
    if (this.#backend || !listing || era === "modern")
      return new Promise<Backend>((resolve) => this.#withBackend(resolve)).then((backend) =>
        backend.createServer(era),
      );
    this.#incomplete = new ListedServer(listing);
    return this.#incomplete;
  }

  #withBackend(action: (backend: Backend) => void): void {
    if (this.#backend) action(this.#backend);
    else this.#waiting.push(action);
    this.#endGreeting();
  }
}
