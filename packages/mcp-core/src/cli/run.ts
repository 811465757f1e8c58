import { parseArgs } from "node:util";
import { errorCode, explain, LonghaulError } from "@longhaul/contracts";
import { stopSignal } from "@longhaul/job-engine/setup";
import type { StdioConnection } from "../mcp/stdio-connection.ts";
import { DEMO_NOTICE, startRuntime } from "../runtime.ts";
import type { Command, ServerDefinition } from "../server-definition.ts";
import { toolsetsIn } from "../tools/toolsets.ts";
import { backgroundRunner } from "./background-runner.ts";
import { call } from "./call.ts";
import { config } from "./config.ts";
import { doctor } from "./doctor.ts";
import { help } from "./help.ts";
import { ignoreClosedPipes } from "./pipes.ts";
import { serveCommand } from "./serve.ts";

interface Launch {
  args?: string[];
  /** To a host that has been greeted already. */
  connection?: StdioConnection;
}

const COMMON_OPTIONS = {
  demo: { type: "boolean" },
  toolsets: { type: "string" },
  version: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

/**
 * An app's whole entry point. It ends the process. A background runner is the same script run with other arguments,
 * so a program that gives `args` of its own gets none.
 */
export function runCli(server: ServerDefinition, args?: string[]): Promise<never> {
  ignoreClosedPipes();
  return runCommandLine(server, { args });
}

export async function runCommandLine(server: ServerDefinition, launch: Launch): Promise<never> {
  const exitCode = await dispatch(server, launch).catch((error: unknown) => {
    const isUsage = errorCode(error)?.startsWith("ERR_PARSE_ARGS");
    console.error(`${server.name}: ${explain(error)}${isUsage ? ` See ${server.name} --help.` : ""}`);
    return isUsage ? 2 : 1;
  });
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit(exitCode);
}

async function dispatch(server: ServerDefinition, { args: given, connection }: Launch): Promise<number> {
  const serve = serveCommand(connection);
  const args = given ?? process.argv.slice(2);
  const commands: Command[] = [serve, doctor, config, call, ...(server.commands ?? []), backgroundRunner];
  // The valid flags depend on the command, so this first parse, which only finds the command, is not strict.
  const known = { ...serve.options, ...COMMON_OPTIONS };
  const [name = ""] = parseArgs({ args, options: known, strict: false }).positionals;
  const command = commands.find((candidate) => candidate.name === name);
  if (!command)
    throw new LonghaulError(`There is no command ${name}`, { remedy: `See ${server.name} --help` });

  const { values, positionals } = parseArgs({
    args,
    options: { ...command.options, ...COMMON_OPTIONS },
    allowPositionals: true,
  });
  if (values.help || values.version) {
    console.log(values.help ? help(server, commands) : `${server.name} ${server.version}`);
    return 0;
  }

  if (values.demo && ![serve, config].includes(command)) {
    console.error(
      `${DEMO_NOTICE} Its ledger and jobs end with this command, so wait for a result in the same call.`,
    );
  }
  const stopped = stopSignal();
  const toolsets = toolsetsIn(values.toolsets);
  const place = command.runner?.(values);
  const runner = place === "background" && (given || values.demo) ? "here" : place;
  const runtime = await startRuntime(server, { env: process.env, demo: values.demo, toolsets, runner });
  try {
    return await command.run({ positionals: positionals.slice(1), values, stopped }, runtime);
  } finally {
    await runtime.stop();
  }
}
