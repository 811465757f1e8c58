import { createHash } from "node:crypto";
import type { EngineOptions, Environment, RunnerIdentity } from "@longhaul/job-engine";
import { type RunnerPlace, type ServerDefinition, servicesOf } from "./server-definition.ts";
import { SETTINGS, type Settings } from "./settings.ts";

export const RUNNER_COMMAND = "background-runner";

/** The proxy and certificate variables. Servers that differ in these must not share a background runner. */
const NETWORK_VARIABLES = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

export function runnerOptions(
  place: RunnerPlace,
  server: ServerDefinition,
  settings: Settings,
  env: Environment,
): Pick<EngineOptions, "background" | "whyNoBackground" | "sends"> {
  if (place !== "background") return { sends: place === "here" };
  if (!settings.background) return { whyNoBackground: "LONGHAUL_BACKGROUND is off" };
  // As a container's first process, our exit would end the container and the runner with it.
  if (process.pid === 1) return { whyNoBackground: "No background runner can outlive this container" };

  // Inside Electron, as in Claude Desktop, our own executable is the app's helper, which cannot be run as Node.
  const [node, flags] = process.versions.electron ? ["node", []] : [process.execPath, process.execArgv];
  const launch = {
    node,
    args: [...flags, process.argv[1] ?? "", RUNNER_COMMAND],
    // A runner's log is read long after it was written, and only the JSON format has timestamps.
    env: { ...env, LOG_FORMAT: "json" },
  };
  return { background: { identity: runnerIdentity(server, settings, env), launch } };
}

/** Identifies a runner by server, version and a hash of its settings. Servers share one only if all three match. */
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
