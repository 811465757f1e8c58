import type { JobReport } from "@longhaul/contracts";
import { listJobLines } from "./job-lines.ts";
import { countFiles, type JobView, viewJobInFull } from "./job-view.ts";
import { viewMatches } from "./many-jobs.ts";
import { type StepsView, viewSteps } from "./steps.ts";
import { printable, table } from "./table.ts";
import { excerpt, formatCost, formatCounts } from "./words.ts";

const BAR_CELLS = 12;
const SWEEP_CELLS = 3;
const SWEEP_STEP_MS = 500;
const LABEL_CHARACTERS = 40;
const REMARK_CHARACTERS = 700;

/** The ledger for a person: a row for each job, with its error or note beneath it. */
export function jobTable(reports: readonly JobReport[], now: number): string[] {
  const heading = ["ID", "SERVER", "STATE", "AGE", "COST", "FILES", "MODEL", "JOB"];
  return tabulate(heading, reports, now, (view, report) => [
    view.id,
    report.job.server,
    view.progress ? `${view.state} ${Math.floor(view.progress)}%` : view.state,
    view.age ?? "",
    view.cost ? formatCost(view.cost) : "-",
    String(countFiles(report)),
    excerpt(view.model ?? "-", LABEL_CHARACTERS),
  ]);
}

/** A frame of the live view. */
export function progressTable(reports: readonly JobReport[], now: number): string[] {
  return tabulate(["ID", "STATE", "PROGRESS", "AGE", "JOB"], reports, now, (view) => [
    view.id,
    view.state,
    progressBar(view, now),
    view.age ?? "",
  ]);
}

/** A bar for each step of a table, which fills as its cells end. */
export function stepBars({ steps = {} }: StepsView): string[] {
  return table(
    Object.entries(steps).map(([name, counts]) => {
      const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
      return [name, filledBar((100 * (total - (counts.pending ?? 0))) / total), formatCounts(counts)];
    }),
  );
}

/** One line of a log: where a job has got to. */
export function jobLogLine(report: JobReport, now: number): string {
  const { id, state, label, files, error, note } = viewJobInFull(report, now);
  const parts = [id, report.job.server, state, JSON.stringify(label), files[0], error, note];
  return printable(parts.filter(Boolean).join(" "));
}

function tabulate(
  heading: string[],
  reports: readonly JobReport[],
  now: number,
  cellsOf: (view: JobView, report: JobReport) => string[],
): string[] {
  const jobs = reports.map((report) => ({ report, view: viewJobInFull(report, now) }));
  const [top = "", ...rows] = table([
    heading,
    ...jobs.map(({ report, view }) => [
      ...cellsOf(view, report),
      excerpt(view.label ?? "", LABEL_CHARACTERS),
    ]),
  ]);
  const remarks = jobs.map(({ view: { error, note }, report }) =>
    [
      shortfallOf(report),
      error,
      note,
      ...(error ? report.job.notices : []),
      ...listJobLines(viewMatches(report, now) ?? []).map((line) => `Found in: ${line}`),
    ].flatMap((remark) => (remark ? `  ${printable(remark)}` : [])),
  );
  return [top, ...rows.flatMap((row, index) => [row, ...(remarks[index] ?? [])])];
}

/** A group's counts, where some of it has not come through, with the first reason. */
function shortfallOf({ job, counts, members = [], steps = [] }: JobReport): string | undefined {
  if (!counts || counts.succeeded + counts.pending === counts.total) return undefined;
  const reason = job.error
    ? ""
    : (members.find((member) => member.job.error)?.job.error ?? viewSteps(steps).failures?.[0]?.error ?? "");
  return excerpt(`${formatCounts({ ...counts })}. ${reason}`.trim(), REMARK_CHARACTERS);
}

/** Most providers report no percentage, so their bar sweeps and shows no number. */
function progressBar({ state, progress }: JobView, now: number): string {
  const percent = state === "succeeded" ? 100 : progress;
  if (percent !== undefined) return filledBar(percent);
  if (state !== "running" && state !== "collecting") return "░".repeat(BAR_CELLS);
  const start = Math.floor(now / SWEEP_STEP_MS) % (BAR_CELLS - SWEEP_CELLS + 1);
  return `${"░".repeat(start)}${"▒".repeat(SWEEP_CELLS)}`.padEnd(BAR_CELLS, "░");
}

function filledBar(percent: number): string {
  const filled = Math.floor((BAR_CELLS * Math.min(100, Math.max(0, percent))) / 100);
  return `${"█".repeat(filled).padEnd(BAR_CELLS, "░")} ${String(Math.floor(percent)).padStart(3)}%`;
}
