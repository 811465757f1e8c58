import { type Call, excerpt, type JobUpdate, type Quote, ResultError } from "@longhaul/contracts";
import { linesOf } from "../lines.ts";
import { inputToUpload } from "./batch-input.ts";
import {
  type BatchProvider,
  type BatchRequest,
  batchRequest,
  batchTransport,
  uploadInput,
} from "./batch-transport.ts";
import { type GeminiModel, geminiCatalog, type Tokens, tariffOf } from "./catalog.ts";
import { vectorOf } from "./embedding.ts";
import { chooseModel } from "./model.ts";
import { answerText, generateReply, shortfallOf } from "./reply.ts";
import { discardUpload, downloadResults, parseResultLine, type ResultLine } from "./results.ts";
import { TEXT_FLOOR_USD, tokensUsed } from "./tokens.ts";

const PREVIEW_ROWS = 5;
const PREVIEW_CHARACTERS = 160;

export interface TextBatchDraft {
  model: string;
  kind: GeminiModel["kind"];
  input: BatchRequest["input"];
  /** Absent for a file that only Gemini has, which therefore has no price. */
  size?: { rows: number; tokens: Tokens };
}

/** What a finished batch's `facts` say of its output. */
export interface OutputFacts {
  resultCount: number;
  /** The first rows, cut short. */
  preview: Record<string, string>[];
}

/** Batches of text or embeddings. The results are saved as Gemini wrote them. */
export const geminiBatch: BatchProvider<TextBatchDraft> = {
  ...batchTransport,
  name: "gemini-batch-v1beta",
  catalog: geminiCatalog,
  floorUsd: TEXT_FLOOR_USD,
  stored: { ...batchTransport.stored, request: batchRequest },

  quote: quoteTextBatch,

  prepare: (purchase, call) => uploadInput(purchase, call, (input) => inputToUpload(input, call)),

  async collect(result, call) {
    const { request } = call;
    let update: JobUpdate | undefined;
    const write = async (path: string): Promise<void> => {
      await downloadResults(result, path, call);
      // Where we hold the requests, the results are read when they are joined to them.
      if (!request || "fileName" in request.input) update = await survey(path, request?.model, call);
    };
    await call.save({ role: "results", suffix: ".raw", extension: "jsonl", write });
    await discardUpload(result, call);
    return update;
  },

  recognise: (id) => (/^batches\/[\w-]+$/.test(id) ? { id } : undefined),
};

/** The same for rows with files. Its own name keeps them from version 0.1.0, which would send them without. */
export const geminiFileBatch: BatchProvider<TextBatchDraft> = {
  ...geminiBatch,
  name: "gemini-file-batch-v1beta",
  recognise: undefined,
};

/** It needs no key, so any process can plan a purchase with it. */
export function quoteTextBatch(
  { model: name, kind, input, size }: TextBatchDraft,
  { models }: Pick<Call, "models">,
): Quote<BatchRequest> {
  const { id: model, notices } = chooseModel(name, kind, models);
  const method = kind === "text" ? "batchGenerateContent" : "asyncBatchEmbedContent";
  const usd = size && tariffOf(model, { batch: true }, models)?.(size.tokens, size.rows);
  return { request: { model, method, input }, model, usd, units: size?.rows, notices };
}

async function survey(path: string, model: string | undefined, { models, signal }: Call): Promise<JobUpdate> {
  const tariff = model === undefined ? undefined : tariffOf(model, { batch: true }, models);
  const facts: OutputFacts = { resultCount: 0, preview: [] };
  let usd: number | undefined;
  for await (const text of linesOf(path, signal)) {
    const line = parseResultLine(text);
    const tokens = tokensUsed(line?.response);
    if (tariff && tokens) usd = (usd ?? 0) + tariff(tokens);
    if (facts.resultCount++ < PREVIEW_ROWS) facts.preview.push(previewOf(line));
  }
  if (facts.resultCount === 0) throw new ResultError("Gemini's results for the batch are empty");
  return { usd, facts: { ...facts } };
}

function previewOf(line: ResultLine | undefined): Record<string, string> {
  const reply = generateReply.safeParse(line?.response).data;
  const cells = {
    key: line?.key,
    answer: vectorOf(line?.response)?.join(", ") ?? (reply && answerText(reply)),
    error: line ? (line.error ?? (reply && shortfallOf(reply)?.reason)) : "The line cannot be read",
  };
  return Object.fromEntries(
    Object.entries(cells).map(([name, text = ""]) => [name, excerpt(text, PREVIEW_CHARACTERS)]),
  );
}
