import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { type Desk, type Environment, LOCAL_OWNER } from "@longhaul/job-engine";
import { openEngine, type RunnerPlace, readSettings, SETTINGS } from "@longhaul/job-engine/setup";
import { listWorkflow } from "@longhaul/workflows/media";
import { UpstreamLatency } from "./deprecated.ts";
import type { Runtime, ServerDefinition, UpstreamObserver } from "./server-definition.ts";
import { chooseTools } from "./tools/toolsets.ts";

export const DEMO_NOTICE = "This is a demo: the provider is simulated and nothing is billed.";

export interface RuntimeOptions {
  env: Environment;
  demo?: boolean;
  toolsets?: readonly string[];
  runner?: RunnerPlace;
  /** Default: stderr. */
  logTo?: Writable;
}

export async function startRuntime(server: ServerDefinition, options: RuntimeOptions): Promise<Runtime> {
  const tools = chooseTools(server, options.toolsets);
  const demo = options.demo ? await startDemo(server, options.env) : undefined;
  const latency = new UpstreamLatency();
  const observers: UpstreamObserver[] = [(service, response) => latency.observe(service, response)];
  const program = { ...server, workflows: [listWorkflow, ...(server.workflows ?? [])] };
  const setup = await openEngine(program, {
    env: demo?.env ?? options.env,
    runner: options.runner,
    logTo: options.logTo,
    observeUpstream: (service, response) => {
      for (const observer of observers) observer(service, response);
    },
  });
  const stop = async (): Promise<void> => {
    await setup.engine.stop();
    await demo?.stop();
  };
  return {
    ...setup,
    server,
    tools,
    demo: demo !== undefined,
    onUpstreamResponse: (observer) => void observers.push(observer),
    latency,
    stop,
  };
}

/** Engine access for a CLI command: it acts as the local user or as a named owner, and its waits have no deadline. */
export function operatorDesk({ engine, server }: Runtime, signal: AbortSignal, owner = LOCAL_OWNER): Desk {
  return engine.deskFor({ owner, server: server.name, signal, deadline: Infinity });
}

/** The demo's environment is built from nothing, so that no real key, ledger or proxy can get into it. */
async function startDemo(
  server: ServerDefinition,
  env: Environment,
): Promise<{ env: Environment; stop(): Promise<void> }> {
  const own = Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, env[name]]));
  const outputDir = own.LONGHAUL_OUTPUT_DIR || join(readSettings(own).outputDir, "demo");
  const fakes = await server.startFakes();
  const home = await mkdtemp(join(tmpdir(), "longhaul-demo-"));
  return {
    env: {
      ...own,
      ...Object.fromEntries(fakes.flatMap((fake) => Object.entries(fake.env))),
      LONGHAUL_DATABASE_URL: undefined,
      LONGHAUL_S3_URL: undefined,
      LONGHAUL_HOME: home,
      LONGHAUL_OUTPUT_DIR: outputDir,
      LONGHAUL_POLL_MS: own.LONGHAUL_POLL_MS || "500",
    },
    stop: async () => {
      await Promise.all(fakes.map((fake) => fake.close()));
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
