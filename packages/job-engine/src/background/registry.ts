// Background runners register, and are signalled, through files in a folder beside the ledger.
import { randomUUID } from "node:crypto";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { BackgroundRunner } from "@longhaul/contracts";
import { errorCode } from "@longhaul/contracts";
import { z } from "zod";

/** After this long without a heartbeat, a runner's process id may have been reused by another program. */
const FORGOTTEN_AFTER_MS = 60_000;

const entrySchema = z.object({
  server: z.string(),
  version: z.string(),
  settingsId: z.string(),
  pid: z.int().positive(),
  startedAt: z.number(),
  staleMs: z.number(),
  leaving: z.boolean(),
});

export type RunnerEntry = z.output<typeof entrySchema>;

/** There is one runner for each of these. */
export type RunnerIdentity = Pick<RunnerEntry, "server" | "version" | "settingsId">;

export function backgroundFolder(home: string): string {
  return join(home, "background");
}

export function createBackgroundFolder(home: string): void {
  mkdirSync(backgroundFolder(home), { recursive: true, mode: 0o700 });
}

export function logPath(home: string, server: string): string {
  return join(backgroundFolder(home), `${server}.log`);
}

/** The live runners, oldest first. Also removes the entries that killed runners left behind. */
export function listRunners(home: string): BackgroundRunner[] {
  const names = unlessMissing(() => readdirSync(backgroundFolder(home))) ?? [];
  return names
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readEntry(join(backgroundFolder(home), name)) ?? [])
    .filter(({ silentMs, staleMs }) => silentMs < Math.max(staleMs, FORGOTTEN_AFTER_MS))
    .map((entry) => ({ ...entry, log: logPath(home, entry.server) }))
    .sort((a, b) => a.startedAt - b.startedAt || a.pid - b.pid);
}

/**
 * The runner that takes this identity's work. Where two started at once, it is the older, and the other
 * leaves.
 */
export function activeRunner(home: string, identity: RunnerIdentity): BackgroundRunner | undefined {
  return listRunners(home).find(
    ({ server, version, settingsId, leaving, silentMs, staleMs }) =>
      !leaving &&
      silentMs < staleMs &&
      server === identity.server &&
      version === identity.version &&
      settingsId === identity.settingsId,
  );
}

export function writeEntry(home: string, entry: RunnerEntry): void {
  const path = entryPath(home, entry);
  createBackgroundFolder(home);
  writeFileSync(`${path}.part`, JSON.stringify(entry));
  renameSync(`${path}.part`, path);
}

/** Shows that the runner is alive. This needs no room on the disk. */
export function touchEntry(home: string, entry: RunnerEntry): void {
  try {
    utimesSync(entryPath(home, entry), new Date(), new Date());
  } catch {
    writeEntry(home, entry);
  }
}

export function removeEntry(home: string, entry: RunnerEntry): void {
  rmSync(entryPath(home, entry), { force: true });
}

/**
 * Changes whenever the user asks the runners to stop. A token needs no clock, and no process is signalled.
 */
export function stopToken(home: string): string | undefined {
  return unlessMissing(() => readFileSync(stopPath(home), "utf8"));
}

/** Asks every runner to finish its paid requests and exit. Returns the runners that were alive. */
export function stopRunners(home: string): BackgroundRunner[] {
  unlessMissing(() => writeFileSync(stopPath(home), randomUUID()));
  return listRunners(home);
}

export function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists, on Windows too.
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  // An orphan that has exited stays a zombie until PID 1 reaps it, which in a container may be never.
  return !/\) Z /.test(unlessMissing(() => readFileSync(`/proc/${pid}/stat`, "utf8")) ?? "");
}

function readEntry(path: string): Omit<BackgroundRunner, "log"> | undefined {
  try {
    const entry = entrySchema.parse(JSON.parse(readFileSync(path, "utf8")));
    if (isAlive(entry.pid)) return { ...entry, silentMs: Math.abs(Date.now() - statSync(path).mtimeMs) };
    rmSync(path, { force: true });
    return undefined;
  } catch {
    // It has just left, or a power cut has emptied its file.
    return undefined;
  }
}

function entryPath(home: string, { server, pid }: RunnerEntry): string {
  return join(backgroundFolder(home), `${server}-${pid}.json`);
}

function stopPath(home: string): string {
  return join(backgroundFolder(home), "stop");
}

function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|ESRCH)$/.test(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}
