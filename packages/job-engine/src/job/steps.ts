import { isPlanned, isUnsent, type Job, owesCopy, type Route } from "@longhaul/contracts";

export type Step =
  "prepare" | "submit" | "recover" | "find" | "poll" | "cancel" | "collect" | "refresh" | "finish";

/** Whether it counts towards the provider's in-flight limit. */
export function isInFlight(job: Job): boolean {
  if (job.kind !== "purchase" || job.reuse) return false;
  return job.state === "submitting" || job.state === "running" || job.searching === true;
}

/** Whether its last step failed because its files could not be stored. */
export function isStorageTrouble({ setback, setbackCause }: Job): boolean {
  return setback !== undefined && (setbackCause === "storage" || setbackCause === "space");
}

export function nextStep(job: Job): Step | undefined {
  if (job.kind === "group") {
    if (job.state === "collecting" || job.hold) return "finish";
    // Version 0.1.0 shares a list's lane. It ignores this step, whereas it would take `finish` for the list's end.
    return job.state === "running" && job.refreshMs !== undefined ? "refresh" : undefined;
  }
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
  if (job.reuse && isPlanned(job)) return plannedLane(job.reuse.workflow, job.route);
  if (job.reuse) return reuseLane(job.reuse.workflow);
  return job.limits && isUnsent(job) ? limitedLane(accountLane(job)) : accountLane(job);
}

/** The lane that a purchase has once it is sent, by which its account's limits and health are kept. */
export function accountLane({ route }: Job): string {
  return providerLane(route.provider, route.baseUrl);
}

/** Version 0.1.0 sends whatever is in its lanes unchecked, so work under a limit waits in one that it lacks. */
export function limitedLane(lane: string): string {
  return `${lane} limited`;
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

/** Binding a member quotes it, so it takes the account that is to be billed. Free work has `NO_ACCOUNT`. */
export function plannedLane(workflow: string, { baseUrl, keyId }: Pick<Route, "baseUrl" | "keyId">): string {
  return `group ${workflow} planned ${baseUrl} ${keyId}`;
}
