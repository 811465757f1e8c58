import { createHash } from "node:crypto";
import type { RunnerIdentity } from "../background/registry.ts";
import type { EngineOptions } from "../engine.ts";
import type { Environment } from "../provider/accounts.ts";
import { NETWORK_VARIABLES, variablesOf } from "./environment.ts";
import { type Program, servicesOf } from "./program.ts";
import { SETTINGS, type Settings } from "./settings.ts";

export const RUNNER_COMMAND = "background-runner";

/**
 * Which process runs the jobs: sends them, polls them and saves their results.
 * - `background`: a background runner, for a process that ends with its host or its one call.
 * - `here`: the process itself, for one that a person or a service manager keeps running.
 * - `here, buying nothing`: the same, for a command that must not spend.
 */
export type RunnerPlace = "background" | "here" | "here, buying nothing";

export interface RunnerChoice {
  env: Environment;
  /** Default: `here`. */
  runner?: RunnerPlace;
  /** The script of the background runner. Default: this process's own, with `RUNNER_COMMAND`. */
  runnerScript?: string;
}

export function runnerOptions(
  program: Program,
  settings: Settings,
  { env, runner: place = "here", runnerScript }: RunnerChoice,
): Pick<EngineOptions, "background" | "whyNoBackground" | "sends"> {
  if (place !== "background") return { sends: place === "here" };
  if (!settings.background) return { whyNoBackground: "LONGHAUL_BACKGROUND is off" };
  // As a container's first process, our exit would end the container and the runner with it.
  if (process.pid === 1) return { whyNoBackground: "No background runner can outlive this container" };

  // Inside Electron, as in Claude Desktop, our own executable is the app's helper, which cannot be run as Node.
  const [node, flags] = process.versions.electron ? ["node", []] : [process.execPath, process.execArgv];
  const launch = {
    node,
    args: runnerScript ? [runnerScript] : [...flags, process.argv[1] ?? "", RUNNER_COMMAND],
    // A runner's log is read long after it was written, and only the JSON format has timestamps.
    env: { ...env, LOG_FORMAT: "json" },
  };
  return { background: { identity: runnerIdentity(program, settings, env), launch } };
}

/** Identifies a runner by program, version and a hash of its settings. Processes share one only if all three match. */
export function runnerIdentity(program: Program, settings: Settings, env: Environment): RunnerIdentity {
  const variables = [
    ...Object.keys(SETTINGS).filter((name) => !name.startsWith("LOG_")),
    ...servicesOf(program).flatMap(variablesOf),
    ...NETWORK_VARIABLES,
  ];
  const everything = JSON.stringify([settings, variables.map((name) => [name, env[name]])]);
  const settingsId = createHash("sha256").update(everything).digest("hex").slice(0, 12);
  return { server: program.name, version: program.version, settingsId };
}
