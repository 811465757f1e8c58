import { copyFile, rm, writeFile } from "node:fs/promises";
import { type Call, type JobUpdate, LonghaulError, quoted, type Save } from "@longhaul/contracts";
import type { Validate } from "../json-schema/validate.ts";
import { linesOf } from "../lines.ts";
import { roundUsd } from "../price.ts";
import { resultOf, validatorFor } from "./answer.ts";
import type { TextApi } from "./api.ts";
import { coalesced, type PackedBatch, placeOf, storedRows } from "./batch-input.ts";
import { billingTariff } from "./tariff.ts";
import { type KeyedTextResult, RESULTS_ROLE, type TextResult } from "./vendor.ts";

/** One line of a vendor's results. A row with an `error` was not answered, and is not billed. */
export interface RowOutcome {
  id: string | undefined;
  reply?: unknown;
  error?: string;
}

/** Where a finished batch's results are, and how to read them. */
export interface BatchOutput {
  api: TextApi;
  /** Each writes one of the vendor's JSONL files to a path. */
  downloads: readonly ((path: string) => Promise<void>)[];
  /** Returns undefined for a line that cannot be read. */
  readLine(line: string): RowOutcome | undefined;
}

type Collecting = Call & { save: Save; request: PackedBatch | null };

/** Saves a line for each of the batch's rows, in the vendor's order, with one answer in memory at a time. */
export async function saveResults(output: BatchOutput, call: Collecting): Promise<JobUpdate> {
  const { request, inputs } = call;
  if (!request)
    throw new LonghaulError("The results of a batch that was made elsewhere cannot be matched to rows");
  const totals = { succeeded: 0, failed: 0, usd: 0, billed: 0, unreported: 0 };
  async function* lines(results: AsyncIterable<KeyedTextResult>): AsyncGenerator<string> {
    for await (const result of results) {
      totals[result.problem ? "failed" : "succeeded"] += 1;
      totals.usd += result.usd ?? 0;
      if (result.usd !== 0) totals[result.usd ? "billed" : "unreported"] += 1;
      yield `${JSON.stringify(result)}\n`;
    }
  }

  // It is written apart from `save`, which skips a file that is already there, as after a crash.
  const path = await inputs.stagingPath();
  try {
    await writeFile(path, coalesced(lines(resultsOf(output, request, call))));
    await call.save({ role: RESULTS_ROLE, extension: "jsonl", write: (to) => copyFile(path, to) });
  } finally {
    await rm(path, { force: true });
  }
  const { succeeded, failed, usd, billed, unreported } = totals;
  // A row that reports no usage may have been billed, so it counts as much as the average row that does.
  const total = unreported === 0 ? usd : billed > 0 ? usd * (1 + unreported / billed) : undefined;
  return { tally: { succeeded, failed }, usd: total && roundUsd(total) };
}

async function* resultsOf(
  { api, downloads, readLine }: BatchOutput,
  { model, input }: PackedBatch,
  call: Call,
): AsyncGenerator<KeyedTextResult> {
  const tariff = billingTariff(api.catalog, model, { batch: true }, call.models);
  const waiting = new Map<number | undefined, { key: string; validate: Validate | undefined }>();
  for await (const { key, request } of storedRows(input, call))
    waiting.set(waiting.size, { key, validate: request.schema && (await validatorFor(request.schema)) });

  function resultFor({ reply, error }: RowOutcome, validate: Validate | undefined): TextResult {
    if (error) return { problem: quoted(call, error), usd: 0 };
    const completion = api.decode(reply);
    return completion ? resultOf(completion, validate, tariff) : { problem: "Its result could not be read" };
  }

  const path = await call.inputs.stagingPath();
  try {
    for (const download of downloads) {
      await download(path);
      for await (const line of linesOf(path, call.signal)) {
        const outcome = readLine(line);
        const place = placeOf(outcome?.id);
        const row = waiting.get(place);
        if (!outcome || !row) continue;
        waiting.delete(place);
        yield { key: row.key, ...resultFor(outcome, row.validate) };
      }
    }
  } finally {
    await rm(path, { force: true });
  }
  for (const { key } of waiting.values())
    yield { key, problem: `${api.service.title}'s results had no readable line for it` };
}
