import { type Job, type Provider, withStoredSchemas } from "@longhaul/contracts";
import { callTo, type Dependencies, limitsOf, withoutKeys } from "../dependencies.ts";
import type { JobEvent } from "../job/events.ts";
import type { Change } from "../job/transition.ts";
import type { Claim } from "../ledger/ledger.ts";
import { advance } from "./advance.ts";
import { collect } from "./collect.ts";
import { find } from "./find.ts";
import { cancel, poll } from "./poll.ts";
import { prepare } from "./prepare.ts";
import { retryWrite } from "./retry-write.ts";
import { reuse } from "./reuse.ts";
import { spoolUntilRecorded } from "./spool.ts";
import type { ProviderStep, StepContext } from "./step.ts";
import { submit } from "./submit.ts";
import { setback } from "./trouble.ts";

const PROVIDER_STEPS = { prepare, submit, find, cancel, collect } as const;

/** Runs one claim's step, and records the outcome. Returns the updated jobs. */
export async function perform(claim: Claim, deps: Dependencies, signal: AbortSignal): Promise<Job[]> {
  const { ledger, log, waits, accounts, addresses } = deps;
  const [job] = claim.jobs;
  const provider =
    job.kind === "group" || job.reuse
      ? undefined
      : deps.providers.find(({ name }) => name === job.route.provider);
  const pollMs = provider ? limitsOf(provider, deps).pollMs : 2 * waits.backoffMs;
  const changeOf = ({ id }: Job, event: JobEvent): Change => ({
    id,
    lease: claim.lease,
    event: withoutKeys(event, deps),
    savesNext: isAtHand(event) && !signal.aborted,
  });

  const record = async (event: JobEvent): Promise<Job> => {
    const [ours] = await ledger.update([changeOf(job, event)]);
    if (!ours) throw new Error(`${job.id} is no longer this process's to work on`);
    return ours;
  };

  const retryMs = claim.step === "submit" ? waits.backoffMs : pollMs;
  const context = { deps, claim, job, signal, pollMs, record };
  const eventFor = await run(context, provider).catch(
    (error: unknown) => (each: Job) => setback(error, each, retryMs, waits),
  );
  const changes = claim.jobs.flatMap((each) => {
    const event = eventFor(each);
    if (!event) return [];
    return changeOf(each, signal.aborted && event.type === "setback" ? { type: "released" } : event);
  });

  const recorded = await (claim.step === "submit"
    ? recordSend(changes, context, provider)
    : ledger.update(changes));
  for (const { id, state, setback, setbacks, error } of recorded) {
    const isNewTrouble = setbacks === 1 || (claim.step === "submit" && state === "unknown");
    log[isNewTrouble ? "warn" : "debug"](`Step ${claim.step}`, { job: id, state, reason: setback ?? error });
  }
  if (provider) await addresses.remember(accounts.open(provider.service));
  return recorded;
}

/** Only this process knows how a paid request ended, so it does not give up. Rows have their answers in a journal. */
async function recordSend(
  changes: Change[],
  step: StepContext,
  provider: Provider | undefined,
): Promise<Job[]> {
  const { ledger, log } = step.deps;
  const recording = retryWrite(`record the outcome of ${step.job.id}`, log, () => ledger.update(changes));
  const event = changes[0]?.event;
  if (event?.type === "delivered" && !provider?.rows) await spoolUntilRecorded(event, recording, step);
  return recording;
}

/** A result that came whole in a reply needs no download, so its sender saves it without waiting for a claim. */
function isAtHand(event: JobEvent): boolean {
  const deliveries = event.type === "delivered" ? event.deliveries : [];
  return deliveries.length > 0 && deliveries.every((delivery) => "spooled" in delivery);
}

async function run(
  context: StepContext,
  provider: Provider | undefined,
): Promise<(job: Job) => JobEvent | undefined> {
  const { step } = context.claim;
  if (context.job.reuse) return reuse(context);
  if (step === "finish" || step === "refresh" || !provider) {
    const event = await advance(context);
    return () => event;
  }
  const providerStep: ProviderStep = {
    ...context,
    provider: withStoredSchemas(provider),
    call: callTo(provider.service, context.deps, context.signal),
  };
  if (step === "poll") return poll(providerStep);
  const event = await PROVIDER_STEPS[step](providerStep);
  return () => event;
}
