import type { Job, JobReport, RowResult, StoredClaim, Workflow, Workspace } from "@longhaul/contracts";
import { callTo, type Dependencies } from "./dependencies.ts";
import { reportPurchase } from "./desk/report-purchase.ts";
import { keep } from "./files/kept.ts";
import { fileSetOf, Presence, storeLacking } from "./files/presence.ts";
import { inItsGroup } from "./job/group.ts";
import { withEarlierTakes } from "./job/takes.ts";
import { LOCAL_OWNER } from "./ledger/ledger.ts";

export function workspaceOf(owner: string, deps: Dependencies, signal: AbortSignal): Workspace {
  const { ledger, store, inputs, models, accounts } = deps;
  return {
    inputs,
    models,
    signal,
    isRemote: owner !== LOCAL_OWNER,
    isConfigured: (service) => accounts.isConfigured(service),
    connect: (service) => callTo(service, deps, signal),
    routeFor: (provider) => accounts.routeTo(provider),
    localPath: (path) => store.localPath(path),
    keep: (job, name, write) => keep(store, job, name, write),
    latestClaim: () => ledger.latestClaim(),
    async *claims(scopes, after): AsyncGenerator<StoredClaim[]> {
      for (let before: number | undefined; ; ) {
        const page = await ledger.readClaims({ owner, scopes, after, before });
        if (page.length === 0) return;
        before = page.at(-1)?.number;
        yield page;
      }
    },
    async reports(ids) {
      const reports = await Promise.all(
        (await ledger.get(owner, ids)).map((job) => reportPurchase(job, deps)),
      );
      return new Map(reports.map((report) => [report.job.id, report]));
    },
    memberBlocks: (group) => memberBlocks(group, deps),
    storedJob: async (id) => (await ledger.get(owner, [id])).find((job) => job.id === id),
    async storedRows(group) {
      const results = group.kind === "group" ? workflowOf(group, deps)?.results : undefined;
      if (!results) return undefined;
      const resultsIn = (members: readonly JobReport[]): RowResult[] => results(group, members);
      const members = await reportAll(group, await ledger.members(group.id), undefined, deps);
      return withEarlierTakes(resultsIn(members), members, resultsIn);
    },
  };
}

/** Every member of every round. */
export async function reportMembers(group: Job, deps: Dependencies): Promise<JobReport[]> {
  return reportAll(group, await deps.ledger.members(group.id), new Presence(deps.store), deps);
}

export async function* memberBlocks(group: Job, deps: Dependencies): AsyncGenerator<JobReport[]> {
  const presence = new Presence(deps.store);
  for (const { number } of await deps.ledger.blocks(group.id))
    yield await reportAll(group, await deps.ledger.members(group.id, number), presence, deps);
}

/** Without `presence`, every saved file is taken to exist. */
async function reportAll(
  group: Job,
  members: readonly Job[],
  presence: Presence | undefined,
  deps: Dependencies,
): Promise<JobReport[]> {
  const store = storeLacking(
    (await presence?.missing(fileSetOf(members.flatMap(({ files }) => files)))) ?? [],
  );
  return Promise.all(members.map((job) => reportPurchase(inItsGroup(job, group), deps, store)));
}

/** The workflow of a group, or of a member that reuses results. Undefined if this process lacks it. */
export function workflowOf(job: Job, { workflows }: Dependencies): Workflow | undefined {
  const wanted = job.reuse?.workflow ?? job.finisher ?? "";
  return workflows.find(({ name }) => name === wanted);
}
