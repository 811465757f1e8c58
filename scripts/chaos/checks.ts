import { sha256 } from "@longhaul/fakes";
import { answerFor } from "@longhaul/fakes/gemini";
import { isSettled, type Job } from "@longhaul/job-engine";
import { type Order, tagIn } from "./orders.ts";
import { CAP_USD } from "./plan.ts";
import type { Purchase } from "./providers.ts";
import { hashOf } from "./stage.ts";

/** What a run leaves behind. */
export interface Evidence {
  orders: Order[];
  purchases: Purchase[];
  jobs: Job[];
  /** Ids that clients were given. */
  promised: string[];
  unanswered: string[];
  /** The hash of every file among the results, by path. */
  files: Map<string, string>;
  /** The invoices that each job was seen to ask for. */
  invoices: Map<string, Set<string>>;
  peakUsd: number;
  capRefusals: number;
  secrets: string[];
  texts: Record<"a log" | "a result" | "the ledger", string[]>;
  damage: string[];
  crashes: string[];
}

type Check = (evidence: Evidence, index: Index) => Iterable<string>;

interface Index {
  purchasesByTag: Map<string | undefined, Purchase[]>;
  jobsByTag: Map<string | undefined, Job[]>;
}

const CHECKS: Record<string, Check> = {
  *"No request is charged twice"({ invoices }, { purchasesByTag }) {
    for (const [tag, purchases] of purchasesByTag) {
      const standing = purchases.filter(({ undone }) => !undone).length;
      if (standing > 1) yield `${tag} was charged ${standing} times`;
    }
    for (const [id, asked] of invoices) if (asked.size > 1) yield `${id} asked for ${asked.size} invoices`;
  },

  *"Every charge has a job that is saved, or says why not"({ purchases }, { jobsByTag }) {
    for (const { id, prompt, undone } of purchases) {
      const jobs = jobsByTag.get(tagIn(prompt)) ?? [];
      const job =
        jobs.find(({ handle }) => handle?.id === id) ?? jobs.find((each) => !each.handle && each.billed);
      if (!job) yield `${tagIn(prompt)} was charged as ${id}, which no job accounts for`;
      else if (!job.billed && !undone) yield `${describe(job)} was charged, and does not count as spent`;
      else if (job.state !== "succeeded" && !job.error) yield `${describe(job)} gives no reason`;
      else if (job.handle && job.state !== "succeeded" && !undone)
        yield `${describe(job)} could have been saved`;
    }
  },

  *"Every job is kept, comes to rest and follows its own task"(evidence, { purchasesByTag }) {
    const { jobs, promised, unanswered } = evidence;
    const ids = new Set(jobs.map(({ id }) => id));
    yield* unanswered;
    for (const id of promised)
      if (!ids.has(id)) yield `${id} was given to a client, and is not in the ledger`;
    for (const job of jobs) {
      if (!isSettled(job)) yield `${describe(job)} never settled`;
      if (job.handle && !purchasesByTag.get(tagOf(job))?.some(({ id }) => id === job.handle?.id))
        yield `${describe(job)} follows ${job.handle.id}, which is another request's`;
    }
  },

  *"Every saved file is byte-exact"({ jobs, files, orders }, { purchasesByTag }) {
    const expectedOf = (job: Job): string[] => {
      if (job.kind === "purchase") {
        const bought = purchasesByTag.get(tagOf(job))?.findLast(({ undone }) => !undone);
        return bought?.results.map(sha256) ?? ["a charge"];
      }
      const sheet = orders.find((order) => order.sheet?.name === job.label)?.sheet;
      return sheet ? [hashOf(answeredSheet(sheet.prompts))] : [];
    };
    for (const job of jobs.filter(({ state }) => state === "succeeded")) {
      const expected = expectedOf(job);
      const found = job.files.map(({ path }) => files.get(path));
      for (const [at, { path, role }] of job.files.entries()) {
        const isOurs = expected.length === 0 || role === "output";
        if (!found[at]) yield `${path} is missing`;
        else if (!isOurs && !expected.includes(found[at])) yield `${path} differs from what was made`;
      }
      if (job.files.length < expected.length) yield `${describe(job)} lacks a file`;
    }
  },

  *"Nothing is saved twice, or left half-written"({ jobs, files, texts }) {
    const named = new Set(jobs.flatMap((job) => job.files.map(({ path }) => path)));
    for (const path of files.keys())
      if (!named.has(path) && !isBeyondTidying(path, texts["a log"])) yield `${path} belongs to no job`;
  },

  *"Reserved estimates never pass the cap"({ peakUsd, capRefusals }) {
    if (peakUsd > CAP_USD) yield `$${peakUsd} were reserved under a cap of $${CAP_USD}`;
    if (capRefusals === 0) yield "No order was refused over the cap";
  },

  *"No key is in any log, result or ledger"({ secrets, texts }) {
    for (const [place, written] of Object.entries(texts))
      for (const secret of secrets)
        if (written.some((text) => text.includes(secret))) yield `${secret} is in ${place}`;
  },

  "The database is sound": ({ damage }) => damage,
  "No server crashes by itself": ({ crashes }) => crashes,
};

/** For each check, what is wrong. */
export function check(evidence: Evidence): Record<string, string[]> {
  const index = {
    purchasesByTag: groupBy(evidence.purchases, ({ prompt }) => tagIn(prompt)),
    jobsByTag: groupBy(
      evidence.jobs.filter(({ kind }) => kind === "purchase"),
      tagOf,
    ),
  };
  return Object.fromEntries(Object.entries(CHECKS).map(([name, run]) => [name, [...run(evidence, index)]]));
}

/** A folder's last probe, or a file begun under a lease that had already been taken over, by a process that then died. */
function isBeyondTidying(path: string, logs: readonly string[]): boolean {
  const [, job, lease] = /\.(lh_\w+)-(\w+)\.part$/.exec(path) ?? [];
  const takeOver = `Took over job="${job}" lease="${lease}"`;
  return path.endsWith(".longhaul-probe.part") || logs.some((log) => log.includes(takeOver));
}

function tagOf({ label, request }: Job): string | undefined {
  return tagIn(`${label} ${JSON.stringify(request)}`);
}

function describe(job: Job): string {
  const why = job.error ?? job.setback;
  return `${job.id} (${tagOf(job)}, ${job.route.provider} ${job.kind}, ${job.state}${why ? `: ${why}` : ""})`;
}

function answeredSheet(prompts: readonly string[]): string {
  return ["prompt,answer,error", ...prompts.map((prompt) => `${prompt},${answerFor(prompt)},`), ""].join(
    "\n",
  );
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
