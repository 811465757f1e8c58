import {
  explain,
  type Job,
  type QuotedItem,
  type Submission,
  type Terms,
  totalCost,
  type UserFiles,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { callTo } from "../dependencies.ts";
import type { DeskContext } from "./caller.ts";
import { ConsentRequired, capRefusal, objectionTo, type Proposal } from "./consent.ts";
import { allowanceFor, claimsOf, destinationOf, draftJobs, noticesOf } from "./draft-jobs.ts";
import { fingerprintOrder, type Order, type QuotedOrder } from "./order.ts";
import { redirect } from "./redirect.ts";

export async function quoteOrder(
  { provider, ...order }: Order,
  { deps, caller }: DeskContext,
): Promise<QuotedOrder> {
  const call = callTo(provider.service, deps, caller.signal);
  const route = deps.accounts.routeTo(provider);
  const items: QuotedItem[] = [];
  for (const { draft, ...item } of order.items)
    items.push({ ...item, route, quote: await provider.quote(draft, call) });
  return { ...order, items, fingerprint: fingerprintOrder(items, order) };
}

/**
 * Puts an order in the ledger, unless it is a repeat, a dry run, or more than may be spent. Returns undefined
 * if another order has claimed rows since this one was planned.
 */
export async function submit(
  order: QuotedOrder,
  files: UserFiles,
  context: DeskContext,
): Promise<Submission | undefined> {
  const { deps, caller } = context;
  const { retryOf, rows, claimsRead, dryRun = false } = order;
  const folder = await (dryRun || retryOf
    ? files.resolve(order.folder ?? ".")
    : files.writableFolder(order.folder));
  const earlier = retryOf ? await deps.ledger.members(retryOf.id) : [];
  const { job, members } = draftJobs(order, { folder, earlier }, context);

  const identity = { fingerprint: order.fingerprint, take: order.take ?? 1 };
  const bought = (members ?? [job]).filter(({ reuse }) => !reuse);
  const cost = totalCost(bought);
  const summary = summarise(
    job,
    sumBy(bought, ({ units }) => units),
    context,
  );
  const proposal: Proposal = {
    summary,
    cost,
    maxCostUsd: order.maxCostUsd,
    warning: order.warning,
    identity,
  };
  const objection = objectionTo(proposal, context);

  caller.signal.throwIfAborted();
  const verdict = await deps.ledger.admit({
    job,
    members,
    retry: retryOf !== undefined,
    claims: claimsOf(order.items, members),
    claimsRead,
    identity,
    caps: deps.settings.caps,
    preview: dryRun || objection !== undefined,
  });
  if (verdict.outcome === "stale") return undefined;
  if (verdict.outcome === "repeated") {
    if (!dryRun) await resume(verdict.job, order, context);
    if (!dryRun && !retryOf)
      await redirect(verdict.job, destinationOf(verdict.job, order, folder, deps.store), context);
    return { ...verdict, outcome: "repeated", cost };
  }

  const refusal = "job" in verdict ? objection : capRefusal(verdict, proposal, caller);
  if (dryRun) {
    // Needing consent is not an objection, since the real call would ask the user.
    const objection = refusal && !(refusal instanceof ConsentRequired) ? explain(refusal) : undefined;
    const notices = retryOf ? noticesOf(order, deps) : job.notices;
    return {
      job: { ...job, notices },
      outcome: "quoted",
      nextTake: identity.take + 1,
      cost,
      rows,
      objection,
    };
  }
  if (refusal || !("job" in verdict)) throw refusal;
  context.wakeRunner();
  return { ...verdict, cost, rows };
}

/** Resumes a held group if these terms cover what it has left to buy. Otherwise throws, as an order would. */
export async function resume(group: Job, { maxCostUsd }: Terms, context: DeskContext): Promise<void> {
  if (!group.hold) return;
  const { deps } = context;
  const { cost } = group.hold;
  const summary = `What ${group.id} has left to buy`;
  const objection = objectionTo({ summary, cost, maxCostUsd, identity: [group.id, group.round] }, context);
  if (objection) throw objection;
  const allowance = allowanceFor({ earlier: await deps.ledger.members(group.id), cost, maxCostUsd }, deps);
  await deps.ledger.update([{ id: group.id, event: { type: "resumed", allowance } }]);
  context.wakeRunner();
}

function summarise({ model, route }: Job, units: number, { deps }: DeskContext): string {
  const title = deps.providers.find(({ name }) => name === route.provider)?.service.title ?? route.provider;
  return `${units === 1 ? "This request" : `This batch of ${units}`} for ${model} on ${title}`;
}
