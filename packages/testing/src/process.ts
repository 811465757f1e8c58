import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { isAbsolute } from "node:path";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";

export type Env = Record<string, string | undefined>;

export interface ProcessOptions {
  env?: Env;
  cwd?: string;
  /** Node's own flags, which go before the script. */
  nodeArgs?: readonly string[];
  /** Makes it the leader of a process group, which can then be signalled as a whole. */
  detached?: boolean;
}

/** The standard streams of a server, as seen from outside it. */
export interface Pipes {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

export interface Running<Child extends Pipes = Pipes> {
  child: Child;
  /** All that it has written so far. */
  output: { stdout: string; stderr: string };
  /** Its exit code, or null where a signal ended it. */
  exited: Promise<number | null>;
}

export type RunningProcess = Running<ChildProcessWithoutNullStreams>;

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function scriptOf(app: string): string {
  return isAbsolute(app) ? app : fileURLToPath(new URL(`../../../apps/${app}/dist/cli.js`, import.meta.url));
}

/** Runs a built app on this Node, with no environment but the one given. */
export function launch(
  app: string,
  args: readonly string[],
  { env = {}, cwd, nodeArgs = [], detached }: ProcessOptions,
): RunningProcess {
  const child = spawn(process.execPath, [...nodeArgs, scriptOf(app), ...args], { env, cwd, detached });
  // Writing to a process that a test has killed is not a fault of its own.
  child.stdin.on("error", () => undefined);
  return {
    child,
    output: recordOutput(child),
    exited: new Promise((resolve) => child.once("close", resolve)),
  };
}

/** Gives an object whose two texts grow as the server writes. */
export function recordOutput(child: Pipes): Running["output"] {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new TextDecoder();
    child[name].on("data", (chunk: Buffer) => {
      output[name] += decoder.decode(chunk, { stream: true });
    });
  }
  return output;
}

export async function runCommand(
  app: string,
  args: readonly string[],
  options: ProcessOptions,
): Promise<CommandResult> {
  const { child, output, exited } = launch(app, args, options);
  child.stdin.end();
  return { code: await exited, ...output };
}
