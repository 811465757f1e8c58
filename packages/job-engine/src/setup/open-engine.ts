import { parse } from "node:path";
import type { Writable } from "node:stream";
import { Engine, type EngineOptions } from "../engine.ts";
import type { Logger } from "../logger.ts";
import { type Environment, redactor } from "../provider/accounts.ts";
import { type RunnerChoice, runnerIdentity, runnerOptions } from "./background.ts";
import { readEnvironment } from "./environment.ts";
import { createLogger } from "./log.ts";
import { type Program, servicesOf } from "./program.ts";
import { readSettings, type Settings } from "./settings.ts";
import { openStorage, type Storage } from "./storage.ts";

export interface SetupOptions extends RunnerChoice, Pick<EngineOptions, "observeUpstream"> {
  /** Default: stderr. */
  logTo?: Writable;
}

/** An engine, with what was read from the environment to make it. */
export interface EngineSetup {
  engine: Engine;
  env: Environment;
  settings: Settings;
  storage: Storage;
  log: Logger;
  redact(text: string): string;
}

/** Makes the engine that an environment describes. Servers and the library all start here. */
export async function openEngine(program: Program, options: SetupOptions): Promise<EngineSetup> {
  const { logTo, observeUpstream } = options;
  const { env, unfilled } = readEnvironment(options.env, servicesOf(program));
  const { name, providers, workflows, finishers } = program;
  const settings = readSettings(env);
  const redact = redactor(servicesOf(program), env);
  const log = createLogger(name, env, redact, logTo);
  for (const variable of unfilled) log.warn(`${variable} holds a placeholder, so it counts as unset`);
  const storage = await openStorage(env, settings);
  const engine = new Engine({
    settings,
    env,
    providers,
    workflows,
    finishers,
    log,
    observeUpstream,
    ...storage,
    ...runnerOptions(program, settings, { ...options, env }),
  });
  return { engine, env, settings, storage, log, redact };
}

/** Makes this process the program's background runner, until there is no work left. */
export async function serveAsRunner(
  program: Program,
  { engine, settings, env }: EngineSetup,
  stopped: AbortSignal,
): Promise<void> {
  // The host's folder could otherwise not be unmounted or, on Windows, deleted.
  process.chdir(parse(process.execPath).root);
  const departure = await engine.runInBackground(runnerIdentity(program, settings, env), stopped);
  // The ledger was deleted, so the replies to requests in flight could not be recorded. Exit without waiting.
  if (departure === "gone") process.exit(0);
}
