import { type Call, type Handle, type HttpRequest, type Provider, readReply } from "@longhaul/contracts";
import { z } from "zod";
import { batchAdapterFor, CLOCK_MARGIN_MS, meaningOfCreate, UPLOAD_MS } from "../text/batch-adapter.ts";
import { type BatchFormat, batchBody, type PackedBatch, packedBatch } from "../text/batch-input.ts";
import { saveResults } from "../text/batch-results.ts";
import { downloadLines } from "../text/download.ts";
import type { BatchDraft } from "../text/pack.ts";
import { lenient, unlessMissing, verdictIn } from "../tolerance.ts";
import { errorOf, send } from "./api.ts";
import { type BatchResult, batch, batchResult, readResultLine, statusOf, updateOf } from "./batch.ts";
import { openAiApi } from "./text-api.ts";

const ENDPOINT = "/v1/chat/completions";
const CREATE_MS = 120_000;
const PAGES_SEARCHED = 20;
/** The field of a batch's metadata that holds the purchase's id. */
const TAG = "longhaul_job";

const prepared = z.lazy(() => z.object({ upload: z.string() }));
const uploaded = z.lazy(() => z.object({ id: z.string().min(1) }));
const batchList = z.lazy(() => z.object({ data: z.array(batch), has_more: lenient(z.boolean()) }));

export const openAiFormat: BatchFormat = {
  api: openAiApi,
  limits: { rows: 50_000, bytes: 200e6 },
  encodeRow: (id, body) => ({ custom_id: id, method: "POST", url: ENDPOINT, body }),
};

export const openAiBatches: Provider<
  BatchDraft,
  PackedBatch,
  BatchResult,
  Handle,
  z.output<typeof prepared>
> = {
  ...batchAdapterFor(openAiFormat),
  name: "openai-chat-batch-v1",
  stored: { request: packedBatch, prepared, result: batchResult },

  async prepare(purchase, call) {
    const content = await batchBody(openAiFormat, purchase, call);
    const file = { name: `${purchase.id}.jsonl`, mimeType: "application/jsonl", content };
    const upload = { url: "/files", form: { purpose: "batch", file }, timeoutMs: UPLOAD_MS };
    return { state: "ready", prepared: { upload: (await callApi(call, upload, uploaded)).id } };
  },

  async submit({ id, prepared }, call) {
    const json = {
      input_file_id: prepared?.upload,
      endpoint: ENDPOINT,
      completion_window: "24h",
      metadata: { [TAG]: id },
    };
    const response = await call.http.request({ url: "/batches", json, timeoutMs: CREATE_MS });
    if (!response.ok) throw errorOf(call, response, meaningOfCreate(response));
    const created = readReply(call, batch, response.json);
    return { state: "accepted", handle: { id: created.id }, ...updateOf(created) };
  },

  async poll([{ id }], call) {
    const isAnswer = verdictIn(batch, (each) => each.id === id && each.status === "failed");
    const found = await callApi(call, { url: batchUrl(id), isAnswer }, batch).catch(unlessMissing);
    return new Map(found ? [[id, statusOf(found, call)]] : []);
  },

  async collect({ files, upload }, call) {
    const downloads = files.map(
      (id) => (path: string) => downloadLines(`${fileUrl(id)}/content`, path, call),
    );
    const update = await saveResults({ api: openAiApi, downloads, readLine: readResultLine }, call);
    // An upload expires by itself, so a failure here does no harm.
    if (upload) await send(call, { method: "DELETE", url: fileUrl(upload) }).catch(() => undefined);
    return update;
  },

  async cancel({ id }, call) {
    await send(call, { method: "POST", url: `${batchUrl(id)}/cancel`, safe: true });
    return undefined;
  },

  async find({ id, prepared, sentAt }, call) {
    let after: string | undefined;
    for (let page = 0; page < PAGES_SEARCHED; page += 1) {
      const { data, has_more } = await callApi(
        call,
        { url: "/batches", query: { limit: 100, after } },
        batchList,
      );
      // A server that drops the metadata still names the input, which no other purchase has.
      const ours = data.find(
        ({ metadata, input_file_id: input }) =>
          metadata?.[TAG] === id || (input && input === prepared?.upload),
      );
      if (ours) return { handles: [{ id: ours.id }], certain: true };
      const [first = 0, last = 0] = [data[0]?.created_at, data.at(-1)?.created_at];
      // That the list is newest first is unconfirmed, so the page has to show it.
      if (!has_more || (first > last && last * 1_000 < sentAt - CLOCK_MARGIN_MS)) break;
      after = data.at(-1)?.id;
    }
    return { handles: [], certain: true };
  },
};

function batchUrl(id: string): string {
  return `/batches/${encodeURIComponent(id)}`;
}

function fileUrl(id: string): string {
  return `/files/${encodeURIComponent(id)}`;
}

async function callApi<Schema extends z.ZodType>(
  call: Call,
  request: HttpRequest,
  schema: Schema,
): Promise<z.output<Schema>> {
  return readReply(call, schema, (await send(call, request)).json);
}
