// A group's page: the gallery's own view, with the rows inside it and the files by relative links.

import { relative, sep } from "node:path";
import {
  type Cost,
  type Counts,
  type Job,
  type RowWithTakes,
  type Saving,
  sumCosts,
} from "@longhaul/contracts";
import { formatCost, formatCounts } from "@longhaul/formatters";
import type { Card, RowSummary, SavedPage } from "@longhaul/gallery";
import { countRows, sumCounts } from "@longhaul/job-engine";
import { chunk, sumBy } from "es-toolkit";
import { GroupRows, type Wording } from "./group-rows.ts";

/** It leaves 20,000 characters for each of 1,000 prompts, and 1,000 for each cell of the largest table. */
const CHARACTERS = 20e6;
const ROWS_PER_WRITE = 200;

/** Some of a group's rows, whole. */
export interface PagePart {
  results: readonly RowWithTakes[];
  /** Of the members that were read for them. */
  cost: Cost | undefined;
}

export interface PageContent {
  /** In order. Only one is in memory at a time. */
  parts: AsyncIterable<PagePart> | Iterable<PagePart>;
  role: string;
  /** Follows the group's name, where it has no folder of its own. */
  suffix?: string;
}

/** Reads none of the results' files, so it costs the same wherever they are kept. */
export async function savePage({ parts, role, suffix }: PageContent, { group, save }: Saving): Promise<void> {
  const { view, scriptHash } = await import("@longhaul/gallery");
  const folder = group.destinations.at(-1)?.folder ?? "";
  const locate: Wording["locate"] = (file) => {
    const names = relative(folder, file.path).split(sep);
    return { path: names.join("/"), uri: names.map(encodeURIComponent).join("/") };
  };

  async function* data(): AsyncGenerator<string> {
    const [summaries, counts, costs]: [RowSummary[], Counts[], Cost[]] = [[], [], []];
    let written = 0;
    yield '{"rows":[';
    for await (const { results, cost } of parts) {
      const rows = new GroupRows(group, results, written);
      const wording = { locate, characters: CHARACTERS * Math.min(1, results.length / group.units) };
      for (const some of chunk([...rows.rows(rows.lines("all"), wording)], ROWS_PER_WRITE))
        yield some.map((row) => `${written++ > 0 ? "," : ""}\n${inScript(row)}`).join("");
      summaries.push(rows.summary(wording));
      counts.push(countRows(results));
      if (cost) costs.push(cost);
    }
    const rest: Omit<SavedPage, "rows"> = {
      ...mergeSummaries(summaries),
      card: cardOf(group, sumCounts(counts), sumCosts(costs)),
      savedAt: Date.now(),
    };
    yield `],${inScript(rest).slice(1)}`;
  }

  async function* content(): AsyncGenerator<string> {
    const sources = `script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src 'self' file:; media-src 'self' file:`;
    yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${sources}">
<title>Results</title>
${view}<noscript>This page needs JavaScript. The results table beside it lists the same rows.</noscript>
<script type="application/json" id="saved">`;
    yield* data();
    yield "</script>\n</html>\n";
  }
  await save({
    role,
    ...(group.ownFolder ? { name: "index" } : { suffix }),
    extension: "html",
    content: content(),
  });
}

function mergeSummaries(parts: readonly RowSummary[]): RowSummary {
  return {
    steps: (parts[0]?.steps ?? []).map((step, at) => ({
      ...step,
      shape: parts.map(({ steps }) => steps[at]?.shape).find(Boolean),
    })),
    joins: parts.flatMap(({ joins }) => joins),
    total: sumBy(parts, ({ total }) => total),
    failed: sumBy(parts, ({ failed }) => failed),
    inDoubt: parts.some(({ inDoubt }) => inDoubt),
  };
}

/** JSON in which no text can end the element that holds it. */
function inScript(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

function cardOf(group: Job, counts: Counts, cost: Cost | undefined): Card {
  const { total, pending } = counts;
  return {
    id: group.id,
    state: stateOf(group, counts),
    live: pending > 0 || group.state === "running",
    label: group.label,
    model: group.model,
    createdAt: group.createdAt,
    progress: (100 * (total - pending)) / total,
    cost: cost && formatCost(cost),
    counts: formatCounts({ ...counts }),
    errors: [],
    notes: [],
    files: [],
  };
}

/** The page is written before the group's end, or its hold, is recorded. */
function stateOf({ state, cancel }: Job, { total, succeeded, pending, cancelled }: Counts): string {
  if (pending > 0) return state === "running" ? state : "unfinished";
  if (succeeded > 0) return succeeded === total ? "succeeded" : "partial";
  return cancelled === total || (cancel && cancelled > 0) ? "cancelled" : "failed";
}
