import type { Provider, Submission, Terms } from "@longhaul/contracts";
import { type Desk, fingerprint, fingerprintOrder } from "@longhaul/job-engine";
import type { Layout } from "@longhaul/sheets";
import { KEY_BYTES, markOccurrences, writeKey } from "../rows/keys.ts";
import { STANDING, scopeOf } from "../rows/reuse.ts";
import { fileNames, type Nameable } from "./file-names.ts";
import type { MediaRow } from "./member.ts";
import type { InputRow, MediaPlan } from "./plan.ts";
import { planRound } from "./reuse.ts";
import type { MediaWorkflow } from "./workflow.ts";

/** One image or video that is asked for. */
export interface WantedRow extends Nameable {
  provider: Provider;
  draft: unknown;
  /** Adds the row's location in the table to an error. */
  locate?(error: unknown): unknown;
}

export interface MediaOrder extends Terms {
  workflow: MediaWorkflow;
  label: string;
  rows: readonly WantedRow[];
  /**
   * The table that the rows came from. Without one, they were typed, and are reused only by a repeat within a
   * day.
   */
  input?: { columns: string[]; layout: Layout; rows: InputRow[] };
  /** False buys every row afresh. */
  reuse?: boolean;
  ownFolder: boolean;
  notices?: string[];
}

/** Orders a group in which each row is bought only if no other job holds it. */
export async function orderMedia(order: MediaOrder, desk: Desk): Promise<Submission> {
  const { workflow, label, ownFolder, reuse = true, take = 1 } = order;
  const { workspace } = desk;
  const quoted = await quoteRows(order, desk);
  const total = quoted.length;
  const whole = await workflow.packing.pack(quoted, total, workspace);
  // Version 0.1.0 put positions in the fingerprint only for image batches, and this must match it.
  const items = workflow.name ? whole : whole.map(({ position: _position, ...item }) => item);
  const requests = fingerprintOrder(items, { group: { finisher: workflow } });
  const same = reuse || !order.input ? requests : fingerprint([requests, "afresh"]);

  const rows = withClaims(quoted, order, order.input ? take : [take, same]);
  const input = order.input && {
    ...order.input,
    rows: await workspace.inputs.keep("rows", [JSON.stringify(order.input.rows)]),
  };
  const skipped = order.input?.rows.filter(({ numbers }) => numbers.length === 0).length ?? 0;
  const variant = fingerprint([
    input,
    rows.map(({ key, fileName, route }) => [key, fileName, route.provider]),
  ]);

  return desk.place(async () => {
    const claimsAfter = input && reuse ? 0 : await workspace.latestClaim();
    const options = { packing: workflow.packing, total, claimsAfter, buysUpTo: STANDING.free };
    const round = await planRound(rows, options, workspace);
    const plan: MediaPlan = { claimsAfter, input };
    const { project, maxCostUsd, dryRun, folder, notices = [] } = order;
    return {
      ...round,
      rows: { ...round.rows, skipped },
      notices: [...notices, ...rows.flatMap(({ quote }) => quote.notices ?? [])],
      fingerprint: same,
      project,
      group: { label, finisher: workflow, plan, ownFolder, variant, isLive: true },
      take,
      maxCostUsd,
      dryRun,
      folder,
    };
  });
}

async function quoteRows({ rows, ownFolder }: MediaOrder, desk: Desk): Promise<MediaRow[]> {
  const names = ownFolder ? fileNames(rows) : [];
  const quoted: MediaRow[] = [];
  for (const [index, { provider, draft, label, key, locate }] of rows.entries()) {
    const call = desk.connect(provider.service);
    try {
      const quote = await provider.quote(draft, call);
      quoted.push({
        number: index + 1,
        key,
        fileName: names[index],
        label,
        quote,
        route: desk.routeTo(provider),
      });
    } catch (error) {
      throw locate?.(error) ?? error;
    }
  }
  return quoted;
}

/**
 * A row's key is its service, address and request, with `salt` and its occurrence. The adapter is no part of
 * it.
 */
function withClaims(rows: readonly MediaRow[], order: MediaOrder, salt: unknown): MediaRow[] {
  const scopes = rows.map(({ quote, route }, index) =>
    scopeOf(order.rows[index]?.provider.service.name, route, quote.request, salt),
  );
  const keys = Buffer.alloc(rows.length * KEY_BYTES);
  for (const [index, scope] of scopes.entries()) writeKey(keys, index, scope);
  markOccurrences(keys);
  return rows.map((row, index) => ({
    ...row,
    claim: {
      scope: scopes[index] ?? "",
      keys: keys.toString("base64", index * KEY_BYTES, (index + 1) * KEY_BYTES),
    },
  }));
}
