import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { LonghaulError, type Service } from "@longhaul/contracts";
import { servicesOf } from "@longhaul/job-engine/setup";
import type { Command, CommandInput, Runtime, ServerDefinition } from "../server-definition.ts";
import { CLIENTS, type Client, type Launch } from "./clients.ts";
import { launchVariables, usualServices } from "./launch-variables.ts";

/** The configuration goes to stdout and the advice to stderr, so that the first can be piped into a file. */
export const config: Command = {
  name: "config",
  usage: `<${Object.keys(CLIENTS).join("|")}> [--provider <names>] [--npx <package>] [--windows]`,
  summary: "Print a client's configuration for this server",
  options: { provider: { type: "string" }, npx: { type: "string" }, windows: { type: "boolean" } },
  run: async ({ positionals, values }, runtime) => {
    const { server } = runtime;
    const client = clientNamed(positionals.join("-"));
    const windows = Boolean(values.windows) || process.platform === "win32";
    const launch = launchOf(runtime, values, windows);
    console.log(client.configure(launch));

    console.error(
      `\nMerge this into ${windows ? windowsFileOf(client) : client.file} and restart ${client.title}.`,
    );
    if (launch.variables.length > 0) console.error(`${client.supply}.`);
    if (server.configAdvice && !(values.toolsets && values.provider)) console.error(server.configAdvice);
    if (launch.args.some((arg) => /[\\/]_npx[\\/]/.test(arg)))
      console.error("This copy is in npm's cache, which npm may clear. Install it, or pass --npx <package>.");
    return 0;
  },
};

function clientNamed(name: string): Client {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const [, client] = Object.entries(CLIENTS).find(([id]) => letters(id) === letters(name)) ?? [];
  if (client) return client;
  throw new LonghaulError(name ? `There is no client ${name}` : "Name a client", {
    remedy: `The clients are ${Object.keys(CLIENTS).join(", ")}`,
  });
}

function windowsFileOf({ file, windowsFile }: Client): string {
  return windowsFile ?? file.replace("~", "%USERPROFILE%").replaceAll("/", "\\");
}

function launchOf(runtime: Runtime, values: CommandInput["values"], windows: boolean): Launch {
  const { server } = runtime;
  const { npx, demo, toolsets, provider } = values;
  const services = provider
    ? servicesNamed(server, String(provider))
    : usualServices(servicesOf(server), runtime);
  const [command, ...args] = npx ? throughNpx(String(npx), server.name, windows) : thisCopy();
  if (demo) args.push("--demo");
  if (toolsets) args.push("--toolsets", String(toolsets));
  return {
    name: server.name,
    command,
    args,
    ...(demo ? { variables: [] } : launchVariables(services, runtime)),
  };
}

/** The command for this installation. It uses absolute paths, because a desktop client lacks the shell's PATH. */
function thisCopy(): [string, ...string[]] {
  return [process.execPath, realpathSync(process.argv[1] ?? "")];
}

function throughNpx(source: string, command: string, windows: boolean): [string, ...string[]] {
  // A tarball's path is made absolute, because a client starts its servers in another working directory.
  const args = [
    "-y",
    "-p",
    source.endsWith(".tgz") && existsSync(source) ? resolve(source) : source,
    command,
  ];
  // On Windows npx is a batch file, which only a shell can start.
  return windows ? ["cmd", "/c", "npx", ...args] : ["npx", ...args];
}

function servicesNamed(server: ServerDefinition, names: string): Service[] {
  const services = servicesOf(server);
  const named = names.split(",").map((wanted) => {
    const service = services.find(({ name }) => name === wanted.trim().toLowerCase());
    if (service) return service;
    throw new LonghaulError(`${server.name} has no provider ${wanted}`, {
      remedy: `Its providers are ${services.map(({ name }) => name).join(", ")}`,
    });
  });
  return [...new Set(named)];
}
