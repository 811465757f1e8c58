import { formatBytes, type Inputs, LonghaulError } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import { estimateTokens, type Tokens } from "@longhaul/providers/gemini";
import { outputExtension, UnfilledRows } from "@longhaul/sheets";
import type { Shard, SheetPlan } from "./plan.ts";
import { openRowRequests, promptOf, type RowRequests } from "./row-requests.ts";

/** Bounds the memory of a join. */
const SHARD_ROWS = 50_000;
/** Gemini refuses a batch with more tokens than a project may queue, and allows far fewer for embeddings. */
const SHARD_BYTES = { text: 8 * 2 ** 20, embedding: 2 ** 20 };
/** What one pass can do before its tool call has to answer. */
const LIMIT = { rows: 2_000_000, bytes: 1e9, seconds: 40 };
const WRITE_CHARACTERS = 2 ** 16;
const PROMPTS_SHOWN = 3;
const PROMPT_CHARACTERS = 1_000;

export interface Split {
  shards: Shard[];
  /** Rows whose prompt is empty, which are not sent. */
  emptyRows: number;
  /** Of rows that are sent although they fill no placeholder. */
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
  inputs: Inputs;
  signal: AbortSignal;
}

/** One row's line of JSONL. An empty row has none. */
type Entry = { key: string; number: number; line: string; bytes: number; tokens: Tokens } | undefined;

/** Reads a sheet once, and stores its requests in shards. */
export async function split(plan: SheetPlan, options: SplitOptions): Promise<Split> {
  const endsAt = performance.now() + LIMIT.seconds * 1_000;
  const requests = await openRowRequests(plan, options.inputs);
  const { columns, layout } = requests.sheet;
  const extension = plan.task.kind === "text" ? outputExtension(layout) : ".jsonl";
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

  async function* fill(shard: Omit<Shard, "requests">): AsyncGenerator<string> {
    const keys = new Set<string>();
    let [bytes, text] = [0, ""];
    for (; !next.done; next = await entries.next(), shard.span += 1) {
      const entry = next.value;
      if (!entry) continue;
      bytes += entry.bytes;
      if (shard.rows > 0 && (shard.rows === SHARD_ROWS || bytes > SHARD_BYTES[plan.task.kind])) break;
      if (keys.size === keys.add(entry.key).size) throw repeatedKey(entry);
      shard.rows += 1;
      shard.tokens.input += entry.tokens.input;
      shard.tokens.output += entry.tokens.output;
      text += entry.line;
      if (text.length < WRITE_CHARACTERS) continue;
      yield text;
      text = "";
      options.signal.throwIfAborted();
      if (performance.now() > endsAt) throw tooMuch(`could not be read within ${LIMIT.seconds} seconds`);
    }
    yield text;
  }

  try {
    while (!next.done) {
      const shard = { rows: 0, span: 0, tokens: { input: 0, output: 0 } };
      const kept = await options.inputs.keep(plan.input.name, fill(shard));
      result.shards.push({ ...shard, requests: kept });
    }
  } finally {
    await entries.return(undefined);
  }
  if (result.shards[0]?.rows) return result;
  throw new LonghaulError("Every row's prompt is empty", { remedy: "Use a column that has text" });
}

async function* entriesOf(
  { sheet, keyOf, requestOf }: RowRequests,
  { task, template }: SheetPlan,
  result: Split,
  limit: number | undefined,
): AsyncGenerator<Entry> {
  const unfilled = new UnfilledRows(template, sheet.columns);
  let [index, allBytes] = [0, 0];
  for await (const row of sheet.rows()) {
    const request = requestOf(row);
    if (request) {
      unfilled.note(row);
      const key = keyOf(row, index);
      const line = `${JSON.stringify({ key, request })}\n`;
      const bytes = Buffer.byteLength(line);
      allBytes += bytes;
      if (allBytes > LIMIT.bytes)
        throw tooMuch(`makes more than the limit of ${formatBytes(LIMIT.bytes)} of requests`);
      if (index >= LIMIT.rows) throw tooMuch(`has more than the limit of ${LIMIT.rows} rows`);
      if (result.firstPrompts.length < PROMPTS_SHOWN)
        result.firstPrompts.push(excerpt(promptOf(request), PROMPT_CHARACTERS));
      const tokens = estimateTokens(
        bytes,
        task.kind === "text" ? request.generationConfig?.maxOutputTokens : 0,
      );
      yield { key, number: row.number, line, bytes, tokens };
    } else {
      result.emptyRows += 1;
      yield undefined;
    }
    if (++index === limit) break;
  }
  result.notices = unfilled.notices();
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
