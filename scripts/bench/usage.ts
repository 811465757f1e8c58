// What Linux says about a process, so that the servers are measured as they ship, with nothing loaded into them.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Sandbox } from "@longhaul/testing";
import { sumBy } from "es-toolkit";

interface Process {
  pid?: number | undefined;
}

/** The unit of /proc's times, which is the same on every Linux. */
const TICK_MS = 10;

export const residentMiB = (process: Process): number => memoryMiB(process, "VmRSS");
export const peakMiB = (process: Process): number => memoryMiB(process, "VmHWM");

/** The part of the resident set that maps files. It is mostly Node's own code, which processes share. */
export const mappedMiB = (process: Process): number => memoryMiB(process, "RssFile");

/** The sum over a server and the sandbox's background runners. Peaks are added although they need not coincide. */
export function withRunners(read: (process: Process) => number, server: Process, sandbox: Sandbox): number {
  return sumBy([server, ...sandbox.runners()], read);
}

/** User and system time, of all its threads. */
export function cpuMs({ pid }: Process): number {
  const afterName = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/^.*\) /s, "");
  const [user, system] = afterName.split(" ").slice(11);
  return (Number(user) + Number(system)) * TICK_MS;
}

export function holdsOpen({ pid }: Process, path: string): boolean {
  return readdirSync(`/proc/${pid}/fd`).some((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`) === path;
    } catch {
      // It was closed since the listing.
      return false;
    }
  });
}

function memoryMiB({ pid }: Process, field: string): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s+(\\d+) kB`).exec(status)?.[1]) / 1_024;
}
