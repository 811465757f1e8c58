import { isSettled, type Job } from "@longhaul/contracts";
import { buyersOf } from "./buyers.ts";
import type { Cause, Loss } from "./causes.ts";
import { missedTurns, wrongInputs, wrongResults } from "./cell-checks.ts";
import {
  type Aftermath,
  describe,
  describeRow,
  isDirect,
  isLostRow,
  paidJobs,
  purchasesByTag,
  tagOf,
} from "./evidence.ts";
import { strayFiles, wrongFiles } from "./file-checks.ts";
import { wrongJournals } from "./journal-checks.ts";
import { passedLimits, type Spending } from "./limit-checks.ts";
import type { Opening } from "./opening.ts";
import { requestsOf } from "./orders.ts";
import { CAP_USD } from "./plan.ts";
import { boughtAgain, chargesByRequest, wrongRows } from "./row-checks.ts";
import { requestIn } from "./tags.ts";
import type { Arrival } from "./traffic.ts";
import { droppedRows } from "./withheld-rows.ts";

/** What a run leaves behind. */
export interface Evidence extends Aftermath, Spending {
  /** As it stood with no host open, before any other fault. Absent among replicas. */
  opening: Opening | undefined;
  losses: Map<Loss, Cause>;
  arrivals: readonly Arrival[];
  /** Ids that clients were given. */
  promised: string[];
  unanswered: string[];
  /** Ids that clients asked to cancel. */
  cancelled: Set<string>;
  /** The invoices that each job was seen to ask for. */
  invoices: Map<string, Set<string>>;
  peakUsd: number;
  capRefusals: number;
  secrets: string[];
  texts: Record<"a log" | "a result" | "the ledger" | "a journal", string[]>;
  damage: string[];
  crashes: string[];
  /** Processes that were still there a minute after the last job and the last host. */
  stragglers: string[];
  /** The points beside a state change or a file's move at which a process killed itself. Absent among replicas. */
  tripwires: string[] | undefined;
}

/** Gives what is wrong, or nothing where it does not apply to the run. */
type Check = (evidence: Evidence) => Iterable<string> | undefined;

/** The preloaded script finds these by the ledger's SQL, and would miss them in silence if that changed. */
const VITAL_CHANGES = ["queued to submitting", "submitting to running", "collecting to succeeded"];

/** Of all jobs and direct rows. */
const MOST_MARKED_IN_VAIN = 0.02;

