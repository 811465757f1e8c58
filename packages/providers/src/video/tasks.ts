import type { HttpResponse } from "@longhaul/contracts";
import {
  type Call,
  type Connection,
  type Handle,
  handleSchema,
  ProviderError,
  type Save,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";
import { lenient } from "../tolerance.ts";
import { withDataUrls } from "./media.ts";

/** Giving up on a create leaves the job `unknown`, so a slow upload gets plenty of time. */
export const CREATE_TIMEOUT_MS = 120_000;
export const POLL_MS = 10_000;

const CLOCK_SKEW_MS = 5_000;
/** No video is made in so short a time. */
const FRESH_STATUS_MS = 5_000;

const STAGES = {
  queued: /^(queued|queueing|pending)$/i,
  done: /^(success|succeeded|completed)$/i,
  failed: /^(fail|failed|failure)$/i,
  cancelled: /^cancell?ed$/i,
  expired: /^expired$/i,
};

export type Stage = keyof typeof STAGES | "running";

export const taskHandle = handleSchema.extend({
  /** Set for an id that a user gave us, which may not be this API's at all. */
  foreign: z.boolean().optional(),
});

export type TaskHandle = z.output<typeof taskHandle>;

/** A finished video's address: absolute, or below the provider's base URL. */
export const videoLink = z.object({ url: z.string() });

export type VideoLink = z.output<typeof videoLink>;

/** A request that is stored as the JSON body that will be sent. */
export const jsonBody = z.looseObject({ model: z.string() });

/** An error as providers give it: an object, or a bare message. */
export const errorField = lenient(
  z.union([
    z.string().transform((message) => ({ message, code: undefined })),
    z.object({
      message: lenient(z.string()),
      code: lenient(z.union([z.string(), z.number()]).transform(String)),
    }),
  ]),
);

export function describeError(error: z.output<typeof errorField>): string | undefined {
  const { message, code } = error ?? {};
  return message && code && !message.includes(code) ? `${message} (${code})` : message || code;
}

/** The paid request, for a service that takes JSON. */
export async function postOrder(url: string, request: object, { http, inputs }: Call): Promise<HttpResponse> {
  return http.request({ url, json: await withDataUrls(request, inputs), timeoutMs: CREATE_TIMEOUT_MS });
}

/** Providers and their versions spell states differently. A word that we do not know never ends a job. */
export function stageOf(word: string | undefined): Stage {
  const stages = Object.keys(STAGES) as (keyof typeof STAGES)[];
  return stages.find((stage) => STAGES[stage].test(word ?? "")) ?? "running";
}

export function hasFailed(word: string | undefined): boolean {
  return ["failed", "cancelled", "expired"].includes(stageOf(word));
}

/** Maps a provider's status word. */
export function statusOf<Result>(
  word: string | undefined,
  { result, reason, progress }: { result: Result | undefined; reason: string | undefined; progress?: number },
): Status<Result> {
  const stage = stageOf(word);
  if (stage === "done" && result) return { state: "done", result };
  if (stage === "done") {
    const noResult = `The provider calls it finished, but gives no video${reason ? `: ${reason}` : "."}`;
    return { state: "running", noResult };
  }
  if (stage === "queued" || stage === "running") return { state: "running", progress };
  return { state: stage, reason: reason || `The provider reports it as ${stage}, and gives no reason.` };
}

/** What `poll` returns for one task. Empty if the provider does not know it. */
export function pollResult<Result>(
  { id }: Handle,
  status: Status<Result> | undefined,
): Map<string, Status<Result>> {
  return new Map(status ? [[id, status]] : []);
}

export async function saveVideo({ url }: VideoLink, { save }: { save: Save }): Promise<undefined> {
  await save({ role: "video", url, likelyExtension: "mp4" });
}

/** Whether a task of this creation time, in seconds, could be the one that was sent at `sentAt`. */
export function createdAround(createdAt: number | undefined, sentAt: number): boolean {
  const afterMs = (createdAt ?? Number.NaN) * 1_000 - sentAt;
  return afterMs >= -CLOCK_SKEW_MS && afterMs <= CREATE_TIMEOUT_MS + CLOCK_SKEW_MS;
}

/**
 * The call that cancels a task also deletes a finished one, so it is made only for a task that had not started a
 * moment ago. A task that has ended needs no cancelling, and one that is running is refused.
 */
export async function isSafeToDelete(
  askStatus: () => Promise<string | undefined>,
  connection: Connection,
): Promise<boolean> {
  const askedAt = Date.now();
  const stage = stageOf(await askStatus());
  if (stage === "queued" && Date.now() - askedAt > FRESH_STATUS_MS)
    throw new ProviderError(connection, "unavailable", "too slowly to be sure that it is still queued");
  if (stage !== "running") return stage === "queued";

  throw new ProviderError(
    connection,
    "rejected",
    "that it is no longer queued, and only a queued task can be stopped",
  );
}
