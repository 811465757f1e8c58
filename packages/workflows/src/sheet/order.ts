import type { Finished, Finishing, Round, RowPlan, Submission, Terms } from "@longhaul/contracts";
import { type Desk, fingerprint, fingerprintOrder, type GroupOrder } from "@longhaul/job-engine";
import {
  chooseModel,
  geminiBatch,
  geminiDirect,
  geminiFileBatch,
  ignoredSettings,
  textCodec,
} from "@longhaul/providers/gemini";
import { STANDING } from "../rows/reuse.ts";
import { directPriceOf } from "./batches.ts";
import { suitsFirstRules } from "./lane.ts";
import { withOutputNamed } from "./output-format.ts";
import {
  SECONDS_IN_A_CALL,
  SHEET,
  SHEET_WITH_OPTIONS,
  type SheetPlan,
  type SheetRun,
  type StoredPlan,
} from "./plan.ts";
import { batchOf, planRound, type RoundContext, roundContext } from "./round.ts";
import { withinLimit } from "./sample.ts";
import { type Split, split } from "./split.ts";

/** A larger file is read by the runner, which has no deadline. A workbook is packed, and takes longer for its size. */
const BYTES_IN_A_CALL = { packed: 500_000, plain: 2_000_000 };

export interface SheetOrder extends Terms, Pick<SheetRun, "name" | "limit"> {
  plan: SheetPlan;
  model: string;
  dedupe?: boolean;
  reuse?: boolean;
  /** The requests were typed into the call, and are reused only by a repeat within a day. */
  typed?: boolean;
  /** Says what was read, where the input is not the user's own file. */
  reading?: string[];
  notices?: string[];
  /** Looks through the requests before anything is bought. They are then read within the call. */
  check?(split: Split): Promise<void>;
}

export interface SheetOrdered {
  submission: Submission;
  /** Absent where the runner reads the sheet. */
  split?: Split;
  /** What the rows to buy cost as direct calls. */
  usdNow?: number;
}

/** Orders a sheet, of which each row is bought only if no other job holds it. */
export async function orderSheet(order: SheetOrder, desk: Desk): Promise<SheetOrdered> {
  const { name, limit, dedupe = false, reuse = true, take = 1, maxCostUsd, dryRun, folder, fileName } = order;
  const { workspace } = desk;
  const { options, ...plan } = withOutputNamed(order.plan, fileName);
  const batching = options?.attach ? geminiFileBatch : geminiBatch;
  const route = desk.routeTo(options?.mode === "now" ? geminiDirect : batching);
  const model = chooseModel(order.model, plan.task.kind, desk.models);
  const settings = textCodec(plan.task).fromPrompt("");
  const notices = [...model.notices, ...ignoredSettings(settings.generationConfig, model.entry)];
  const scope = fingerprint([
    geminiBatch.service.name,
    route.baseUrl,
    model.id,
    settings,
    take,
    order.typed && plan,
  ]);
  const terms = { project: order.project, take, maxCostUsd, dryRun, folder, fileName };
  const planNow = async (isPlain: boolean): Promise<StoredPlan & { run: SheetRun }> => {
    const claimsAfter = reuse && !order.typed ? 0 : await workspace.latestClaim();
    return {
      ...plan,
      ...(!isPlain && { options }),
      run: { name, take, limit, dedupe, reuse, scope, claimsAfter },
    };
  };
  const groupOf = (stored: StoredPlan): GroupOrder & { variant: string } => ({
    label: name,
    finisher: { name: stored.options ? SHEET_WITH_OPTIONS : SHEET },
    variant: fingerprint({ dedupe, ...options }),
    plan: stored,
  });

  const isLarge =
    plan.input.bytes > BYTES_IN_A_CALL[/\.xls[xm]$/i.test(plan.input.name) ? "packed" : "plain"];
  if (isLarge && !dryRun && !order.check && !options?.attach) {
    const submission = await desk.place(async () => ({
      ...terms,
      items: [],
      unread: { route, model: model.id },
      notices,
      fingerprint: fingerprint(["unread", route.baseUrl, model.id, plan, limit, reuse]),
      group: groupOf(await planNow(!options)),
    }));
    return { submission };
  }

  const read = await split({ ...plan, options }, { ...workspace, limit, dedupe, seconds: SECONDS_IN_A_CALL });
  await order.check?.(read);
  read.reading = order.reading ?? read.reading;
  const isPlain = !dryRun && (await suitsFirstRules({ ...plan, options }, read, workspace.inputs));
  let usdNow: number | undefined;
  const submission = await desk.place(async () => {
    const stored = await planNow(isPlain);
    const context = await roundContext(
      stored,
      { model: model.id, route, spans: read.shards.length },
      workspace,
    );
    const round = await firstRound(read, stored.run, context);
    usdNow = directPriceOf(round.items, context);
    const bounded = await withinLimit(round, await desk.limitFor(maxCostUsd), context);
    return {
      ...bounded,
      notices: [...(bounded.notices ?? []), ...notices, ...(order.notices ?? [])],
      ...terms,
      group: groupOf(stored),
    };
  });
  return { submission, split: read, usdNow };
}

/** The runner's first step for a group that was admitted unread. */
export function readBehindTheCall(plan: StoredPlan & { run: SheetRun }, finishing: Finishing): Finished {
  const { run } = plan;
  return {
    async next({ limitUsd }) {
      const read = await split(plan, { ...finishing, limit: run.limit, dedupe: run.dedupe });
      const context = await roundContext(plan, { ...finishing.group, spans: read.shards.length }, finishing);
      const round = await firstRound(read, run, context);
      // With no limit and nobody to show it to, the worst case is not worth another pass over a large sheet.
      return limitUsd === Infinity ? round : withinLimit(round, limitUsd, context);
    },
  };
}

async function firstRound(
  { shards, emptyRows, asideRows, reading, placing, notices }: Split,
  { name, take, reuse }: SheetRun,
  context: RoundContext,
): Promise<Round & { fingerprint: string; rows: RowPlan }> {
  const wanted = shards.map((shard, index) => ({
    index,
    shard: { ...shard, requests: { ...shard.requests, name } },
  }));
  const round = await planRound(wanted, { buysUpTo: STANDING.free, isFirst: true }, context);

  // A repeat is known by the whole sheet, whatever part of it is bought.
  const { run: _run, options: _options, ...plan } = context.plan;
  const whole = wanted.map((each) => ({ ...batchOf(each, context), position: undefined }));
  const same = fingerprintOrder(whole, { group: { finisher: { name: SHEET }, plan } });
  return {
    ...round,
    take,
    fingerprint: reuse ? same : fingerprint([same, "afresh"]),
    rows: { ...round.rows, skipped: emptyRows + asideRows },
    notices: [...reading, ...notices, ...placing],
  };
}
