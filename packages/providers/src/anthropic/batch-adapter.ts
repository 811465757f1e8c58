import {
  type Call,
  handleSchema,
  LonghaulError,
  type Provider,
  readReply,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";
import { batchAdapterFor, meaningOfCreate, UPLOAD_MS } from "../text/batch-adapter.ts";
import {
  type BatchFormat,
  batchBody,
  type Framing,
  type PackedBatch,
  packedBatch,
  tagOf,
} from "../text/batch-input.ts";
import { saveResults } from "../text/batch-results.ts";
import type { BatchDraft } from "../text/pack.ts";
import { unlessMissing, verdictIn } from "../tolerance.ts";
import { get, send } from "./api.ts";
import {
  BATCHES_URL,
  type BatchResult,
  batch,
  batchResult,
  batchUrl,
  downloadResults,
  hasEnded,
  readResultLine,
  statusOf,
} from "./batch.ts";
import { messagesApi } from "./messages.ts";
import { type LostCreate, lostCreate, searchFor } from "./search.ts";

const FRAMING: Framing = ['{"requests":[', ",", "]}"];

const batchHandle = z.lazy(() =>
  handleSchema.extend({
    /** Set where the batch was matched by its size and time alone, and may be someone else's. */
    unproven: lostCreate.optional(),
  }),
);

export const anthropicFormat: BatchFormat = {
  api: messagesApi,
  limits: { rows: 100_000, bytes: 256e6 - FRAMING.join("").length },
  encodeRow: (id, params) => ({ custom_id: id, params }),
};

export const anthropicBatches: Provider<
  BatchDraft,
  PackedBatch,
  BatchResult,
  z.output<typeof batchHandle>
> = {
  ...batchAdapterFor(anthropicFormat),
  name: "anthropic-message-batches-v1",
  stored: { request: packedBatch, handle: batchHandle, result: batchResult },

  async submit(purchase, call) {
    const body = await batchBody(anthropicFormat, purchase, call, FRAMING);
    const headers = { "content-type": "application/json" };
    const response = await send(
      call,
      { url: BATCHES_URL, body, headers, timeoutMs: UPLOAD_MS },
      meaningOfCreate,
    );
    return { state: "accepted", handle: { id: readReply(call, batch, response.json).id } };
  },

  async poll([{ id, unproven }], call) {
    if (unproven) return new Map([[id, await followUnproven(unproven, call)]]);
    const isAnswer = verdictIn(batch, (each) => each.id === id && hasEnded(each));
    const found = await get(call, { url: batchUrl(id), isAnswer }, batch).catch(unlessMissing);
    return new Map(found ? [[id, statusOf(found, call)]] : []);
  },

  collect(result, call) {
    const download = (path: string): Promise<void> => downloadResults(result.batch, path, call);
    return saveResults({ api: messagesApi, downloads: [download], readLine: readResultLine }, call);
  },

  async cancel({ id, unproven }, call) {
    if (unproven)
      throw new LonghaulError(`Its receipt was lost, and until ${id} ends it may be someone else's batch`);
    await send(call, { method: "POST", url: `${batchUrl(id)}/cancel`, safe: true });
    return undefined;
  },

  async find({ id, request: { rows }, sentAt }, call) {
    const lost = { tag: tagOf(id), rows, sentAt };
    const { proven, possible } = await searchFor(lost, call);
    if (proven) return { handles: [{ id: proven.id }], certain: true };
    // A batch can run for a day, long after the searches have stopped, so a likely one is followed until it ends.
    return { handles: possible.map((each) => ({ id: each.id, unproven: lost })), certain: false };
  },
};

/** Searches again, since the batch that first matched may not be the one that proves to be ours. */
async function followUnproven(lost: LostCreate, call: Call): Promise<Status<BatchResult>> {
  const { proven, possible } = await searchFor(lost, call);
  if (proven) return statusOf(proven, call);
  if (possible.length > 0) return { state: "running" };
  const reason =
    "Its receipt was lost, and no batch in Anthropic's list turned out to hold its rows. It was probably never created, but counts as billed.";
  return { state: "failed", reason };
}
