// What a program is told of a table.

import {
  type Cost,
  endsWait,
  type Job,
  type JobReport,
  type RowState,
  type StepPlan,
  type Submission,
} from "@longhaul/contracts";
import { type JobView, viewJobInFull } from "@longhaul/formatters";
import { uniq } from "es-toolkit";
import { cellResults, cellUsd } from "../table/results.ts";

const FREE: Cost = { usd: 0, basis: "reported" };

export interface TableQuote {
  cost: Cost;
  /** The most that it can cost, where that is known and is above `cost`. */
  worstUsd?: number;
  steps: StepPlan[];
  notices: string[];
  /** Why `run` would refuse it, with the remedy. */
  objection?: string;
  /** The id of the same table, which `run` would return without buying it again. */
  repeats?: string;
}

/** The `job` of the tools' replies, and what a program needs beside it. */
export interface TableStatus extends JobView {
  /** Waiting longer is no use: it has ended, is held, or needs a key that this process lacks. */
  done: boolean;
  /** A limit keeps the rest back, as `note` explains. */
  held: boolean;
  /** Why no background runner has the work, which therefore rests after `close`. */
  foreground?: string;
  notices: string[];
}

/** One step's result for one row. A join counts as the first row's. */
export interface Cell {
  row: number;
  key?: string;
  step: string;
  state: RowState;
  /** It failed only because a cell that it needs did. */
  blocked: boolean;
  /** A text step's answer, which is JSON if the step has a schema. */
  text?: string;
  files: string[];
  /** Absent where the price is unknown. */
  usd?: number;
  error?: string;
}

export function viewQuote({ outcome, job, rows, cost, worstUsd, objection }: Submission): TableQuote {
  if (outcome === "repeated") return { cost: FREE, steps: [], notices: [], repeats: job.id };
  const blocked = rows?.blocked
    ? [`${rows.blocked} of its cells failed or are in doubt in an earlier order. Only a retry buys them.`]
    : [];
  return {
    cost: rows?.toBuy === 0 ? FREE : (cost ?? { basis: "unknown" }),
    worstUsd,
    steps: rows?.steps ?? [],
    notices: uniq([...job.notices, ...blocked]),
    objection,
  };
}

export function viewStatus(report: JobReport): TableStatus {
  const { job, lacks, needsHost } = report;
  return {
    ...viewJobInFull(report, Date.now()),
    done: endsWait(job) || lacks !== undefined,
    held: job.hold !== undefined,
    foreground: needsHost,
    notices: uniq(job.notices),
  };
}

export function viewCells(group: Job, members: readonly JobReport[]): Cell[] {
  return [...cellResults(group, members).values()].map((result) => ({
    row: result.number,
    key: result.key,
    step: result.step ?? "",
    state: result.state,
    blocked: result.blocked ?? false,
    text: result.facts.answer,
    files: result.files.map(({ path }) => path),
    usd: cellUsd(result),
    error: result.error,
  }));
}
