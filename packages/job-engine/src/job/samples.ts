import { isSettled, type Job } from "@longhaul/contracts";

/**
 * The oldest member in each distinct condition. Whether any or all members are, say, unsent, cancelled, in trouble or
 * in need of a key has the same answer for these few as for all.
 */
export function samplesOf(members: readonly Job[]): Job[] {
  const oldest = new Map<string, Job>();
  for (const job of members) {
    const condition = conditionOf(job);
    const known = oldest.get(condition);
    if (!known || sinceWhen(job) < sinceWhen(known)) oldest.set(condition, job);
  }
  return [...oldest.values()];
}

/** Everything that is asked of samples has to be here. */
function conditionOf(job: Job): string {
  const { round, state, cancel, route, barredKeys, setback, setbackCause } = job;
  const flags = [
    ...[isSettled(job), job.ready, job.billed, job.planned, job.withheld, job.searching],
    ...[job.lease, job.reuse, job.handle, job.payment, job.byRow && job.tally, job.facts.flagged, setback],
  ];
  const trouble = setback && setbackCause;
  return [
    round,
    state,
    cancel,
    trouble,
    route.provider,
    route.baseUrl,
    route.keyId,
    barredKeys,
    flags.map(Boolean),
  ].join();
}

function sinceWhen({ setbackSince, startedAt, createdAt }: Job): number {
  return setbackSince ?? startedAt ?? createdAt;
}
