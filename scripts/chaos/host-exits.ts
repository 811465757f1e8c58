import type { RunningProcess } from "@longhaul/testing";
import { execa } from "execa";
import { sendSignal } from "./census.ts";
import { within } from "./pace.ts";

/** What a host does to each of its servers as it ends. */
export type HostExit = (server: RunningProcess) => Promise<void>;

export const HOST_EXITS: Record<string, HostExit> = {
  "Claude Code": async ({ child, exited }) => {
    child.kill("SIGINT");
    if (!(await within(100, exited))) child.kill("SIGTERM");
    if (!(await within(400, exited))) child.kill("SIGKILL");
  },
  Codex: async ({ child: { pid }, exited }) => {
    if (!pid) return;
    sendSignal(-pid, "SIGTERM");
    if (!(await within(2_000, exited))) sendSignal(-pid, "SIGKILL");
  },
  "Gemini CLI": closeStdinFirst,
  opencode: async (server) => {
    for (const pid of await descendantsOf(server.child.pid)) sendSignal(pid, "SIGTERM");
    await closeStdinFirst(server);
  },
  "Vercel AI SDK": async ({ child }) => void child.kill("SIGTERM"),
};

async function closeStdinFirst({ child, exited }: RunningProcess): Promise<void> {
  child.stdin.end();
  if (!(await within(2_000, exited))) child.kill("SIGTERM");
  if (!(await within(2_000, exited))) child.kill("SIGKILL");
}

export async function descendantsOf(ancestor: number | undefined): Promise<number[]> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=", "-o", "ppid="], { lines: true });
  const pairs = stdout.map((line) => line.trim().split(/\s+/).map(Number) as [number, number]);
  const below = (parent: number | undefined): number[] =>
    pairs.flatMap(([pid, ppid]) => (ppid === parent ? [pid, ...below(pid)] : []));
  return below(ancestor);
}
