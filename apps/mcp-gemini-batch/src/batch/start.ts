import { parse } from "node:path";
import { LonghaulError, type Snapshot } from "@longhaul/contracts";
import { type Shard, type SheetPlan, type Split, sheetFinisher, splitSheet } from "@longhaul/finishers/sheet";
import { excerpt, lines, plural, type Reply } from "@longhaul/formatters";
import type { OrderItem, Terms } from "@longhaul/job-engine";
import { startJob, type ToolContext } from "@longhaul/mcp-core";
import { ASSUMED_ANSWER_TOKENS, gemini, geminiBatch, type TextBatchDraft } from "@longhaul/providers/gemini";
import { sumBy } from "es-toolkit";
import { checkAttachments } from "../files/ownership.ts";
import { type BatchResult, batchReply } from "./reply.ts";

const COLUMNS_SHOWN = 40;

export interface Run extends Pick<Terms, "take" | "maxCostUsd" | "dryRun"> {
  model: string;
  displayName?: string;
  limit?: number;
  outputLocation?: string;
  outputFile?: string;
  waitSeconds?: number;
}

/** Buys one batch for each shard of a sheet, as a group that ends in the merged output. */
export async function startSheet(
  plan: SheetPlan,
  run: Run,
  context: ToolContext,
): Promise<Reply<BatchResult>> {
  const { desk, signal } = context;
  const { model, limit, take, maxCostUsd, dryRun, waitSeconds } = run;
  // A missing key should not take a whole pass over the file to show.
  desk.connect(gemini);
  const split = await splitSheet(plan, { limit, inputs: desk.files.inputs, signal });
  const shardFiles = split.shards.map(({ requests }) => requests);
  await checkAttachments(shardFiles, desk, signal);
  const name = run.displayName || parse(plan.input.name).name;
  const renamed = (requests: Snapshot): Snapshot => ({ ...requests, name });
  const items = split.shards.map((shard) =>
    itemOf({ ...shard, requests: renamed(shard.requests) }, model, plan),
  );
  const unsent =
    split.emptyRows > 0 ? [`Not sent: ${plural(split.emptyRows, "row")} with an empty prompt.`] : [];

  const answer = await startJob(
    {
      provider: geminiBatch,
      items,
      group: { label: name, finisher: sheetFinisher, plan },
      notices: [...unsent, ...split.notices],
      take,
      maxCostUsd,
      dryRun,
      ...destinationOf(run, split),
    },
    context,
    { waitSeconds },
  );
  const reply = batchReply(answer);
  return dryRun ? withPreview(reply, split) : reply;
}

export function itemOf(shard: Shard, model: string, { task }: SheetPlan): OrderItem<TextBatchDraft> {
  const { requests: input, rows, tokens } = shard;
  return {
    draft: { model, kind: task.kind, input, size: { rows, tokens } },
    label: input.name,
    facts: { shard },
  };
}

function destinationOf({ outputFile, outputLocation }: Run, { extension }: Split): Terms {
  if (!outputFile) return { folder: outputLocation };
  const { dir, base, ext } = parse(outputFile);
  if (/^\.[a-z]+$/i.test(ext) && ext.toLowerCase() !== extension) {
    throw new LonghaulError(`The output for this input is a ${extension} file, not ${ext}`, {
      remedy: `End outputFile in ${extension}`,
    });
  }
  return { folder: dir || outputLocation, fileName: base };
}

function withPreview(
  { text, data }: Reply<BatchResult>,
  { shards, firstPrompts, columns }: Split,
): Reply<BatchResult> {
  const preview = {
    rows: sumBy(shards, ({ rows }) => rows),
    batches: shards.length,
    columns: columns.slice(0, COLUMNS_SHOWN).map((name) => excerpt(name, 80)),
    prompts: firstPrompts,
    inputTokens: sumBy(shards, ({ tokens }) => tokens.input),
    outputTokens: sumBy(shards, ({ tokens }) => tokens.output),
  };
  const basis = `The estimate allows ${ASSUMED_ANSWER_TOKENS} tokens for each answer with its thinking, or maxOutputTokens if that is less.`;
  const notices = preview.outputTokens > 0 ? [basis] : [];
  return {
    text: lines(
      `${plural(preview.rows, "row")}, about ${preview.inputTokens} tokens in and ${preview.outputTokens} out.`,
      notices,
      `Columns: ${JSON.stringify(preview.columns)}`,
      firstPrompts.map((prompt, at) => `Prompt ${at + 1}: ${JSON.stringify(prompt)}`),
      text,
    ),
    data: { ...data, preview, notices: [...(data.notices ?? []), ...notices] },
  };
}
