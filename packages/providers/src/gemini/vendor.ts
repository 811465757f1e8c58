import { isSnapshot } from "@longhaul/contracts";
import { z } from "zod";
import { geminiFiles } from "../attachments/gemini.ts";
import { typeOf } from "../attachments/rules.ts";
import type { TextApi } from "../text/api.ts";
import { batchAdapterFor } from "../text/batch-adapter.ts";
import { type BatchFormat, batchBody, type PackedBatch, packedBatch } from "../text/batch-input.ts";
import { saveResults } from "../text/batch-results.ts";
import { directAdapter } from "../text/direct.ts";
import { FILE_DATA } from "../text/json-body.ts";
import { type BatchDraft, textBatches } from "../text/pack.ts";
import { DEFAULT_OUTPUT_TOKENS } from "../text/tokens.ts";
import type { TextVendor } from "../text/vendor.ts";
import { callApi, modelUrl, send } from "./api.ts";
import { type BatchProvider, batchTransport, uploadInput } from "./batch-transport.ts";
import { geminiCatalog } from "./catalog.ts";
import { settingsOf } from "./chat.ts";
import { chooseModel } from "./model.ts";
import { answerText, generateReply, shortfallOf } from "./reply.ts";
import { withBatchSchema } from "./response-schema.ts";
import { discardUpload, downloadResults, parseResultLine } from "./results.ts";
import { gemini } from "./service.ts";
import { tokensUsed } from "./tokens.ts";

const FAMILY = /^(models\/)?gem(ini|ma)-(?!.*(image|banana|embedding|tts))/i;

const api: TextApi = {
  service: gemini,
  catalog: geminiCatalog,
  resolveModel: (name, models) => chooseModel(name, "text", models),
  defaultOutputTokens: DEFAULT_OUTPUT_TOKENS,
  highestTemperature: 2,
  files: geminiFiles,

  encode(request, { batch }) {
    const { prompt, attach = [] } = request;
    const files = attach.map((file) =>
      isSnapshot(file)
        ? { inlineData: { mimeType: typeOf(file, geminiFiles), data: FILE_DATA } }
        : { fileData: file },
    );
    const body = {
      contents: [{ role: "user", parts: [...files, { text: prompt }] }],
      ...settingsOf(request),
    };
    return batch ? withBatchSchema(body) : body;
  },

  decode(response) {
    const reply = generateReply.safeParse(response).data;
    return (
      reply && { text: answerText(reply), problem: shortfallOf(reply)?.reason, tokens: tokensUsed(reply) }
    );
  },

  send: async (model, content, call) =>
    (await send(call, { ...content, url: modelUrl(model, "generateContent") })).json,
};

const format: BatchFormat = {
  api,
  /** Gemini refuses a batch with more tokens than a project may queue. */
  limits: { rows: 50_000, bytes: 700e6, tokens: 2 ** 21 },
  encodeRow: (key, request) => ({ key, request }),
};

const batchAdapter: BatchProvider<BatchDraft, PackedBatch> = {
  ...batchTransport,
  ...batchAdapterFor(format),
  name: "gemini-text-batch-v1beta",
  stored: { ...batchTransport.stored, request: packedBatch },

  prepare: (purchase, call) =>
    uploadInput(purchase, call, async ({ name }) =>
      call.inputs.keep(name, (await batchBody(format, purchase, call)).open()),
    ),

  async collect(result, call) {
    const update = await saveResults(
      {
        api,
        downloads: [(path) => downloadResults(result, path, call)],
        readLine(text) {
          const line = parseResultLine(text);
          return line && { id: line.key, reply: line.response, error: line.error };
        },
      },
      call,
    );
    await discardUpload(result, call);
    return update;
  },
};

const modelList = z.lazy(() => z.object({ models: z.array(z.object({ name: z.string() })).default([]) }));

export const geminiText: TextVendor = {
  direct: directAdapter("gemini-text-v1beta", api, 32),
  batches: textBatches(batchAdapter, format),
  catalog: geminiCatalog,
  family: FAMILY,
  async liveModels(call) {
    const { models } = await callApi(call, { url: "/v1beta/models", query: { pageSize: 1000 } }, modelList);
    return models.filter(({ name }) => FAMILY.test(name)).map(({ name }) => name.replace(/^models\//, ""));
  },
};
