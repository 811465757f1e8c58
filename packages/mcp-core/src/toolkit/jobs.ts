import { jobsResultSchema, type Reply } from "@longhaul/formatters";
import type { CheckOptions, Desk, JobFilter } from "@longhaul/job-engine";
import { z } from "zod";
import { ARGUMENT } from "../jobs/arguments.ts";
import type { JobAnswer } from "../jobs/start.ts";
import { cancelJob, checkJob, listJobs } from "../jobs/status.ts";
import { defineTool, EFFECTS, type Tool, type ToolContext } from "../tools/tool.ts";

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** What a server says about one of its tools. */
export type Wording = Pick<Tool, "name" | "title" | "description" | "toolset">;

/** How one server names a job and shows it. Its status, cancel and retry tools are made from this. */
export interface JobStyle {
  /** The argument that holds a job's id. */
  id: { name: string; schema: z.ZodString };
  casing: keyof typeof NAMES;
  output: z.ZodObject;
  /** Adds the server's own fields to the common reply. */
  present(
    answer: JobAnswer,
    action: "status" | "cancel" | "retry",
    context: ToolContext,
  ): Reply<object> | Promise<Reply<object>>;
  /** Maps an id to the job to act on, for a server where a member's id stands for its group. */
  resolve?(id: string, desk: Desk): Promise<string>;
  lookup?: Pick<CheckOptions, "providers">;
}

export const NAMES = {
  snake: {
    wait: "wait_seconds",
    request: "include_request",
    unknown: "include_unknown",
    ceiling: "max_cost_usd",
    dryRun: "dry_run",
    retried: "retried_count",
  },
  camel: {
    wait: "waitSeconds",
    request: "includeRequest",
    unknown: "includeUnknown",
    ceiling: "maxCostUsd",
    dryRun: "dryRun",
    retried: "retriedCount",
  },
};

export async function idIn(
  args: Record<string, unknown>,
  { id, resolve }: JobStyle,
  desk: Desk,
): Promise<string> {
  const given = id.schema.parse(args[id.name]);
  return resolve ? resolve(given, desk) : given;
}

/** `more` adds other ways to ask for a wait. */
export function statusTool<Shape extends z.ZodRawShape>(
  style: JobStyle,
  wording: Wording,
  more?: { input: Shape; waitSeconds(args: Arguments<Shape>): number },
): Tool {
  const { wait, request } = NAMES[style.casing];
  return {
    ...wording,
    input: {
      [style.id.name]: style.id.schema,
      [wait]: ARGUMENT.waitSeconds,
      ...more?.input,
      [request]: ARGUMENT.includeRequest,
      cursor: ARGUMENT.cursor,
    },
    output: style.output,
    annotations: EFFECTS.readsRemotely,
    async handler(args, context) {
      const waitSeconds =
        ARGUMENT.waitSeconds.parse(args[wait]) ?? more?.waitSeconds(z.object(more.input).parse(args));
      const options = {
        ...style.lookup,
        waitSeconds,
        cursor: ARGUMENT.cursor.parse(args.cursor),
        includeRequest: ARGUMENT.includeRequest.parse(args[request]),
      };
      const answer = await checkJob(await idIn(args, style, context.desk), options, context);
      return shown(await style.present(answer, "status", context));
    },
  };
}

export function cancelTool(style: JobStyle, wording: Wording): Tool {
  return {
    ...wording,
    input: { [style.id.name]: style.id.schema },
    output: style.output,
    annotations: EFFECTS.destroys,
    async handler(args, context) {
      const answer = await cancelJob(await idIn(args, style, context.desk), { ...style.lookup }, context);
      return shown(await style.present(answer, "cancel", context));
    },
  };
}

/** `filter` picks the jobs, from the arguments in `input` where the server adds some. */
export function listTool<Shape extends z.ZodRawShape>(
  wording: Wording,
  filter: (
    args: Arguments<Shape>,
  ) => Pick<JobFilter, "server" | "project" | "createdAfter" | "createdBefore">,
  input?: Shape,
): Tool {
  const common = {
    state: ARGUMENT.state,
    text: ARGUMENT.text,
    limit: ARGUMENT.limit,
    cursor: ARGUMENT.cursor,
  };
  return defineTool({
    ...wording,
    input: { ...common, ...input },
    output: jobsResultSchema,
    annotations: EFFECTS.readsLocally,
    handler(args, context) {
      const { state, ...page } = z.object(common).parse(args);
      return listJobs({ ...page, ...filter(args as Arguments<Shape>), states: state && [state] }, context);
    },
  });
}

/** Keeps only the reply, since `present` may return the whole answer with its internal report. */
function shown({ text, data }: Reply<object>): Reply<Record<string, unknown>> {
  return { text, data: { ...data } };
}
