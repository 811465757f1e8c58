import { endsWait, JOB_STATES, type JobReport } from "@longhaul/contracts";
import { formatCounts, viewJob } from "@longhaul/formatters";
import { type Desk, isWaitOver, type Wait } from "@longhaul/job-engine";
import { type CallToolResult, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { z } from "zod";
import { reportsOn } from "../resources/saved-files.ts";
import type { Runtime } from "../server-definition.ts";
import { callTool, type Invocation } from "../tools/call.ts";

/** A tool call that is made again, for its result, once its wait is over. */
export type DeferredCall = { tool: string; args: Record<string, unknown>; wait: Wait };

export type FinalOutcome =
  | { status: "completed"; result: CallToolResult }
  | { status: "failed"; error: { code: number; message: string } }
  | { status: "cancelled" };

export type Outcome = FinalOutcome | { status: "working"; statusMessage: string };

/** The current status of a deferred call. It reads only the ledger until the wait is over, and then calls the tool. */
export async function outcomeOf(
  { tool: name, args, wait }: DeferredCall,
  desk: Desk,
  invocation: Invocation,
  runtime: Runtime,
): Promise<Outcome> {
  const reports = await reportsOn(wait.ids, desk);
  const working = { status: "working", statusMessage: summarise(reports) } as const;
  if (!isWaitOver(wait, reports.filter(({ job }) => !endsWait(job)).length)) return working;

  const tool = runtime.server.tools.find((candidate) => candidate.name === name);
  if (!tool) return failed(`This version of ${runtime.server.name} has no tool ${name}`);
  const further: Wait[] = [];
  const result = await callTool(runtime, tool, args, {
    ...invocation,
    takesLinks: true,
    deferWait: (next) => further.push(next),
  });
  if (further.length > 0) return working;

  // The SDK validates an ordinary result against the output schema, but not the result of a task.
  const mismatch = result.isError ? undefined : tool.output.safeParse(result.structuredContent).error;
  return mismatch
    ? failed(`The result of ${name} does not fit its output schema: ${z.prettifyError(mismatch)}`)
    : { status: "completed", result };
}

function failed(message: string): FinalOutcome {
  return { status: "failed", error: { code: ProtocolErrorCode.InternalError, message } };
}

function summarise(reports: readonly JobReport[]): string {
  const views = reports.map((report) => viewJob(report, Date.now()));
  const counts = Object.fromEntries(
    JOB_STATES.map((state) => [state, views.filter((view) => view.state === state).length]),
  );
  const progress = views.length === 1 ? views[0]?.progress : undefined;
  const note = views.find((view) => view.note)?.note;
  return [formatCounts(counts), progress && `${Math.floor(progress)}%`, note].filter(Boolean).join(" · ");
}
