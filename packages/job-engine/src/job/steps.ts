import { DAY_MS, hasEnded, type Job, owesCopy } from "@longhaul/contracts";

export type Step = "prepare" | "submit" | "recover" | "find" | "poll" | "cancel" | "collect" | "finish";

/** Whether it counts towards the provider's in-flight limit. */
export function isInFlight(job: Job): boolean {
  if (job.kind !== "purchase" || job.reuse) return false;
  return job.state === "submitting" || job.state === "running" || job.searching === true;
}

/** Whether its last step failed because its files could not be stored. */
export function isStorageTrouble({ setback, setbackCause }: Job): boolean {
  return setback !== undefined && (setbackCause === "storage" || setbackCause === "space");
}

/** Whether the request that started `round` of this job, made again now, is a repeat of it. */
export function absorbsRepeat(job: Job, round: number, now: number): boolean {
  if (!hasEnded(job) && job.state !== "unknown") return true;
  const billed = job.kind === "group" ? (job.billedRound ?? -1) >= round : job.billed;
  // A group that reused every row was never billed, and a repeat should not copy them all again.
  const isWhole = job.kind === "group" && job.state === "succeeded" && round === 0;
  return (billed || isWhole) && now < (job.endedAt ?? now) + DAY_MS;
}

export function nextStep(job: Job): Step | undefined {
  if (job.kind === "group") return job.state === "collecting" ? "finish" : undefined;
  switch (job.state) {
    case "awaiting_payment":
    case "queued":
      if (job.held) return undefined;
      return job.ready ? "submit" : "prepare";
    case "submitting":
      return "recover";
    case "unknown":
      return "find";
    case "running":
      return job.cancel === "requested" ? "cancel" : "poll";
    case "collecting":
      return "collect";
    default:
      return owesCopy(job) ? "collect" : undefined;
  }
}

/** Jobs that one runner can serve alike: the same adapter and base URL, or the same workflow. */
export function laneOf(job: Job): string {
  if (job.kind === "group") return groupLane(job.finisher ?? "", job.extended);
  return job.reuse ? reuseLane(job.reuse.workflow) : providerLane(job.route.provider, job.route.baseUrl);
}

export function providerLane(provider: string, baseUrl: string): string {
  return `${provider} ${baseUrl}`;
}

export function groupLane(workflow: string, extended = false): string {
  return extended ? `group ${workflow} extended` : `group ${workflow}`;
}

export function reuseLane(workflow: string): string {
  return `group ${workflow} reuse`;
}
