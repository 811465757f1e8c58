import type { Job, MemberRow, Quote, QuotedItem, Route, Workspace } from "@longhaul/contracts";
import { z } from "zod";

/** One image or video, checked and priced, before it is known whether it has to be bought. */
export interface MediaRow extends Omit<MemberRow, "usd"> {
  label: string;
  /** The quote for this row alone, even if it is sent in a batch. */
  quote: Quote;
  route: Route;
}

/** How rows become purchases, and how they are read back from a member. */
export interface Packing {
  /** `total` is the number of rows in the whole group. */
  pack(rows: readonly MediaRow[], total: number, workspace: Workspace): Promise<QuotedItem[]>;
  unpack(member: Job): MediaRow[];
  /** Whether a member with this route may hold several rows. */
  batches(route: Route): boolean;
  /** Why a member that succeeded has no file for some of its rows, by role. */
  failures(member: Job): Readonly<Record<string, string>>;
}

const prompted = z.object({ prompt: z.string() });

/** One purchase for each row, so that a crash leaves only the rows in flight with an unknown outcome. */
export const oneByOne: Packing = {
  pack: async (rows) => rows.map(itemOf),
  unpack({ rows: [stored] = [], position, request, model, label, route, cost }) {
    // A member made by version 0.1.0 stores no row, so its number comes from its position.
    const { usd, ...row } = stored ?? {
      number: position + 1,
      usd: cost.basis === "estimate" ? cost.usd : undefined,
    };
    return [
      {
        ...row,
        label: prompted.safeParse(request).data?.prompt ?? label,
        route,
        quote: { request, model, usd },
      },
    ];
  },
  batches: () => false,
  failures: () => ({}),
};

export function itemOf(row: MediaRow): QuotedItem {
  const { label, quote, route, number, claim } = row;
  return {
    label,
    quote,
    route,
    position: number - 1,
    rows: [storedRow(row, undefined)],
    claims: claim && [claim],
  };
}

export function storedRow(
  { number, key, fileName, claim, quote }: MediaRow,
  role: string | undefined,
): MemberRow {
  return { number, key, fileName, claim, role, usd: quote.usd };
}

/** What a member that buys nothing keeps in its `facts`. */
export const reuseFacts = z.object({
  /** Which of its holder's files is meant. */
  holderRole: z.string().optional(),
  /** Why it got no result. `released`: the holder gave the row up, so this member's group buys it. */
  standing: z.enum(["released", "failed", "in_doubt"]).optional(),
});

export type ReuseFacts = z.output<typeof reuseFacts>;
