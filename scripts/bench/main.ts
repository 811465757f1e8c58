// pnpm bench [measure…]: measures the built servers, and fails if one misses what it must reach.

import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { explain } from "@longhaul/contracts";
import { figureTable, isMissed, type Measure } from "./figures.ts";
import { attachments } from "./measures/attachments.ts";
import { definitions } from "./measures/definitions.ts";
import { direct } from "./measures/direct.ts";
import { groups } from "./measures/groups.ts";
import { history } from "./measures/history.ts";
import { idle } from "./measures/idle.ts";
import { images } from "./measures/images.ts";
import { overhead } from "./measures/overhead.ts";
import { polls } from "./measures/polls.ts";
import { replicas } from "./measures/replicas.ts";
import { answers, rows, workbook } from "./measures/sheets.ts";
import { start } from "./measures/start.ts";
import { status } from "./measures/status.ts";
import { tables } from "./measures/tables.ts";
import { video } from "./measures/video.ts";

const MEASURES: Record<string, Measure> = {
  start,
  definitions,
  idle,
  video,
  status,
  groups,
  history,
  polls,
  images,
  overhead,
  tables,
  rows,
  workbook,
  answers,
  direct,
  attachments,
  replicas,
};

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !Object.hasOwn(MEASURES, name));
if (unknown.length > 0)
  refuse(`No measure is called ${unknown.join(" or ")}. There are: ${Object.keys(MEASURES).join(", ")}`);
if (process.platform !== "linux")
  refuse("The benchmark reads memory and CPU time from /proc, so it needs Linux");

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, load ${loadavg()[0]?.toFixed(1)}`,
);
const failures: string[] = [];
for (const [name, measure] of Object.entries(MEASURES)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${name}`);
  if (measure.lacks) {
    console.log(`  Skipped: ${measure.lacks}`);
    continue;
  }
  try {
    const figures = await measure.run();
    for (const line of figureTable(figures)) console.log(`  ${line}`);
    failures.push(...figures.filter(isMissed).map((figure) => `${name}: ${figure.name}`));
  } catch (error) {
    console.error(error);
    failures.push(`${name}: ${explain(error)}`);
  }
}
console.log(
  failures.length > 0 ? `\nMissed or failed:\n  ${failures.join("\n  ")}` : "\nNothing was missed.",
);
process.exitCode = failures.length > 0 ? 1 : 0;

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}
