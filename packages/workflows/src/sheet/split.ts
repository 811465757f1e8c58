import { formatBytes, type Inputs, LonghaulError } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import type { Tokens } from "@longhaul/providers/gemini";
import { formatOf, outputExtension, UnfilledRows } from "@longhaul/sheets";
import { columnsIn } from "../rows/bind.ts";
import { PathColumns } from "../rows/hints.ts";
import { KEY_BYTES, markOccurrences, writeKey } from "../rows/keys.ts";
import type { Shard, SheetPlan } from "./plan.ts";
import { openRowRequests, type RowRequests } from "./row-requests.ts";

const LIMIT = { rows: 2_000_000, bytes: 1e9 };
const WRITE_CHARACTERS = 2 ** 16;
const PROMPTS_SHOWN = 3;
const PROMPT_CHARACTERS = 1_000;

export interface Split {
  shards: Shard[];
  /** Rows whose prompt is empty, which are not sent. */
  emptyRows: number;
  /** What the user should know before paying. */
  notices: string[];
  firstPrompts: string[];
  columns: string[];
  format: string;
  /** Of the output. */
  extension: string;
}

export interface SplitOptions {
  /** Only the first rows. */
  limit?: number;
  /** For a caller that has to answer in time. */
  seconds?: number;
  /** Gives equal rows equal keys, so that they are bought once. */
  dedupe?: boolean;
  inputs: Inputs;
  signal: AbortSignal;
}

/** One row's line of JSONL. An empty row has none. */
type Entry =
  { key: string; identity: string; number: number; line: string; bytes: number; tokens: Tokens } | undefined;

export function outputExtensionOf({ input, task }: SheetPlan): string {
  return task.kind === "text" ? outputExtension({ format: formatOf(input.name) }) : ".jsonl";
}

/** Reads a sheet once, and stores its requests in shards. */
export async function split(plan: SheetPlan, options: SplitOptions): Promise<Split> {
  const { seconds = Infinity } = options;
  const endsAt = performance.now() + seconds * 1_000;
  const requests = await openRowRequests(plan, options.inputs);
  const { columns, layout } = requests.sheet;
  const { limits } = requests.codec;
  const extension = outputExtensionOf(plan);
  const result: Split = {
    shards: [],
    emptyRows: 0,
    notices: [],
    firstPrompts: [],
    columns,
    format: layout.format,
    extension,
  };
  const entries = entriesOf(requests, plan, result, options.limit);
  let next = await entries.next();

  const rowKeys = Buffer.allocUnsafe(limits.rows * KEY_BYTES);
  // It grows without a copy, and gives its memory back without waiting for a collection.
  const allKeys = new ArrayBuffer(0, { maxByteLength: LIMIT.rows * KEY_BYTES });

  async function* fill(shard: Omit<Shard, "requests">): AsyncGenerator<string> {
    const keys = new Set<string>();
    let [bytes, text] = [0, ""];
    for (; !next.done; next = await entries.next(), shard.span += 1) {
      const entry = next.value;
      if (!entry) continue;
      bytes += entry.bytes;
      if (shard.rows > 0 && (shard.rows === limits.rows || bytes > limits.bytes)) break;
      if (keys.size === keys.add(entry.key).size) throw repeatedKey(entry);
      writeKey(rowKeys, shard.rows, entry.identity);
      shard.rows += 1;
      shard.tokens.input += entry.tokens.input;
      shard.tokens.output += entry.tokens.output;
      text += entry.line;
      if (text.length < WRITE_CHARACTERS) continue;
      yield text;
      text = "";
      options.signal.throwIfAborted();
      if (performance.now() > endsAt) throw tooMuch(`could not be read within ${seconds} seconds`);
    }
    yield text;
  }

  try {
    while (!next.done) {
      const shard = { rows: 0, span: 0, tokens: { input: 0, output: 0 } };
      const kept = await options.inputs.keep(plan.input.name, fill(shard));
      result.shards.push({ ...shard, requests: kept });
      const start = allKeys.byteLength;
      allKeys.resize(start + shard.rows * KEY_BYTES);
      new Uint8Array(allKeys).set(rowKeys.subarray(0, shard.rows * KEY_BYTES), start);
    }
    if (!result.shards[0]?.rows)
      throw new LonghaulError("Every row's prompt is empty", { remedy: "Use a column that has text" });
    return { ...result, shards: await withKeys(result.shards, Buffer.from(allKeys), options) };
  } finally {
    allKeys.resize(0);
    await entries.return(undefined);
  }
}

/** Occurrences are counted over the whole sheet, so no shard's keys are final until all have been read. */
async function withKeys(
  shards: readonly Shard[],
  keys: Buffer,
  { inputs, dedupe }: SplitOptions,
): Promise<Shard[]> {
  if (!dedupe) markOccurrences(keys);
  const keyed: Shard[] = [];
  let start = 0;
  for (const shard of shards) {
    const end = start + shard.rows * KEY_BYTES;
    keyed.push({ ...shard, keys: await inputs.keep("keys", [Buffer.from(keys.subarray(start, end))]) });
    start = end;
  }
  return keyed;
}

async function* entriesOf(
  { sheet, codec, keyOf, requestOf }: RowRequests,
  { template }: SheetPlan,
  result: Split,
  limit: number | undefined,
): AsyncGenerator<Entry> {
  const unfilled = new UnfilledRows(template, sheet.columns);
  const paths = new PathColumns(columnsIn(template, sheet.columns));
  let [index, allBytes] = [0, 0];
  for await (const row of sheet.rows()) {
    const rendered = requestOf(row);
    if (rendered) {
      const { request, identity } = rendered;
      unfilled.note(row);
      paths.note(row);
      const key = keyOf(row, index);
      const line = codec.encode(key, request);
      const bytes = Buffer.byteLength(line);
      allBytes += bytes;
      if (allBytes > LIMIT.bytes)
        throw tooMuch(`makes more than the limit of ${formatBytes(LIMIT.bytes)} of requests`);
      if (index >= LIMIT.rows) throw tooMuch(`has more than the limit of ${LIMIT.rows} rows`);
      if (result.firstPrompts.length < PROMPTS_SHOWN)
        result.firstPrompts.push(excerpt(codec.promptOf(request), PROMPT_CHARACTERS));
      yield { key, identity, number: row.number, line, bytes, tokens: codec.estimate(request, bytes) };
    } else {
      result.emptyRows += 1;
      yield undefined;
    }
    if (++index === limit) break;
  }
  const asText = (at: number): string =>
    `The column ${JSON.stringify(sheet.columns[at])} holds paths of files. The model is sent those paths as text, and not the files.`;
  result.notices = [...unfilled.notices(), ...paths.found().map(asText)];
}

function tooMuch(problem: string): LonghaulError {
  return new LonghaulError(`The file ${problem}`, { remedy: "Split it over several files" });
}

function repeatedKey({ key, number }: NonNullable<Entry>): LonghaulError {
  return new LonghaulError(
    `Row ${number}: an earlier request also has the key ${JSON.stringify(excerpt(key, 80))}`,
    {
      remedy: "Answers are matched by key, so give each request its own, or none",
    },
  );
}
