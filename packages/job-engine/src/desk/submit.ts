import {
  explain,
  type Job,
  type QuotedItem,
  type Submission,
  totalCost,
  type UserFiles,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { callTo } from "../dependencies.ts";
import { fold } from "../job/words.ts";
import type { DeskContext } from "./caller.ts";
import { ConsentRequired, capRefusal, objectionTo, type Proposal } from "./consent.ts";
import { isBought, worstCaseOf } from "./costs.ts";
import { claimsOf, destinationOf, draftJobs, noticesOf } from "./draft-jobs.ts";
import { fingerprintOrder, type Order, type QuotedOrder } from "./order.ts";
import { redirect } from "./redirect.ts";
import { resume } from "./resume.ts";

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
 * if another order has claimed one of its rows since this one was planned.
 */
export async function submit(
  order: QuotedOrder,
  files: UserFiles,
  context: DeskContext,
): Promise<Submission | undefined> {
  const { deps, caller } = context;
  const { retryOf, rows, claimsRead, premiumUsd, dryRun = false } = order;
  const folder = await (dryRun || retryOf
    ? files.resolve(order.folder ?? ".")
    : files.writableFolder(order.folder));
  const earlier = retryOf ? await deps.ledger.members(retryOf.id) : [];
  const { job, members } = draftJobs(order, { folder, earlier }, context);

  const identity = { fingerprint: order.fingerprint, take: order.take ?? 1 };
  const bought = members?.filter((_member, at) => isBought(order.items[at] as QuotedItem)) ?? [job];
  const cost = totalCost(bought);
  const worstUsd = worstCaseOf(order);
  const summary =
    order.summary ??
    summarise(
      job,
      sumBy(bought, ({ units }) => units),
      context,
    );
  const proposal: Proposal = {
    summary,
    cost,
    floorUsd: cost?.basis === "unknown" ? sumBy(bought, ({ quotedUsd = 0 }) => quotedUsd) : undefined,
    worstUsd,
    premiumUsd,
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
    toleranceUsd: premiumUsd,
    preview: dryRun || objection !== undefined,
  });
  if (verdict.outcome === "stale") return undefined;
  if (verdict.outcome === "repeated") {
    const resumed = !dryRun && (await resume(verdict.job, order, context));
    if (!dryRun && !retryOf)
      await redirect(verdict.job, destinationOf(verdict.job, order, folder, deps.store), context);
    return { ...verdict, outcome: "repeated", cost, resumed, notices: otherProject(verdict.job, order) };
  }

  const again =
    "job" in verdict && verdict.earlier && bought.length > 0 ? [boughtBefore(verdict.earlier)] : [];
  const refusal = "job" in verdict ? objection : capRefusal(verdict, proposal, caller);
  if (dryRun) {
    // Needing consent is not an objection, since the real call would ask the user.
    const objection = refusal && !(refusal instanceof ConsentRequired) ? explain(refusal) : undefined;
    const notices = [...again, ...(retryOf ? noticesOf(order, deps) : job.notices)];
    return {
      job: { ...job, notices },
      outcome: "quoted",
      nextTake: identity.take + 1,
      cost,
      worstUsd,
      rows,
      objection,
    };
  }
  if (refusal || !("job" in verdict)) throw refusal;
  if (!order.unread) context.outlay = { spent: "maybe", jobId: verdict.job.id };
  context.wakeRunner();
  if (again.length > 0)
    await deps.ledger.update([{ id: verdict.job.id, event: { type: "amended", notices: again } }]);
  return { job: verdict.job, outcome: "admitted", nextTake: verdict.nextTake, cost, worstUsd, rows };
}

/** A purchase is counted once, so a repeat does not move it. */
function otherProject({ project }: Job, { project: asked }: QuotedOrder): string[] | undefined {
  if (!asked || fold(asked) === fold(project ?? "")) return undefined;
  return [
    `It stays as it was first ordered: ${project ? `in the project ${JSON.stringify(project)}` : "in no project"}.`,
  ];
}

/** A request is a repeat only for a day, after which it is easily bought again by mistake. */
function boughtBefore({ id, createdAt }: Job): string {
  const day = new Date(createdAt).toISOString().slice(0, 10);
  return `${id} bought the same request on ${day}. That is over a day ago, so this is a new purchase.`;
}

function summarise({ model, route }: Job, units: number, { deps }: DeskContext): string {
  const title = deps.providers.find(({ name }) => name === route.provider)?.service.title ?? route.provider;
  return `${units === 1 ? "This request" : `This batch of ${units}`} for ${model} on ${title}`;
}
