import {
  isSettled,
  type Job,
  type JobReport,
  type Lookup,
  type Provider,
  type UserFiles,
} from "@longhaul/contracts";
import { isJobId } from "../job/new-job.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import type { DeskContext } from "./caller.ts";
import { adopt, lookElsewhere } from "./elsewhere.ts";
import { report } from "./report.ts";
import { storedRequest } from "./stored-request.ts";
import { refresh, reread, waitFor } from "./watch.ts";

export interface CheckOptions {
  /** How long to wait for the jobs to settle. A wait also adopts work made elsewhere, and so saves it. */
  waitSeconds?: number;
  until?: "all" | "any";
  /** Who to ask about ids that the ledger does not have. Default: every provider of this process. */
  providers?: readonly Provider[];
  /** Passed to each provider's `recognise`. */
  hint?: string;
  /** Adopts work made elsewhere even without a wait. */
  adopt?: boolean;
  /** Contacts no provider. For a caller that polls often, since the runner keeps the ledger fresh. */
  ledgerOnly?: boolean;
  /** Adds each job's whole request to its report. */
  includeRequest?: boolean;
}

/** Answers for each distinct id, in the order asked. One bad id never fails the rest. */
export async function check(
  ids: readonly string[],
  options: CheckOptions,
  files: UserFiles,
  context: DeskContext,
): Promise<Lookup[]> {
  const { deps, caller } = context;
  const { waitSeconds = 0, until = "all", providers = deps.providers, hint, ledgerOnly } = options;
  const asked = [...new Set(ids.map((id) => id.trim()))];
  const known = new Map<string, Job>();
  for (const job of await deps.ledger.get(caller.owner, asked.filter(isPlausible))) {
    if (job.kind !== "expense") known.set(job.id, job).set(job.handle?.id ?? job.id, job);
  }

  // A team shares its provider accounts, where a provider's id could be a colleague's job.
  const looksElsewhere = caller.owner === LOCAL_OWNER && !ledgerOnly;
  const foreign = looksElsewhere ? asked.filter((id) => !known.has(id) && !isJobId(id)) : [];
  const { seen, unchecked } = await lookElsewhere(foreign.filter(isPlausible), providers, hint, context);
  if (seen.size > 0 && (waitSeconds > 0 || options.adopt)) {
    const folder = await files.writableFolder();
    for (const [id, job] of seen) known.set(id, await adopt(job, folder, context));
  }

  const jobs = [...new Map([...known.values()].map((job) => [job.id, job])).values()];
  const startedAt = performance.now();
  if (!ledgerOnly) await refresh(jobs, context);
  const secondsLeft = waitSeconds - (performance.now() - startedAt) / 1_000;
  if (waitSeconds > 0) await waitFor(jobs, { seconds: secondsLeft, until }, context);

  const mayHaveChanged = (waitSeconds > 0 || !ledgerOnly) && !jobs.every(isSettled);
  const latest = new Map((mayHaveChanged ? await reread(jobs, context) : jobs).map((job) => [job.id, job]));
  return Promise.all(
    asked.map(async (id): Promise<Lookup> => {
      const job = latest.get(known.get(id)?.id ?? "");
      if (job) {
        const request = options.includeRequest ? await storedRequest(job, deps) : undefined;
        return { asked: id, report: { ...(await report(job, context)), request } };
      }
      const remote = seen.get(id);
      return remote
        ? { asked: id, report: reportElsewhere(id, remote) }
        : { asked: id, unchecked: unchecked.get(id) };
    }),
  );
}

/** Filters out strings that cannot be ids, before they reach a database or a provider. */
function isPlausible(id: string): boolean {
  return /^[\x21-\x7e]{1,512}$/.test(id) && !/^\.+$/.test(id);
}

function reportElsewhere(id: string, job: Job): JobReport {
  const state = job.state === "collecting" ? "succeeded" : job.state;
  return { job: { ...job, id, state }, files: [], deletedFiles: 0, cost: undefined, elsewhere: true };
}
