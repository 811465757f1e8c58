import { basename } from "node:path";
import { isSnapshot, type Job } from "@longhaul/contracts";

/** The names under which adapters and workflows store what a user wrote. */
const PROSE = new Set(["prompt", "text", "template"]);

/** The form in which text is compared, whatever its letter case, spacing or way of encoding accents. */
export function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** What a search finds a job by: its prompts, its rows' keys, its model, and the names of its inputs and files. */
export function wordsOf({ label, model, request, rows = [], files }: Job): string {
  const prose = new Set(proseIn(request).map(fold));
  const names = [model, ...rows.flatMap(({ key }) => key ?? []), ...files.map(({ path }) => basename(path))];
  // A label is usually the start of the prompt.
  const [first = ""] = prose;
  const own = first.startsWith(fold(label)) ? [] : [label];
  return [...new Set([...prose, ...[...own, ...names].map(fold)])].join("\n");
}

function proseIn(value: unknown, name = ""): string[] {
  if (typeof value === "string") return PROSE.has(name) ? [value] : [];
  if (isSnapshot(value)) return [String(value.name)];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) => proseIn(field, key));
}
