// Runs ahead of each server and runner, through NODE_OPTIONS, so that the product needs no hooks: it shifts the clock,
// makes the output folder read-only, and has the process kill itself on either side of every state change.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { holdLifeline } from "./lifeline.ts";
import { weatherReader } from "./weather.ts";

type Operation = (...args: unknown[]) => Promise<unknown>;

const {
  CHAOS_LIFELINE = "",
  CHAOS_WEATHER = "",
  CHAOS_TRIPWIRES = "",
  LONGHAUL_OUTPUT_DIR: output = "",
} = process.env;
/** The process that only starts a runner, and exits. */
const isGoBetween = process.execArgv.includes("-e");
const tell = holdLifeline(CHAOS_LIFELINE, !isGoBetween && process.argv[2] === "background-runner");
const weather = weatherReader(CHAOS_WEATHER);
const promises = fs.promises as unknown as Record<string, Operation>;

/** Making a folder is atomic, so exactly one process dies at each point, and the run can list the points. */
function tripwire(point: string): void {
  const { round } = weather();
  if (round === 0) return;
  try {
    fs.mkdirSync(join(CHAOS_TRIPWIRES, `${round} ${point}`));
  } catch {
    return;
  }
  tell({ type: "tripped" });
  process.kill(process.pid, "SIGKILL");
}

function shiftClock(): void {
  const trueNow = Date.now;
  Date.now = () => trueNow() + weather().clockAheadMs;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [Date.now()]),
  });
}

function refuseWrites(): void {
  const refusal = (path: unknown): Error | undefined =>
    String(path).startsWith(output) && weather().readOnly
      ? Object.assign(new Error(`EROFS: read-only file system, '${path}'`), { code: "EROFS" })
      : undefined;
  const writtenArgument = { mkdir: 0, writeFile: 0, rm: 0, unlink: 0, copyFile: 1, link: 1, rename: 1 };
  for (const [name, at] of Object.entries(writtenArgument)) {
    const original = promises[name] as Operation;
    promises[name] = async (...args) => {
      const error = refusal(args[at]);
      if (error) throw error;
      return original(...args);
    };
  }
  // Streams open their files through this one.
  const open = fs.open as (...args: unknown[]) => void;
  fs.open = ((...args: unknown[]) => {
    const error = args[1] === "r" ? undefined : refusal(args[0]);
    return error ? process.nextTick(args.at(-1) as () => void, error) : open(...args);
  }) as typeof fs.open;
}

function tripOnFiles(): void {
  for (const name of ["link", "rename"]) {
    const original = promises[name] as Operation;
    promises[name] = async (from, to) => {
      const what = `${name} of ${String(to).startsWith(output) ? "a result" : "a working copy"}`;
      tripwire(`before ${what}`);
      await original(from, to);
      tripwire(`after ${what}`);
    };
  }
}

function changeOfJob(values: unknown[], stored: ReturnType<Sqlite["prepare"]>): string[] {
  const document = values.findLast((value) => String(value).startsWith("{"));
  const { id, kind, state } = JSON.parse(String(document));
  const [{ state: earlier = "new" } = {}] = stored.all(id) as { state?: string }[];
  return earlier === state ? [] : [`${kind} ${earlier} to ${state}`];
}

function changeOfRow([, place, outcome]: unknown[]): string[] {
  return [`${place === 0 ? "first" : "later"} row ${outcome}`];
}

/** A kill after a commit leaves all that it marked in doubt. Aimed at many, it would fill the share that may be so. */
function marksFew(changes: readonly string[]): boolean {
  return changes.filter((change) => /to submitting$|row sent$/.test(change)).length <= 2;
}

/** What the two SQLite libraries have in common. Each runs a write through one of `run` and `all`. */
interface Sqlite {
  exec(text: string): unknown;
  prepare(text: string): Record<"run" | "all", (...values: unknown[]) => unknown>;
}

/** The library that the servers use on this version of Node. */
function sqlitePrototype(): Sqlite {
  const builtIn = process.getBuiltinModule("node:sqlite") as
    | { DatabaseSync: { prototype: Sqlite } }
    | undefined;
  return (builtIn?.DatabaseSync ?? createRequire(process.argv[1] ?? "")("libsql")).prototype;
}

function tripOnCommits(): void {
  const prototype = sqlitePrototype();
  const { prepare, exec } = prototype;
  let changes: string[] = [];

  prototype.prepare = function (this: Sqlite, text: string) {
    const statement = prepare.call(this, text);
    const isRow = text.startsWith("INSERT INTO journal");
    if (!isRow && !/^(INSERT INTO|UPDATE) jobs .*\bdocument\b/s.test(text)) return statement;
    const stored = prepare.call(this, "SELECT state FROM jobs WHERE id = ?");
    for (const method of ["run", "all"] as const) {
      const original = statement[method].bind(statement);
      statement[method] = (...values) => {
        changes.push(...(isRow ? changeOfRow(values.flat()) : changeOfJob(values.flat(), stored)));
        return original(...values);
      };
    }
    return statement;
  };
  prototype.exec = function (this: Sqlite, text: string) {
    const committing = text === "COMMIT" ? changes : [];
    changes = [];
    for (const change of committing) tripwire(`before ${change}`);
    const result = exec.call(this, text);
    if (marksFew(committing)) for (const change of committing) tripwire(`after ${change}`);
    return result;
  };
}

// Replicas have no SQLite ledger and no output folder, and PostgreSQL's clock rules them.
if (!process.env.LONGHAUL_DATABASE_URL && !isGoBetween) {
  shiftClock();
  refuseWrites();
  tripOnFiles();
  tripOnCommits();
}
