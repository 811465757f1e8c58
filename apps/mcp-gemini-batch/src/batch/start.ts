import { parse } from "node:path";
import { formatUsd, type Terms } from "@longhaul/contracts";
import { excerpt, lines, plural, type Reply } from "@longhaul/formatters";
import { answerSubmission, LONGEST_WAIT_SECONDS, type ToolContext } from "@longhaul/mcp-core";
import { ASSUMED_ANSWER_TOKENS } from "@longhaul/providers/gemini";
import { orderSheet, type SheetOrder, type SheetPlan, type Split } from "@longhaul/workflows/sheet";
import { sumBy } from "es-toolkit";
import { checkAttachments } from "../files/ownership.ts";
import { type BatchResult, batchReply } from "./reply.ts";

const COLUMNS_SHOWN = 40;

export interface Run
  extends Pick<
    SheetOrder,
    | "model"
    | "notices"
    | "reading"
    | "limit"
    | "reuse"
    | "dedupe"
    | "typed"
    | "project"
    | "take"
    | "maxCostUsd"
    | "dryRun"
  > {
  displayName?: string;
  outputLocation?: string;
  outputFile?: string;
  waitSeconds?: number;
}

export async function startSheet(
  plan: SheetPlan,
  run: Run,
  context: ToolContext,
): Promise<Reply<BatchResult>> {
  const { desk, signal } = context;
  const order: SheetOrder = {
    ...run,
    ...destinationOf(run),
    plan,
    name: run.displayName || parse(plan.input.name).name,
    check: desk.isRemote
      ? ({ shards }) =>
          checkAttachments(
            shards.map(({ requests }) => requests),
            desk,
            signal,
          )
      : undefined,
  };
  const { submission, split, usdNow } = await orderSheet(order, desk);
  const isNow = plan.options?.mode === "now";
  const waitSeconds = run.waitSeconds ?? (isNow ? LONGEST_WAIT_SECONDS : undefined);
  const reply = batchReply(await answerSubmission(submission, order, context, { waitSeconds }));
  return run.dryRun && split ? withPreview(reply, split, isNow || run.typed ? undefined : usdNow) : reply;
}

function destinationOf({ outputFile, outputLocation }: Run): Terms {
  if (!outputFile) return { folder: outputLocation };
  const { dir, base } = parse(outputFile);
  return { folder: dir || outputLocation, fileName: base };
}

function withPreview(
  { text, data }: Reply<BatchResult>,
  { shards, firstPrompts, columns }: Split,
  usdNow: number | undefined,
): Reply<BatchResult> {
  const preview = {
    rows: sumBy(shards, ({ rows }) => rows),
    batches: shards.length,
    columns: columns.slice(0, COLUMNS_SHOWN).map((name) => excerpt(name, 80)),
    prompts: firstPrompts,
    inputTokens: sumBy(shards, ({ tokens }) => tokens.input),
    outputTokens: sumBy(shards, ({ tokens }) => tokens.output),
    usdNow,
  };
  const basis = `The estimate allows ${ASSUMED_ANSWER_TOKENS} tokens for each answer with its thinking, or maxOutputTokens if that is less.`;
  const now = usdNow ? [`With mode "now" the answers come at once, for about ${formatUsd(usdNow)}.`] : [];
  const notices = [...(preview.outputTokens > 0 ? [basis] : []), ...now];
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
