import { LonghaulError, slug } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";

export interface Nameable {
  label: string;
  key?: string;
  fileName?: string;
  /** The words that come from its row. */
  words?: string;
  /** Where the user finds it in the table. Results of one row share it. */
  sourceRow?: number;
}

/**
 * A name for each result's file: the one asked for, or its key, or its number and the words that set it
 * apart.
 */
export function fileNames(rows: readonly Nameable[]): string[] {
  const slugs = distinctSlugs(rows);
  const byName = new Map<string, Nameable[]>();
  const sharing = rows.map((row) => {
    const asked = (row.fileName ?? row.key)?.normalize().toLowerCase();
    if (asked === undefined) return [];
    const others = byName.get(asked) ?? [];
    if (others.some(({ sourceRow }) => sourceRow !== row.sourceRow)) throw sameName(others[0], row);
    others.push(row);
    byName.set(asked, others);
    return others;
  });
  return rows.map((row, index) => {
    const asked = row.fileName ?? row.key;
    if (asked === undefined)
      return `${String(index + 1).padStart(String(rows.length).length, "0")}-${slugs[index]}`;
    const siblings = sharing[index] ?? [];
    return siblings.length > 1 ? `${asked}-${siblings.indexOf(row) + 1}` : asked;
  });
}

/**
 * Picks the slugs that best tell the rows apart: from the prompt's first words, the row's own words, or the
 * prompt after the start that all share.
 */
function distinctSlugs(rows: readonly Nameable[]): string[] {
  const labels = rows.map(({ label }) => label);
  const start = sharedStart(labels);
  const candidates = [
    labels,
    rows.map(({ words, label }) => words?.trim() || label),
    labels.map((label) => label.slice(start)),
  ];
  const slugged = candidates.map((texts) => texts.map(slug));
  const variety = slugged.map((slugs) => new Set(slugs).size);
  return slugged[variety.indexOf(Math.max(...variety))] ?? [];
}

/** The length of the whole words with which all the texts start. */
export function sharedStart(texts: readonly string[]): number {
  const [first = ""] = texts;
  let shared = first.length;
  for (const text of texts) {
    let at = 0;
    while (at < shared && text[at] === first[at]) at += 1;
    shared = at;
  }
  return first.slice(0, shared).lastIndexOf(" ") + 1;
}

function sameName(first: Nameable | undefined, second: Nameable): LonghaulError {
  const name = JSON.stringify(excerpt(second.fileName ?? second.key ?? "", 80));
  return new LonghaulError(`Rows ${first?.sourceRow} and ${second.sourceRow} would both be named ${name}`, {
    remedy: "Name the files from columns that tell the rows apart",
  });
}
