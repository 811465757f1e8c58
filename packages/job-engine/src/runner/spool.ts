import { readFile } from "node:fs/promises";
import type { Delivery, Job, Output, Source } from "@longhaul/contracts";
import { writeSource } from "../files/output.ts";
import { type FileStore, putFile } from "../files/store.ts";
import type { SendOutcome } from "../job/events.ts";
import { retryWrite } from "./retry-write.ts";
import type { StepContext } from "./step.ts";

type Delivered = Extract<SendOutcome, { type: "delivered" }>;

/**
 * A result that came with the reply cannot be fetched again, so it goes to the work folder before anything
 * else can go wrong. The outcome is written last, so that another process can recover it if this one dies
 * before recording it.
 */
export async function spoolReply(
  outputs: readonly Output[],
  outcome: Omit<Delivered, "deliveries">,
  { deps: { store, log }, job }: StepContext,
): Promise<Delivered> {
  const putAside = (path: string, source: Source): Promise<void> =>
    retryWrite(`put aside the result of ${job.id}`, log, () =>
      putFile(store, path, (staged) => writeSource(source, staged, undefined)),
    );

  const deliveries: Delivery[] = [];
  for (const [index, output] of outputs.entries()) {
    const { role, name, suffix, extension, likelyExtension } = output;
    const spooled = `${outcomePath(job, store)}-${index}`;
    if (!("url" in output)) await putAside(spooled, output);
    deliveries.push("url" in output ? output : { role, name, suffix, extension, likelyExtension, spooled });
  }
  const delivered = { ...outcome, deliveries };
  await putAside(outcomePath(job, store), { content: JSON.stringify(delivered) });
  return delivered;
}

/** The outcome that the job's sender saved in the work folder, or undefined if it did not get that far. */
export async function spooledReply(job: Job, store: FileStore): Promise<Delivered | undefined> {
  const path = outcomePath(job, store);
  return (await store.stat(path)) && JSON.parse(await readFile(await store.localPath(path), "utf8"));
}

export async function discardReply(job: Job, store: FileStore): Promise<void> {
  for (const delivery of job.deliveries ?? [])
    if ("spooled" in delivery) await store.remove(delivery.spooled);
  await store.remove(outcomePath(job, store));
}

function outcomePath({ id }: Job, store: FileStore): string {
  return store.join(store.workFolder, "replies", id);
}
