import { isDeepStrictEqual } from "node:util";
import type { Job, Provider, QuotedItem, Workspace } from "@longhaul/contracts";
import {
  economyImages,
  economyRequest,
  type ImageSettings,
  imageRequest,
  inParts,
  quoteEconomyImage,
  quoteEconomyPart,
} from "@longhaul/providers/images";
import { groupBy, partition } from "es-toolkit";
import { z } from "zod";
import { type MediaRow, oneByOne, type Packing, storedRow } from "../media/member.ts";

const economyFacts = z.object({ failures: z.record(z.string(), z.string()).default({}) });

/** Stands in for the economy adapter to quote rows one by one. They are packed into batches afterwards. */
export const economyRows: Provider = { ...economyImages, quote: quoteEconomyImage };

/** Packs economy rows into batches, one model in each, and leaves every other row a purchase of its own. */
export const imagePacking: Packing = {
  async pack(rows, total, workspace) {
    const [economy, direct] = partition(rows, ({ route }) => route.provider === economyImages.name);
    const items = await oneByOne.pack(direct, total, workspace);
    for (const ofModel of Object.values(groupBy(economy, ({ quote }) => `model ${quote.model}`)))
      items.push(...(await inBatches(ofModel, total, workspace)));
    return items;
  },

  unpack(member) {
    if (!isBatch(member)) return oneByOne.unpack(member);
    const { route, model, cost, units, rows = [] } = member;
    const { settings: shared, images } = economyRequest.parse(member.request);
    const share = cost.basis === "estimate" && cost.usd !== undefined ? cost.usd / units : undefined;
    return images.map(({ key: role, prompt, settings = shared }, index) => {
      const { usd = share, ...row } = rows[index] ?? { number: Number(role), usd: undefined };
      return { ...row, role, label: prompt, route, quote: { request: { ...settings, prompt }, model, usd } };
    });
  },

  batches: ({ provider }) => provider === economyImages.name,
  failures: (member) => (isBatch(member) ? economyFacts.parse(member.facts).failures : {}),
};

function isBatch({ route, reuse }: Job): boolean {
  return route.provider === economyImages.name && !reuse;
}

async function inBatches(
  rows: readonly MediaRow[],
  total: number,
  workspace: Workspace,
): Promise<QuotedItem[]> {
  const entries = rows.map((row) => {
    const { prompt, ...settings } = imageRequest.parse(row.quote.request);
    // The ledger drops undefined fields, so settings are compared as it stores them.
    const stored: ImageSettings = JSON.parse(JSON.stringify(settings));
    return { row, prompt, settings: stored, key: String(row.number).padStart(String(total).length, "0") };
  });
  const [first] = entries;
  if (!first) return [];
  const images = entries.map(({ key, prompt, settings }) =>
    isDeepStrictEqual(settings, first.settings) ? { key, prompt } : { key, prompt, settings },
  );

  const items: QuotedItem[] = [];
  for (const part of inParts({ settings: first.settings, images })) {
    const packed = entries.splice(0, part.images.length);
    items.push({
      quote: await quoteEconomyPart(part, workspace),
      route: first.row.route,
      label: part.images[0]?.prompt ?? "",
      rows: packed.map(({ row, key }) => storedRow(row, key)),
      claims: packed.flatMap(({ row, key }) => (row.claim ? { ...row.claim, role: key } : [])),
    });
  }
  return items;
}
