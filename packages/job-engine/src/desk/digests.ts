// A group's report is put together from a digest of each block of its members. Digests are remembered, so a report
// reads and works through only the blocks that have changed since the last one.

import {
  type Cost,
  type Counts,
  goesOn,
  isPlanned,
  isSettled,
  isUnsent,
  type Job,
  type JobReport,
  Recent,
  type RowResult,
  type StepReport,
  totalCost,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { type FileSet, fileSetOf, type Presence, storeLacking } from "../files/presence.ts";
import { countRows, currentMembers, inItsGroup } from "../job/group.ts";
import { samplesOf } from "../job/samples.ts";
import { stepReportsOf } from "../job/step-reports.ts";
import type { Block } from "../ledger/ledger.ts";
import { workflowOf } from "../workspace.ts";
import { reportWithLinks } from "./report-purchase.ts";

/** A member takes about 3 kB. A block of a table keeps only a few. */
const MEMBERS_REMEMBERED = 3_000;

export interface Digest {
  cost: Cost | undefined;
  /** As the ledger has them. */
  samples: Job[];
  /** The members that have been sent or invoiced, and have not settled. */
  underWay: Job[];
  deletedFiles: number;
  /** Set if the workflow has results for rows. */
  counts?: Counts;
  /** These three are those of `JobReport`. */
  members?: JobReport[];
  rows?: RowResult[];
  steps?: StepReport[];
}

interface Remembered {
  digest: Digest;
  /** All that it was made from, beside its files. */
  version: string;
  files: FileSet;
  missing: string;
}

/** By engine. */
const memories = new WeakMap<Dependencies["ledger"], Recent<Remembered>>();

/** In the order of the blocks. Without `presence`, they may list files that have since been deleted. */
export async function digestsOf(group: Job, deps: Dependencies, presence?: Presence): Promise<Digest[]> {
  const memory = memories.get(deps.ledger) ?? new Recent<Remembered>(MEMBERS_REMEMBERED);
  memories.set(deps.ledger, memory);
  const missingIn = async (files: FileSet): Promise<string[]> => (await presence?.missing(files)) ?? [];
  const { round, allowance, cancel } = group;
  const context = [round, allowance?.firstRound, goesOn(group), cancel, deps.links.epoch].join();

  const digests: Digest[] = [];
  for (const block of await blocksOf(group, deps)) {
    const [key, version] = [`${group.id} ${block.number}`, `${block.revision} ${context}`];
    let known = memory.get(key);
    if (known?.version !== version || (presence && (await missingIn(known.files)).join() !== known.missing)) {
      const members = await deps.ledger.members(group.id, block.number);
      const files = fileSetOf(members.flatMap((member) => member.files));
      const missing = await missingIn(files);
      known = {
        digest: await digestOf(group, members, missing, deps),
        version,
        files,
        missing: missing.join(),
      };
    }
    const { digest } = known;
    memory.set(key, known, 1 + (digest.members ?? digest.samples).length);
    digests.push(digest);
  }
  return digests;
}

/** A group whose rows may move between positions is one block. */
async function blocksOf(
  group: Job,
  deps: Dependencies,
): Promise<(Partial<Block> & Pick<Block, "revision">)[]> {
  const blocks = await deps.ledger.blocks(group.id);
  if (blocks.length > 0 && workflowOf(group, deps)?.keepsPositions?.(group)) return blocks;
  return [{ revision: sumBy(blocks, ({ revision }) => revision) }];
}

async function digestOf(
  group: Job,
  stored: readonly Job[],
  missing: string[],
  deps: Dependencies,
): Promise<Digest> {
  const workflow = workflowOf(group, deps);
  const everyMember = stored.map((member) => inItsGroup(member, group));
  const current = workflow?.results
    ? everyMember
    : currentMembers(everyMember.map((job) => ({ job })))
        .map(({ job }) => job)
        // Each round carries on the rows that the one before withheld.
        .filter(({ withheld, round }) => !withheld || round === group.round);
  const store = storeLacking(missing);
  const members = await Promise.all(current.map((job) => reportWithLinks(job, deps, store)));
  const common = {
    cost: totalCost(everyMember),
    samples: samplesOf(stored),
    underWay: stored.filter(isUnderWay),
    deletedFiles: 0,
  };

  const rows = workflow?.results?.(group, members);
  if (!rows) return { ...common, members };
  const counts = countRows(rows);
  if (workflow?.stepsOf)
    return {
      ...common,
      counts,
      steps: stepReportsOf(rows),
      deletedFiles: sumBy(rows, (row) => row.deletedFiles),
    };
  const byId = new Map(members.map((member) => [member.job.id, member]));
  return { ...common, counts, rows, members: rows.map((row) => reportRow(row, byId.get(row.job.id))) };
}

function isUnderWay(job: Job): boolean {
  return job.state === "awaiting_payment" || !(isSettled(job) || isUnsent(job) || isPlanned(job));
}

/** A row in the shape of a member, since one purchase may hold many rows that ended differently. */
function reportRow(
  { job, state, error, files, deletedFiles, cost }: RowResult,
  member: JobReport | undefined,
): JobReport {
  const shown = state === "pending" || job.state === "expired" ? job.state : state;
  return { ...member, job: { ...job, state: shown, error }, files, deletedFiles, cost };
}
