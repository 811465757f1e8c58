import { readFile } from "node:fs/promises";
import type { Delivery, Job, Output, Source } from "@longhaul/contracts";
import pTimeout from "p-timeout";
import { writeSource } from "../files/output.ts";
import { type FileStore, putFile } from "../files/store.ts";
import type { SendOutcome } from "../job/events.ts";
import { retryWrite } from "./retry-write.ts";
import type { StepContext } from "./step.ts";

type Delivered = Extract<SendOutcome, { type: "delivered" }>;

/** A ledger that is well takes an outcome about as fast as a file does. */
const LEDGER_PATIENCE_MS = 25;

/** A result that came with the reply cannot be fetched again, so it goes to the work folder before anything else can go wrong. */
export async function spoolReply(outputs: readonly Output[], step: StepContext): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  for (const [index, output] of outputs.entries()) {
    const { role, name, suffix, extension, likelyExtension } = output;
    const spooled = `${outcomePath(step.job, step.deps.store)}-${index}`;
    if (!("url" in output)) await putAside(spooled, output, step);
    deliveries.push("url" in output ? output : { role, name, suffix, extension, likelyExtension, spooled });
  }
  return deliveries;
}

/**
 * Keeps an outcome in the work folder while the ledger is slow to record it, or if it never does. Another process
 * finds it there, should this one die.
 */
export async function spoolUntilRecorded(
  delivered: Delivered,
  recording: Promise<Job[]>,
  step: StepContext,
): Promise<void> {
  const isRecorded = recording.then(
    (jobs) => jobs.length > 0,
    () => false,
  );
  if (await pTimeout(isRecorded, { milliseconds: LEDGER_PATIENCE_MS, fallback: () => false })) return;
  const path = outcomePath(step.job, step.deps.store);
  await putAside(path, { content: JSON.stringify(delivered) }, step);
  // One that cannot be removed is swept in time.
  if (await isRecorded) await step.deps.store.remove(path).catch(() => undefined);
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

function putAside(path: string, source: Source, { deps: { store, log }, job }: StepContext): Promise<void> {
  return retryWrite(`put aside the result of ${job.id}`, log, () =>
    putFile(store, path, (staged) => writeSource(source, staged, undefined)),
  );
}

function outcomePath({ id }: Job, store: FileStore): string {
  return store.join(store.workFolder, "replies", id);
}
