import type { Call } from "@longhaul/contracts";
import { type Destination, errorCode, explain, sameDestination } from "@longhaul/contracts";
import { clearStaging, Saver } from "../files/saver.ts";
import { isStorageTrouble } from "../job/steps.ts";
import type { StepContext } from "./step.ts";

/** A saver for the step's job, with whatever an earlier lease holder left cleared away. */
export async function openSaver(step: StepContext, call?: Call): Promise<Saver> {
  const { deps, claim, record } = step;
  const job = { ...step.job, destinations: await withoutDeadFolders(step) };
  const saver = new Saver({
    job,
    lease: claim.lease,
    store: deps.store,
    http: call && deps.accounts.open(call.service).downloads.withSignal(call.signal),
    recordName: async (file) => void (await record({ type: "named", file })),
  });
  if (job.staging && job.staging !== claim.lease) {
    await clearStaging(job, job.staging, deps.store);
    deps.log.debug("Took over", { job: job.id, lease: job.staging });
    await record({ type: "tookOver", lease: claim.lease });
  }
  return saver;
}

/**
 * Drops earlier folders that cannot be written while the latest can, so that they do not block saving there.
 */
async function withoutDeadFolders({ job, deps: { store }, record }: StepContext): Promise<Destination[]> {
  const latest = job.destinations.at(-1);
  if (!latest || !isStorageTrouble(job)) return job.destinations;
  const faultOf = ({ folder }: Destination): Promise<string | undefined> =>
    store.probe(folder).then(
      () => undefined,
      (error: unknown) => errorCode(error) ?? explain(error),
    );

  const kept: Destination[] = [];
  for (const destination of job.destinations.slice(0, -1)) {
    // Probe it before and after the latest, so that a store-wide outage starting or ending drops nothing.
    const fault = (await faultOf(destination)) && !(await faultOf(latest)) && (await faultOf(destination));
    if (fault) {
      const notices = [
        `Nothing could be saved in ${destination.folder} (${fault}), which was asked for earlier.`,
      ];
      const last = job.files.at(-1);
      const isMissing =
        last && sameDestination(last.destination, destination) && !(await store.stat(last.path));
      await record({
        type: "destinationDropped",
        destination,
        unpublished: isMissing ? last.path : undefined,
        notices,
      });
    } else {
      kept.push(destination);
    }
  }
  return [...kept, latest];
}
