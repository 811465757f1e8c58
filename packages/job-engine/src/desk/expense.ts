import { explain, LonghaulError } from "../errors.ts";
import { type Cost, newJob } from "../job/job.ts";
import type { Provider } from "../provider/provider.ts";
import { boughtNothing } from "../provider/replies.ts";
import type { DeskContext } from "./caller.ts";
import { capRefusal, objectionTo, type Proposal } from "./consent.ts";
import { shortLabel } from "./draft-jobs.ts";

/** A paid call that is answered at once and leaves nothing to collect, such as a chat turn. */
export interface Expense {
  provider: Pick<Provider, "name" | "service">;
  model: string;
  label: string;
  /** Absent when the price is unknown. */
  estimateUsd: number | undefined;
  maxCostUsd?: number;
}

/** Reserves the estimate under the caps, makes the call, and puts what it really cost in its place. */
export async function spend<Result extends { usd?: number }>(
  expense: Expense,
  pay: () => Promise<Result>,
  context: DeskContext,
): Promise<Result> {
  const { ledger, accounts, settings } = context.workshop;
  const { owner, server } = context.caller;
  const { provider, model, label, estimateUsd, maxCostUsd } = expense;
  const unpriced: Cost =
    maxCostUsd === undefined ? { basis: "unknown" } : { usd: maxCostUsd, basis: "limit" };
  const cost: Cost = estimateUsd === undefined ? unpriced : { usd: estimateUsd, basis: "estimate" };

  const summary = `This call to ${model} on ${provider.service.title}`;
  const proposal: Proposal = { summary, cost, maxCostUsd, identity: [model, label] };
  const objection = objectionTo(proposal, context);
  if (objection) throw objection;
  const route = accounts.routeTo(provider);
  const job = newJob({
    kind: "expense",
    state: "succeeded",
    billed: true,
    label: shortLabel(label),
    owner,
    server,
    model,
    route,
    cost,
  });
  const verdict = await ledger.admit({ job, caps: settings.caps });
  if (!("job" in verdict)) throw capRefusal(verdict, proposal);

  const settle = (usd: number | undefined): Promise<unknown> =>
    ledger.update([{ id: job.id, event: { type: "amended", usd } }]);
  const result = await pay().catch(async (error: unknown) => {
    if (!boughtNothing(error)) throw new LonghaulError(explain(error), { spent: "maybe", cause: error });
    await settle(0);
    throw error;
  });
  await settle(result.usd);
  return result;
}
