// A group's page: the gallery's own view, with the rows inside it and the files by relative links.

import { relative, sep } from "node:path";
import {
  type Counts,
  type Finishing,
  type Job,
  type JobReport,
  type RowResult,
  totalCost,
} from "@longhaul/contracts";
import { formatCost, formatCounts } from "@longhaul/formatters";
import type { Card, Row, SavedPage } from "@longhaul/gallery";
import { countRows, withEarlierTakes } from "@longhaul/job-engine";
import { GroupRows, type Wording } from "./group-rows.ts";

/** It leaves 20,000 characters for each of 1,000 prompts, and 1,000 for each cell of the largest table. */
const CHARACTERS = 20e6;
const ROWS_PER_WRITE = 200;

export interface PageContent {
  results: readonly RowResult[];
  /** Reads the results of some of the members, by which earlier takes are found. */
  resultsIn(members: JobReport[]): RowResult[];
  role: string;
  /** Follows the group's name, where it has no folder of its own. */
  suffix?: string;
}

/** Reads none of the results' files, so it costs the same wherever they are kept. */
export async function savePage(
  { results, resultsIn, role, suffix }: PageContent,
  context: Finishing,
): Promise<void> {
  const { group, members, save } = context;
  const { view, scriptHash } = await import("@longhaul/gallery");
  const rows = new GroupRows(group, withEarlierTakes(results, members, resultsIn));
  const folder = group.destinations.at(-1)?.folder ?? "";
  const wording: Wording = {
    characters: CHARACTERS,
    locate(file) {
      const parts = relative(folder, file.path).split(sep);
      return { path: parts.join("/"), uri: parts.map(encodeURIComponent).join("/") };
    },
  };
  const head: Omit<SavedPage, "rows"> = {
    ...rows.summary(wording),
    card: cardOf(group, countRows(results), members),
    savedAt: Date.now(),
  };

  function* content(): Generator<string> {
    const sources = `script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src 'self' file:; media-src 'self' file:`;
    yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${sources}">
<title>Results</title>
${view}<noscript>This page needs JavaScript. The results table beside it lists the same rows.</noscript>
<script type="application/json" id="saved">${inScript(head).slice(0, -1)},"rows":[`;
    yield* listed(rows.rows(rows.lines("all"), wording));
    yield "]}</script>\n</html>\n";
  }
  await save({
    role,
    ...(group.ownFolder ? { name: "index" } : { suffix }),
    extension: "html",
    content: content(),
  });
}

function* listed(rows: Iterable<Row>): Generator<string> {
  let [text, count] = ["", 0];
  for (const row of rows) {
    text += `${count > 0 ? "," : ""}\n${inScript(row)}`;
    count += 1;
    if (count % ROWS_PER_WRITE > 0) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** JSON in which no text can end the element that holds it. */
function inScript(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

function cardOf(group: Job, counts: Counts, members: readonly JobReport[]): Card {
  const { total, pending } = counts;
  const cost = totalCost(members.map(({ job }) => job));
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
