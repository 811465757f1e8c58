import { explain } from "../errors.ts";
import type { JobEvent } from "../job/events.ts";
import type { Handle, Job } from "../job/job.ts";
import type { Call, Provider, Status } from "../provider/provider.ts";
import { isFinal } from "../provider/replies.ts";
import { type ProviderStep, setback } from "./step.ts";

/** New work can be missing from a provider's answers for a while, so it takes many to believe them. */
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
    return status ? eventOf(status, pollMs) : missing(job, step);
  };
}

export function eventOf(status: Status, pollMs: number): JobEvent {
  if (status.state === "running") return { ...status, type: "progressed", afterMs: pollMs };
  return status.state === "done" ? { ...status, type: "generated" } : { ...status, type: "ended" };
}

function missing(job: Job, { workshop, provider, pollMs }: ProviderStep): JobEvent {
  const { title } = provider.service;
  // Another key may be another account, whose word on this job means nothing.
  const miss = workshop.accounts.open(provider.service).keyId === job.route.keyId;
  if (miss && job.misses + 1 >= MISSES_BEFORE_EXPIRY) {
    return { type: "ended", state: "expired", reason: `${title} no longer knows this job.` };
  }
  const reason = `${title} does not know this job${miss ? " at the moment" : " under this process's key"}.`;
  return { type: "setback", reason, afterMs: pollMs, miss };
}

export async function cancel({ job, provider, call, pollMs }: ProviderStep): Promise<JobEvent> {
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
    // A job is not polled while its cancel is pending, so even a passing fault gets only a few tries.
    return isFinal(error) || job.setbacks >= 2
      ? declined(`It could not be cancelled. ${explain(error)}`)
      : setback(error, job, Math.min(pollMs, 1_000));
  }
}
