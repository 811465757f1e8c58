// An app's dist/cli.js. It runs the bundle's chunks through V8's code cache, which Node 20 has no switch for:
// compiling them anew is most of what a start costs.
import { subscribe } from "node:diagnostics_channel";
import { openSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import type { Workload } from "../../packages/contracts/src/workload.ts";

type Chunk = (
  exports: unknown,
  require: (name: string) => unknown,
  module: { exports: unknown },
  file: string,
) => void;

/** Set by the bundler. Chunks are named by their content, so a cache is never used for other code. */
declare const ENTRY_CHUNK: string;
declare const RUNNER_COMMAND: string;
declare const WORKLOAD_CHANNEL: string;

/** By then the code that a start needs has been compiled, so the cache holds it. */
const CACHE_AFTER_MS = 1_000;

/** By then a host has had its list of tools, which opening every chunk would delay. */
const OPEN_AFTER_MS = 250;

/** V8 waits fifteen times as long before it optimises a function, or as long as usual. The flag has another name after Node 20. */
const [OPTIMISE_LATE, OPTIMISE_AS_USUAL] = process.versions.v8.startsWith("11.3.")
  ? ["--interrupt-budget=1013760", "--interrupt-budget=67584"]
  : ["--invocation-count-for-turbofan=45000", "--invocation-count-for-turbofan=3000"];

/** A replica is short of CPU time sooner than of memory, so its heap is left alone. */
const onUsersMachine = (flags: string[]): string[] => (process.env.LONGHAUL_DATABASE_URL ? [] : flags);

/** The flags that each phase adds. They would void the caches of Node's own modules, so a start goes without. */
const FLAGS: Record<Workload, string[]> = {
  jobs: [
    // A job passes through much code a few times. Optimising all of it would add a fifth to the CPU time.
    OPTIMISE_LATE,
    // Optimising undici's WebAssembly parser takes 30 MiB, and saves less time than it costs.
    "--liftoff-only",
    // The young generation is collected faster than other threads can be woken to help.
    "--no-parallel-scavenge",
    // Once it has grown, by up to 30 MiB, it stays so for as long as there is work.
    ...onUsersMachine(["--semi-space-growth-factor=1"]),
  ],
  bulk: [
    OPTIMISE_AS_USUAL,
    // Rows and replies leave little alive but much garbage, to which V8 would answer with some 50 MiB more heap.
    ...onUsersMachine(["--heap-growing-percent=30"]),
  ],
  // Buffers lie outside the heap, where some 30 MiB of them would pile up between two collections. Work that has few
  // goes without, as this doubles the time spent collecting.
  large: onUsersMachine(["--minor-gc-task-trigger=10"]),
};

let phase: "start" | Workload = "start";
const loaded = new Map<string, { exports: unknown }>();
const uncached = new Map<string, Script>();

const opened = new Map<string, number>();

/** An open file stays readable after it is deleted, so a process can still load its chunks once npx has cleared them. */
function openChunks(): void {
  if (opened.size > 0) return;
  const chunks = dirname(join(__dirname, ENTRY_CHUNK));
  for (const name of readdirSync(chunks))
    if (name.endsWith(".js")) opened.set(join(chunks, name), openSync(join(chunks, name), "r"));
}

function load(file: string): unknown {
  const known = loaded.get(file);
  if (known) return known.exports;

  const cacheFile = `${file}.${process.versions.v8}-${process.arch}-${phase}.cache`;
  const cachedData = ifPossible(() => readFileSync(cacheFile));
  const script = new Script(readFileSync(opened.get(file) ?? file, "utf8"), { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    uncached.set(cacheFile, script);
    setTimeout(writeCaches, CACHE_AFTER_MS).unref();
  }

  const module = { exports: {} };
  loaded.set(file, module);
  const requireFromChunk = (name: string): unknown =>
    name.startsWith("./") ? load(join(dirname(file), name)) : require(name);
  (script.runInThisContext() as Chunk)(module.exports, requireFromChunk, module, file);
  return module.exports;
}

/** A cache holds only under the flags it was written with, so each phase has its own. */
function enter(next: Workload): void {
  phase = next;
  ifPossible(openChunks);
  writeCaches();
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  for (const flag of FLAGS[next]) setFlagsFromString(flag);
}

function writeCaches(): void {
  for (const [cacheFile, script] of uncached) {
    uncached.delete(cacheFile);
    ifPossible(() => {
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    });
  }
}

/** For what a process can do without, where a file is missing or a folder is read-only. */
function ifPossible<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// A run as short as `--version` compiles too little to be worth keeping; a host's brief visit does not.
process.once("exit", () => process.stdin.readableDidRead && writeCaches());
subscribe(WORKLOAD_CHANNEL, (workload) => {
  if (phase === "start") enter("jobs");
  if (phase === "jobs" && workload !== "jobs") enter("bulk");
  if (phase === "bulk" && workload === "large") enter("large");
});
// A runner is at work from its first moment, and no host waits for its start.
if (process.argv.includes(RUNNER_COMMAND)) ifPossible(openChunks);
load(join(__dirname, ENTRY_CHUNK));
setTimeout(() => ifPossible(openChunks), OPEN_AFTER_MS).unref();
