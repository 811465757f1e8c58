import { createHash } from "node:crypto";
import type { EngineOptions, Environment, RunnerIdentity } from "@longhaul/job-engine";
import { type RunnerPlace, type ServerDefinition, servicesOf } from "./server-definition.ts";
import { SETTINGS, type Settings } from "./settings.ts";

export const RUNNER_COMMAND = "background-runner";

/** Beside Longhaul's own settings and the providers', these decide where a request goes and whom it trusts. */
const NETWORK_VARIABLES = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

export function runnerOptions(
  place: RunnerPlace,
  server: ServerDefinition,
  settings: Settings,
  env: Environment,
): Pick<EngineOptions, "background" | "whyNoBackground" | "sends"> {
  if (place !== "background") return { sends: place === "here" };
  if (!settings.background) return { whyNoBackground: "LONGHAUL_BACKGROUND is off" };
  // A container ends, with all that is in it, when its first process does.
  if (process.pid === 1) return { whyNoBackground: "No background runner can outlive this container" };

  // Inside Electron, as in Claude Desktop, our own executable is the app's helper, which cannot be run as Node.
  const [node, flags] = process.versions.electron ? ["node", []] : [process.execPath, process.execArgv];
  const launch = {
    node,
    args: [...flags, process.argv[1] ?? "", RUNNER_COMMAND],
    // Its log is read long after it was written, and only this format has times.
    env: { ...env, LOG_FORMAT: "json" },
  };
  return { background: { identity: runnerIdentity(server, settings, env), launch } };
}

/** Servers share a runner only where it would do exactly what each of them would. */
export function runnerIdentity(
  server: ServerDefinition,
  settings: Settings,
  env: Environment,
): RunnerIdentity {
  const variables = [
    ...Object.keys(SETTINGS).filter((name) => !name.startsWith("LOG_")),
    ...servicesOf(server).flatMap(({ key, url, otherUrls = {} }) =>
      [key?.variable ?? [], url.variable, Object.keys(otherUrls)].flat(),
    ),
    ...Object.keys(env)
      .filter((name) => NETWORK_VARIABLES.test(name))
      .sort(),
  ];
  const everything = JSON.stringify([settings, variables.map((name) => [name, env[name]])]);
  const settingsId = createHash("sha256").update(everything).digest("hex").slice(0, 12);
  return { server: server.name, version: server.version, settingsId };
}
