import {
  type Amounts,
  fromMicros,
  type Grouping,
  type Job,
  type JobReport,
  localDate,
  type Spending,
  type SpendingGroup,
  toMicros,
} from "@longhaul/contracts";
import { groupBy, sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { inItsGroup } from "../job/group.ts";
import { DAY_PART_MS } from "../ledger/history.ts";
import { BUDGET_RECORD, type JobFilter, type SpendingFilter, type Total } from "../ledger/ledger.ts";
import type { DeskContext } from "./caller.ts";
import { report } from "./report.ts";
import { reportWithLinks } from "./report-purchase.ts";

const MATCHES_SHOWN = 3;

export type SpendingQuery = Omit<SpendingFilter, "owner"> & { by?: Grouping };

export async function listJobs(
  filter: Omit<JobFilter, "owner">,
  { deps, caller }: DeskContext,
): Promise<{ reports: JobReport[]; total: number }> {
  const { jobs, total } = await deps.ledger.list({ ...filter, owner: caller.owner });
  const reports = jobs.map(async (job) => ({
    ...(await report(job, deps)),
    matches: filter.text && job.kind === "group" ? await matchesIn(job, filter.text, deps) : undefined,
  }));
  return { reports: await Promise.all(reports), total };
}

async function matchesIn(group: Job, text: string, deps: Dependencies): Promise<JobReport[]> {
  const members = await deps.ledger.matchingMembers(group.id, text, MATCHES_SHOWN);
  return Promise.all(members.map((member) => reportWithLinks(inItsGroup(member, group), deps)));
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
  return {
    rows,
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
