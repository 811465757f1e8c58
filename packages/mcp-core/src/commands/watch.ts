import { isSettled, type JobReport } from "@longhaul/contracts";
import { formatCounts, progressTable } from "@longhaul/formatters";
import type { Command } from "../server-definition.ts";
import { changeLog, FOLLOW_OPTIONS, follow } from "./follow.ts";

/** The alternate screen, with no cursor and no line wrapping, and back. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const ERASE_LINE = "\x1b[2K";
const ERASE_BELOW = "\x1b[J";

export const watchCommand: Command = {
  name: "watch",
  usage: "[--until-done]",
  summary: "Show live progress, and save results as they come",
  options: FOLLOW_OPTIONS,
  run: async (input, runtime) => {
    const { stdout } = process;
    if (!stdout.isTTY) {
      await follow(input, runtime, changeLog());
      return 0;
    }

    const seen = new Map<string, JobReport>();
    stdout.write(ENTER);
    try {
      await follow(input, runtime, (reports) => {
        for (const report of reports) seen.set(report.job.id, report);
        const rows = [
          ...frame([...seen.values()]).slice(0, Math.max(1, stdout.rows - 2)),
          "Ctrl-C leaves; jobs go on.",
        ];
        stdout.write(`${HOME}${rows.map((row) => `${ERASE_LINE}${row}\n`).join("")}${ERASE_BELOW}`);
      });
    } finally {
      stdout.write(LEAVE);
    }
    console.log(frame([...seen.values()]).join("\n"));
    return 0;
  },
};

/** Unfinished jobs come first, so that a small window cuts off only what is over. */
function frame(reports: readonly JobReport[]): string[] {
  if (reports.length === 0) return ["No job is under way."];
  const counts: Record<string, number> = {};
  for (const { job } of reports) counts[job.state] = (counts[job.state] ?? 0) + 1;
  const ordered = reports.toSorted(
    ({ job: a }, { job: b }) => Number(isSettled(a)) - Number(isSettled(b)) || b.createdAt - a.createdAt,
  );
  return [formatCounts(counts), "", ...progressTable(ordered, Date.now()), ""];
}