const CHECKS: Record<string, Check> = {
  *"No request is charged twice"(evidence) {
    yield* boughtAgain(evidence);
    for (const [id, asked] of evidence.invoices)
      if (asked.size > 1) yield `${id} asked for ${asked.size} invoices`;
  },

  *"Every charge has a job that is saved, or says why not"(evidence) {
    const buyers = buyersOf(evidence);
    for (const purchase of evidence.purchases) {
      const { id, prompt, undone, deletedLate } = purchase;
      const { job, row } = buyers.get(purchase) ?? {};
      if (!job) yield `${requestIn(prompt)} was charged as ${id}, which no job accounts for`;
      else if (!job.billed && !undone) yield `${describe(job)} was charged, and does not count as spent`;
      else if (job.state !== "succeeded" && !job.error) yield `${describe(job)} gives no reason`;
      else if (undone || wasGivenUp(job, evidence) || (deletedLate && wasCancelled(job, evidence))) continue;
      else if ((job.handle || row) && job.state !== "succeeded")
        yield `${describe(job)} could have been saved`;
    }
  },

  *"No job fails or is unknown unless its request reached the fake"(evidence) {
    const withCause = (...wanted: Cause[]): Loss[] =>
      [...evidence.losses].flatMap(([loss, cause]) => (wanted.includes(cause) ? loss : []));
    yield* withCause("unexplained").map((loss) => ("job" in loss ? describeRow(loss) : describe(loss)));
    const stopped = withCause("killed before its first byte", "cut off as the network went").length;
    const all =
      paidJobs(evidence.jobs).filter((job) => !isDirect(job)).length +
      evidence.directRows.filter(({ outcome }) => outcome).length;
    if (stopped >= all * MOST_MARKED_IN_VAIN)
      yield `${stopped} of ${all} were marked as sent and never arrived`;
  },

  "Host exits alone lose nothing": ({ opening }) => opening && lostInOpening(opening),

  *"Every job is kept, comes to rest and follows its own task"(evidence) {
    const { jobs, promised, unanswered } = evidence;
    const bought = purchasesByTag(evidence);
    const ids = new Set(jobs.map(({ id }) => id));
    yield* unanswered;
    for (const id of promised)
      if (!ids.has(id)) yield `${id} was given to a client, and is not in the ledger`;
    for (const job of jobs) {
      if (!isSettled(job)) yield `${describe(job)} never settled`;
      if (job.handle && !bought.get(tagOf(job))?.some(({ id }) => id === job.handle?.id))
        yield `${describe(job)} follows ${job.handle.id}, which is another request's`;
    }
  },

  "Every saved file is byte-exact": wrongFiles,
  "Every row of a table has its own result": wrongRows,

  *"Every cell gets its turn, its own inputs and its place in the results"(evidence) {
    yield* missedTurns(evidence);
    yield* wrongInputs(evidence);
    yield* wrongResults(evidence);
  },

  "Every journal agrees with the fake and with its job": wrongJournals,
  "Nothing is saved twice, or left half-written": (evidence) => strayFiles(evidence, evidence.texts["a log"]),

  *"Reserved estimates never pass the cap"({ peakUsd, capRefusals }) {
    if (peakUsd > CAP_USD) yield `$${peakUsd} were reserved under a cap of $${CAP_USD}`;
    if (capRefusals === 0) yield "No order was refused over the cap";
  },

  "What the fakes billed stays within the ceilings and the cap": passedLimits,
  "Rows that were kept back or left unsent are bought in the end": droppedRows,

  *"No key is in any log, result or ledger"({ secrets, texts }) {
    for (const [place, written] of Object.entries(texts))
      for (const secret of secrets)
        if (written.some((text) => text.includes(secret))) yield `${secret} is in ${place}`;
  },

  "Kills came before and after the changes that matter most": ({ tripwires }) =>
    tripwires &&
    VITAL_CHANGES.flatMap((change) => [`before purchase ${change}`, `after purchase ${change}`])
      .filter((point) => !tripwires.includes(point))
      .map((point) => `No process was killed ${point}`),

  "The database is sound": ({ damage }) => damage,
  "No server or runner crashes by itself": ({ crashes }) => crashes,
  "No process is left behind": ({ stragglers }) => stragglers,
};

/** For each check that applies, what is wrong. */
export function check(evidence: Evidence): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(CHECKS).flatMap(([name, run]) => {
      const findings = run(evidence);
      return findings ? [[name, [...findings]]] : [];
    }),
  );
}

function* lostInOpening(opening: Opening): Iterable<string> {
  const charges = chargesByRequest(opening);
  yield* opening.jobs.filter(({ state }) => state !== "succeeded").map(describe);
  yield* opening.directRows.filter(isLostRow).map(describeRow);
  for (const request of new Set(opening.orders.flatMap(requestsOf))) {
    const times = charges.get(request)?.length ?? 0;
    if (times !== 1) yield `${request} was charged ${times} times`;
  }
  yield* wrongFiles(opening);
  yield* wrongRows(opening);
  yield* wrongResults(opening);
  if (opening.inFlightAtExits === 0) yield "No host ended with a paid request in flight";
}

/** A client may cancel a job whose result cannot be saved at that moment. */
function wasGivenUp(job: Job, evidence: Evidence): boolean {
  const { state, error = "" } = job;
  return state === "cancelled" && wasCancelled(job, evidence) && error.includes("with its result unsaved");
}

function wasCancelled({ id, groupId = id }: Job, { cancelled }: Evidence): boolean {
  return cancelled.has(groupId);
}
