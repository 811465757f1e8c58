import type { Submission, UserFiles } from "@longhaul/contracts";
import { explain, type Job, sameDestination, totalCost } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { callTo } from "../dependencies.ts";
import type { Change } from "../job/transition.ts";
import type { DeskContext } from "./caller.ts";
import { ConsentRequired, capRefusal, objectionTo, type Proposal } from "./consent.ts";
import { destinationOf, draftJobs, memberDestination } from "./draft-jobs.ts";
import { fingerprint, type Order, type QuotedItem, type Terms } from "./order.ts";
import { reportPurchase } from "./report.ts";

/** Puts an order in the ledger, unless it is a repeat, a dry run, or more than may be spent. */
export async function submit(order: Order, files: UserFiles, context: DeskContext): Promise<Submission> {
  const { deps, caller } = context;
  const { provider, group, retryOf, dryRun = false } = order;
  const items = await quoteItems(order, context);
  const folder = await (dryRun || retryOf
    ? files.resolve(order.folder ?? ".")
    : files.writableFolder(order.folder));
  const earlier = retryOf ? await deps.ledger.members(retryOf.id) : [];
  const firstPosition = earlier.reduce((next, { position }) => Math.max(next, position + 1), 0);
  const { job, members } = draftJobs(order, items, { folder, firstPosition }, context);

  const identity = {
    fingerprint: fingerprint({
      provider: provider.name,
      baseUrl: job.route.baseUrl,
      requests: items.map(({ quote, position }) => [quote.request, position]),
      group: retryOf?.id ?? (group && [group.finisher?.name, group.plan]),
    }),
    take: order.take ?? 1,
  };
  const cost = totalCost(members ?? [job]);
  const units = sumBy(members ?? [job], (each) => each.units);
  const summary = `${units === 1 ? "This request" : `This batch of ${units}`} for ${job.model} on ${provider.service.title}`;
  const proposal: Proposal = {
    summary,
    cost,
    maxCostUsd: order.maxCostUsd,
    warning: order.warning,
    identity,
  };
  const objection = objectionTo(proposal, context);

  caller.signal.throwIfAborted();
  const { caps } = deps.settings;
  const preview = dryRun || objection !== undefined;
  const verdict = await deps.ledger.admit({ job, members, retry: !!retryOf, identity, caps, preview });
  if (verdict.outcome === "repeated") {
    if (!dryRun && !retryOf) await redirect(verdict.job, order, folder, context);
    return { ...verdict, outcome: "repeated", cost };
  }

  const refusal = "job" in verdict ? objection : capRefusal(verdict, proposal);
  if (dryRun) {
    // A question that the user will be asked is no refusal.
    const objection = refusal && !(refusal instanceof ConsentRequired) ? explain(refusal) : undefined;
    return { job, outcome: "quoted", nextTake: identity.take + 1, cost, objection };
  }
  if (refusal || !("job" in verdict)) throw refusal;
  context.wakeRunner();
  return { ...verdict, cost };
}

async function quoteItems({ provider, items }: Order, { deps, caller }: DeskContext): Promise<QuotedItem[]> {
  const call = callTo(provider.service, deps, caller.signal);
  const quoted: QuotedItem[] = [];
  for (const { draft, ...item } of items) quoted.push({ ...item, quote: await provider.quote(draft, call) });
  return quoted;
}

/** Asks for a job's files in another place, or for deleted ones again. Does nothing where all is as asked. */
export async function redirect(job: Job, terms: Terms, folder: string, context: DeskContext): Promise<void> {
  const { deps } = context;
  const destination = destinationOf(job, terms, folder, deps.store);
  // A member that a retry has replaced may still hold part of the result.
  const members = job.kind === "group" ? await deps.ledger.members(job.id) : [];
  const reports = await Promise.all([job, ...members].map((each) => reportPurchase(each, deps)));
  const intact = reports.every(
    ({ job: { destinations, resumeAs }, files, deletedFiles }) =>
      !resumeAs &&
      deletedFiles === 0 &&
      files.every((file) => sameDestination(file.destination, destinations.at(-1))),
  );
  if (intact && sameDestination(destination, job.destinations.at(-1))) return;

  const changes: Change[] = members.map((member) => ({
    id: member.id,
    event: { type: "redirected", destination: memberDestination(member, job, destination) },
  }));
  await deps.ledger.update([{ id: job.id, event: { type: "redirected", destination } }, ...changes]);
  context.wakeRunner();
}
