import {
  type Amounts,
  DAY_MS,
  fromMicros,
  type Grouping,
  type Job,
  type JobReport,
  localDate,
  type RowResult,
  type Spending,
  type SpendingGroup,
  toMicros,
} from "@longhaul/contracts";
import { groupBy, sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { inItsGroup } from "../job/group.ts";
import { fold, wordsOf } from "../job/words.ts";
import { DAY_PART_MS } from "../ledger/history.ts";
import { BUDGET_RECORD, type JobFilter, type SpendingFilter, type Total } from "../ledger/ledger.ts";
import type { DeskContext } from "./caller.ts";
import { report } from "./report.ts";
import { reportWithLinks } from "./report-purchase.ts";

const MATCHES_SHOWN = 3;

export type SpendingQuery = Omit<SpendingFilter, "owner"> & { by?: Grouping };

export async function listJobs(
  filter: Omit<JobFilter, "owner">,
  context: DeskContext,
): Promise<{ reports: JobReport[]; total: number }> {
  const { deps, caller } = context;
  const { jobs, total } = await deps.ledger.list({ ...filter, owner: caller.owner });
  const reports = jobs.map(async (job) => {
    const whole = await report(job, context);
    const { text } = filter;
    return {
      ...whole,
      matches: text && job.kind === "group" ? await matchesIn(whole, text, deps) : undefined,
    };
  });
  return { reports: await Promise.all(reports), total };
}

async function matchesIn(
  { job: group, rows = [] }: JobReport,
  text: string,
  deps: Dependencies,
): Promise<JobReport[]> {
  const members = await deps.ledger.matchingMembers(group.id, text, MATCHES_SHOWN);
  const matches = members.flatMap((member) => {
    // A batch holds many rows, and is found by the words of any.
    const found = rows
      .filter(({ job }) => job.id === member.id)
      .map((row) => asPurchase(row, member))
      .filter((row) => wordsOf(row).includes(fold(text)));
    return found.length > 0 ? found : member;
  });
  return Promise.all(
    matches.slice(0, MATCHES_SHOWN).map((match) => reportWithLinks(inItsGroup(match, group), deps)),
  );
}

/** A member as it would be if it held this row alone. */
function asPurchase({ number, label, files }: RowResult, member: Job): Job {
  if (!member.rows) return member;
  const rows = member.rows.filter((row) => row.number === number);
  return { ...member, label, rows, files, request: undefined };
}

export async function totalSpending(
  { by, ...filter }: SpendingQuery,
  context: DeskContext,
): Promise<Spending> {
  const { deps, caller } = context;
  const { totalUsd, ownerUsd } = deps.settings.caps;
  const budget = (await deps.ledger.readRecord(BUDGET_RECORD)) as number | undefined;
  const caps = [totalUsd, ownerUsd, budget].filter((cap) => cap !== undefined);
  const totals = await deps.ledger.totals({ ...filter, owner: caller.owner }, by);
  const rows = addUp(totals, ({ server, provider }) => `${server} ${provider}`).map(
    ([{ server, provider }, amounts]) => ({ server, provider, ...amounts }),
  );
  const sharedCapUsd = Math.min(totalUsd ?? Infinity, budget ?? Infinity);
  const everyones = sharedCapUsd === Infinity ? undefined : await deps.ledger.spending(DAY_MS);
  return {
    rows,
    sharedLeftUsd: everyones && sharedCapUsd - sumBy(everyones, ({ usd }) => usd),
    groups: by && groupsOf(totals, by, deps),
    capUsd: caps.length > 0 ? Math.min(...caps) : undefined,
  };
}

/** The jobs that `totalSpending` adds up, oldest first. */
export async function* purchasesIn(
  filter: Omit<SpendingFilter, "owner">,
  { deps, caller }: DeskContext,
): AsyncGenerator<Job> {
  const own = { ...filter, owner: caller.owner };
  for (
    let page = await deps.ledger.purchases(own);
    page.last;
    page = await deps.ledger.purchases(own, page.last)
  )
    yield* page.jobs;
}

/** The service that bills for an adapter. One service may have several adapters. */
export function serviceNameOf(adapter: string, { providers }: Dependencies): string {
  return providers.find(({ name }) => name === adapter)?.service.name ?? adapter;
}

function groupsOf(totals: readonly Total[], by: Grouping, deps: Dependencies): SpendingGroup[] {
  const nameOf = ({ part, provider }: Total): string => {
    if (by === "day") return localDate(Number(part) * DAY_PART_MS);
    return by === "provider" ? serviceNameOf(provider, deps) : String(part ?? "");
  };
  return addUp(totals, nameOf)
    .map(([first, amounts]) => ({ name: nameOf(first), ...amounts }))
    .sort((a, b) =>
      by === "day" ? b.name.localeCompare(a.name) : b.usd - a.usd || a.name.localeCompare(b.name),
    );
}

/** For each key, its first total and the sum of all its totals. */
function addUp(totals: readonly Total[], keyOf: (total: Total) => string): [Total, Amounts][] {
  return Object.values(groupBy(totals, (total) => `key ${keyOf(total)}`)).map((same) => [
    same[0] as Total,
    {
      jobs: sumBy(same, ({ jobs }) => jobs),
      usd: fromMicros(sumBy(same, ({ usd }) => toMicros(usd))),
      sats: sumBy(same, ({ sats }) => sats),
      unpriced: sumBy(same, ({ unpriced }) => unpriced),
    },
  ]);
}
