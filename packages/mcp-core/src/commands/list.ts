import { isSettled, JOB_STATES, type JobReport } from "@longhaul/contracts";
import {
  countFiles,
  describeRunner,
  filesOf,
  jobTable,
  lines,
  plural,
  viewJobInFull,
  viewMatches,
} from "@longhaul/formatters";
import { listRunners } from "@longhaul/job-engine";
import { z } from "zod";
import { HISTORY } from "../jobs/arguments.ts";
import { historyFilter } from "../jobs/overview.ts";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";
import { HISTORY_FLAGS, HISTORY_USAGE, OWNER_USAGE, ownerIn, readFlags, TEXT_FLAG } from "./flags.ts";
import { printJson } from "./json.ts";

/** `serverNamed` turns the value of `--server` into a server's full name, or throws. */
export function listCommand(serverNamed: (typed: string | undefined) => string | undefined): Command {
  return {
    name: "list",
    usage: `[--state <state>] [--server <name>] [--hours <n>] [--text <words>] ${HISTORY_USAGE} ${OWNER_USAGE} [--limit 50] [--json]`,
    summary: "Show the jobs of every server, newest first, and the background runners",
    options: {
      state: TEXT_FLAG,
      server: TEXT_FLAG,
      hours: TEXT_FLAG,
      text: TEXT_FLAG,
      ...HISTORY_FLAGS,
      owner: TEXT_FLAG,
      limit: TEXT_FLAG,
      json: { type: "boolean" },
    },
    run: async ({ values, stopped }, runtime) => {
      const { state, server, hours, text, limit, ...history } = readFlags(
        {
          ...HISTORY,
          state: z.string().toLowerCase().pipe(z.enum(JOB_STATES)).optional(),
          server: z.string().optional(),
          hours: z.coerce.number().min(0).max(100_000).optional(),
          text: z.string().optional(),
          limit: z.coerce.number().int().min(1).default(50),
        },
        values,
      );
      const { reports, total } = await operatorDesk(runtime, stopped, ownerIn(values)).list({
        ...historyFilter(history, hours),
        text,
        limit,
        states: state && [state],
        server: serverNamed(server),
      });
      const runners = listRunners(runtime.settings.home);
      if (values.json) {
        const background = runners.map(({ server, version, pid, log }) => ({ server, version, pid, log }));
        printJson({ total, items: reports.map(inFull), background });
        return 0;
      }
      // A terminal seldom has the keys, and needs none for work that its own server's runner is following.
      const shown = reports.map((report) =>
        report.lacks?.reason === "settings" && runners.some((runner) => runner.server === report.job.server)
          ? { ...report, lacks: undefined }
          : report,
      );
      const isUnattended = runners.length === 0 && reports.some(({ job }) => !isSettled(job));
      console.log(
        lines(
          total === 0 ? "No jobs." : jobTable(shown, Date.now()),
          total > reports.length && `${reports.length} of ${plural(total, "job")}; --limit shows more.`,
          runners.map((runner) => `In the background: ${describeRunner(runner, Date.now())}`),
          isUnattended &&
            "No background runner is at work. Unfinished jobs go on when a server starts, or while a worker runs.",
        ),
      );
      return 0;
    },
  };
}

/** JSON output has no size limit, so it lists every file that the report has. */
function inFull(report: JobReport): object {
  const { server, createdAt, notices } = report.job;
  return {
    ...viewJobInFull(report, Date.now()),
    files: filesOf(report),
    more_files: countFiles(report) - filesOf(report).length || undefined,
    server,
    notices,
    matches: viewMatches(report, Date.now()),
    created_at: new Date(createdAt).toISOString(),
  };
}
