import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, type Env, launch, listeningUrl, type RunningProcess } from "@longhaul/testing";
import type { Random } from "random-js";
import { APPS, type App } from "./orders.ts";

export const TOKEN = "token-of-the-chaos-run-0123456789";

export interface Server extends RunningProcess, Awaited<ReturnType<typeof connect>> {
  app: App;
  /** Of a replica. */
  url: URL | undefined;
}

export interface FleetOptions {
  replicas: boolean;
  root: string;
  env: Env;
  scriptOf(app: App): string;
}

/** Keeps several processes of each server running, as hosts or an orchestrator would: one that ends is replaced. */
export class Fleet {
  /** All that each process wrote: its log and, over stdio, its results. */
  readonly transcripts: string[] = [];
  /** Processes that ended neither cleanly nor by SIGKILL. */
  readonly crashes: string[] = [];
  kills = 0;
  readonly #options: FleetOptions;
  readonly #running = new Set<RunningProcess>();
  readonly #ready = new Set<Server>();
  readonly #keepers: Promise<void>[];
  #started = 0;
  #closing = false;

  constructor(options: FleetOptions) {
    this.#options = options;
    const copies = options.replicas ? 3 : 2;
    this.#keepers = APPS.flatMap((app) => Array.from({ length: copies }, () => this.#keep(app)));
  }

  get size(): number {
    return this.#keepers.length;
  }

  get ready(): Server[] {
    return [...this.#ready];
  }

  /** Waits for one where there is none. */
  async any(random: Random, app?: App): Promise<Server> {
    for (; !this.#closing; await sleep(50)) {
      const servers = this.ready.filter((server) => app === undefined || server.app === app);
      if (servers.length > 0) return random.pick(servers);
      if (this.crashes.length > this.size) break;
    }
    throw new Error(`No server is running. ${this.crashes.at(-1) ?? ""}`);
  }

  /** Takes a server out of use, as one that has been told to end. */
  retire(server: Server): void {
    this.#ready.delete(server);
  }

  async close(): Promise<void> {
    this.#closing = true;
    for (const { child } of this.#running) child.kill("SIGKILL");
    await Promise.all(this.#keepers);
  }

  async #keep(app: App): Promise<void> {
    while (!this.#closing) {
      const running = this.#launch(app);
      this.#running.add(running);
      const serving = this.#serve(app, running).catch(() => void running.child.kill("SIGKILL"));
      const code = await running.exited;
      void serving.then((server) => server?.client.close());
      for (const server of this.#ready) if (server.child === running.child) this.retire(server);
      this.#running.delete(running);

      const { stdout, stderr } = running.output;
      this.transcripts.push(stdout, stderr);
      const { signalCode } = running.child;
      if (signalCode === "SIGKILL") this.kills += Number(!this.#closing);
      else if (code !== 0)
        this.crashes.push(`${app} ended with ${code ?? signalCode}: ${stderr.slice(-500)}`);
    }
  }

  #launch(app: App): RunningProcess {
    const { replicas, root, env, scriptOf } = this.#options;
    if (!replicas) return launch(scriptOf(app), [], { env, cwd: root });
    // A replica takes its disk with it.
    const own = join(root, "replicas", String(++this.#started));
    return launch(scriptOf(app), ["--transport", "http", "--port", "0"], {
      env: { ...env, LONGHAUL_HOME: own, LONGHAUL_OUTPUT_DIR: own, LONGHAUL_HTTP_TOKENS: `chaos:${TOKEN}` },
      cwd: root,
    });
  }

  async #serve(app: App, running: RunningProcess): Promise<Server> {
    const url = this.#options.replicas ? await listeningUrl(running) : undefined;
    const server = {
      ...running,
      ...(await connect(url ? { url } : running.child, { token: TOKEN })),
      app,
      url,
    };
    if (this.#running.has(running)) this.#ready.add(server);
    return server;
  }
}
