import type { Call, Handle, Job, Provider, Status } from "@longhaul/contracts";
import { explain, isFinal } from "@longhaul/contracts";
import type { JobEvent } from "../job/events.ts";
import { TRIES_FOR_A_RESULT } from "../job/outcomes.ts";
import { type ProviderStep, soonMs } from "./step.ts";
import { missUnderAnotherKey, setback } from "./trouble.ts";

/**
 * New work can be missing from a provider's responses for a while, so it takes many misses to expire a job.
 */
const MISSES_BEFORE_EXPIRY = 30;

export async function askStatuses(
  provider: Provider,
  handles: readonly Handle[],
  call: Call,
): Promise<ReadonlyMap<string, Status>> {
  const [first, ...rest] = handles;
  return first && provider.poll ? provider.poll([first, ...rest], call) : new Map();
}

/** One request for the whole batch, and an event for each job in it. */
export async function poll(step: ProviderStep): Promise<(job: Job) => JobEvent> {
  const { claim, provider, call, pollMs } = step;
  const statuses = await askStatuses(
    provider,
    claim.jobs.flatMap(({ handle }) => handle ?? []),
    call,
  );
  return (job) => {
    const status = statuses.get(job.handle?.id ?? "");
    if (!status) return missing(job, step);
    if (status.state !== "running" || !status.noResult) return eventOf(status, pollMs);
    // A result can come a little later than the status that announces it.
    const reason = status.noResult;
    return job.misses + 1 < TRIES_FOR_A_RESULT
      ? { type: "setback", reason, cause: "provider", afterMs: pollMs, miss: true }
      : { type: "gaveUp", reason };
  };
}

export function eventOf(status: Status, pollMs: number): JobEvent {
  if (status.state === "running") return { ...status, type: "progressed", afterMs: pollMs };
  return status.state === "done" ? { ...status, type: "generated" } : { ...status, type: "ended" };
}

function missing(job: Job, { deps, provider, pollMs }: ProviderStep): JobEvent {
  const { title } = provider.service;
  const foreign = missUnderAnotherKey(job, provider.service, pollMs, deps);
  if (foreign) return foreign;
  if (job.misses + 1 >= MISSES_BEFORE_EXPIRY) {
    return { type: "ended", state: "expired", reason: `${title} no longer knows this job.` };
  }
  const reason = `${title} does not know this job at the moment.`;
  return { type: "setback", reason, cause: "provider", afterMs: pollMs, miss: true };
}

export async function cancel(step: ProviderStep): Promise<JobEvent> {
  const { job, provider, call, deps } = step;
  const declined = (why: string): JobEvent => ({
    type: "cancelAnswered",
    answer: "declined",
    notices: [`${why} It goes on, and its result will be saved.`],
  });
  if (!provider.cancel || !job.handle)
    return declined(`${provider.service.title} cannot stop a job once it has it.`);
  try {
    const ending = await provider.cancel(job.handle, call);
    return ending ? { ...ending, type: "ended" } : { type: "cancelAnswered", answer: "sent" };
  } catch (error) {
    // A job is not polled while its cancel is pending, so even a temporary fault gets only a few tries.
    return isFinal(error) || job.setbacks >= 2
      ? declined(`It could not be cancelled. ${explain(error)}`)
      : setback(error, job, soonMs(step), deps.waits);
  }
}
