// Turns a group's results into the rows that the gallery and the group's page show.

import { basename } from "node:path";
import { formatUsd, type Job, type RowResult, type RowWithTakes, type SavedFile } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import type { Cell, Row, RowFile, RowFilter, RowSummary, Step, Take } from "@longhaul/gallery";
import { groupBy, partition, sumBy } from "es-toolkit";
import { sharedStart } from "../media/file-names.ts";
import { isJoin } from "../table/local-models.ts";
import { readPlan, TABLE } from "../table/plan.ts";
import { kindOf, mimeTypeOf } from "./file-types.ts";
import { isOfTable, stateOfRow, usdOfRow } from "./summary.ts";

const CAPTION_CHARACTERS = 120;
/** A shared start that is shorter than this leaves room for the words that differ. */
const LONG_START = 24;
const LEAST_CHARACTERS = 200;
/** A join has no prompt or answer, so this is for its error. */
const JOIN_CHARACTERS = 1_000;
const LEAST_USD = 0.0001;

/** One row's cells, before they are worded. */
export interface Line {
  index: number;
  cells: [RowWithTakes, ...RowWithTakes[]];
}

export interface Wording {
  /** Where the view finds a file. */
  locate(file: SavedFile, job: Job): Pick<RowFile, "uri" | "path">;
  /** The length of all prompts together, and of all answers. Each take gets an equal share. */
  characters: number;
}

/** Wording a row costs the most, so it is done only for those that are shown. */
export class GroupRows {
  readonly #steps: Pick<Step, "name" | "model" | "isText">[];
  readonly #results: readonly RowWithTakes[];
  readonly #joins: RowWithTakes[];
  readonly #lines: Line[];
  readonly #rowsByKey = new Map<string, number>();

  /** `results` may be some of the rows, from `firstIndex` on. */
  constructor(group: Job, results: readonly RowWithTakes[], firstIndex = 0) {
    const isTable = group.finisher === TABLE;
    const [joins, steps] = partition(isTable ? readPlan(group.request).steps : [], isJoin);
    this.#steps = isTable
      ? steps.map(({ name, model, makes }) => ({ name, model, isText: makes === "text" }))
      : [{ name: "", model: group.model, isText: false }];
    [this.#joins, this.#results] = partition(results, ({ step }) => joins.some(({ name }) => name === step));
    // Whole-number keys are listed in rising order.
    const rows = Object.values(groupBy(this.#results, ({ number }) => number)) as Line["cells"][];
    this.#lines = rows.map((cells, at) => ({ index: firstIndex + at, cells }));
    for (const [{ key }] of rows) if (key) this.#rowsByKey.set(key, (this.#rowsByKey.get(key) ?? 0) + 1);
  }

  lines(filter: RowFilter): Line[] {
    return filter === "all" ? this.#lines : this.#lines.filter(({ cells }) => cells.some(hasFailed));
  }

  summary(wording: Wording): RowSummary {
    return {
      steps: this.#steps.map((step) => ({ ...step, shape: this.#shapeOf(step.name) })),
      joins: this.#joins.map((join, at) => ({
        ...rowOf([join]),
        index: -1 - at,
        title: join.step ?? "",
        caption: "All rows",
        name: join.step,
        cells: [cellOf(join, wording, JOIN_CHARACTERS)],
      })),
      total: this.#lines.length,
      failed: this.lines("failed").length,
      inDoubt: this.#results.some(({ inDoubt }) => inDoubt),
    };
  }

  *rows(lines: readonly Line[], wording: Wording): Generator<Row> {
    const takes = sumBy(lines, ({ cells }) => sumBy(cells, ({ earlier }) => 1 + earlier.length));
    const share = Math.max(LEAST_CHARACTERS, Math.floor(wording.characters / takes));
    const captionOf = captionsOf(this.#lines.map(({ cells: [first] }) => first));
    for (const { index, cells } of lines) {
      const [first] = cells;
      yield {
        ...rowOf(cells),
        index,
        title: excerpt(first.key || String(first.number), CAPTION_CHARACTERS),
        caption: captionOf(first),
        name: this.#retryName(first),
        cells: this.#steps.map(({ name }) => {
          const cell = cells.find(({ step = "" }) => step === name);
          return cell ? cellOf(cell, wording, share) : null;
        }),
      };
    }
  }

  /** A retry takes a name for a key where it can, and a key that several results share names them all. */
  #retryName({ key, number }: RowResult): string | undefined {
    if (key && this.#rowsByKey.get(key) === 1) return key;
    return this.#rowsByKey.has(String(number)) ? key || undefined : String(number);
  }

  #shapeOf(name: string): number | undefined {
    const [file] =
      this.#results.find(({ step = "", files }) => step === name && files.length > 0)?.files ?? [];
    if (file?.pixels) return file.pixels.width / file.pixels.height;
    return file && kindOf(file.path) === "video" ? 16 / 9 : undefined;
  }
}

/** Gives each row's prompt from where it first differs from the others', since a template may fill any caption. */
export function captionsOf(rows: readonly RowResult[]): (row: RowResult) => string {
  const prompts = rows.flatMap((row) => promptOf(row) ?? []);
  const start = prompts.some((prompt) => prompt !== prompts[0]) ? sharedStart(prompts) : 0;
  return (row) => {
    const prompt = promptOf(row) ?? "";
    return excerpt(prompt && start >= LONG_START ? `…${prompt.slice(start)}` : prompt, CAPTION_CHARACTERS);
  };
}

/** A cell that has no request yet, or no prompt, is labelled with its step's name. */
function promptOf({ label, step }: RowResult): string | undefined {
  return label === step ? undefined : label;
}

function hasFailed({ state }: RowResult): boolean {
  return state !== "succeeded" && state !== "pending";
}

/** A row's cost includes its earlier takes. */
function rowOf(cells: readonly RowWithTakes[]): Pick<Row, "state" | "failed" | "cost"> {
  const takes = cells.flatMap((cell) => [...cell.earlier, cell]);
  return { state: stateOfRow(cells) ?? "pending", failed: cells.some(hasFailed), cost: costOf(takes) };
}

function cellOf(result: RowWithTakes, { locate }: Wording, characters: number): Cell {
  const cut = (text: string | undefined): string | undefined => text && excerpt(text, characters);
  const takeOf = (take: RowResult): Take => ({
    state: take.state,
    prompt: cut(promptOf(take)),
    text: isOfTable(take) ? cut(take.facts.answer) : undefined,
    files: take.files.map((file) => {
      const [name, { bytes, savedAt }] = [basename(file.path), file];
      return {
        ...locate(file, take.job),
        name,
        kind: kindOf(name),
        mimeType: mimeTypeOf(name),
        bytes,
        savedAt,
      };
    }),
    cost: costOf([take]),
    error: cut(take.error),
  });
  const { blocked, inDoubt, earlier } = result;
  return {
    ...takeOf(result),
    blocked: blocked || undefined,
    inDoubt: inDoubt || undefined,
    earlier: earlier.length > 0 ? earlier.map(takeOf) : undefined,
  };
}

function costOf(cells: readonly RowResult[]): string | undefined {
  const usd = usdOfRow(cells);
  if (usd === undefined) return "price unknown";
  if (usd > 0) return usd < LEAST_USD ? `<${formatUsd(LEAST_USD)}` : formatUsd(usd);
  return cells.every(({ state }) => state === "succeeded") ? "free" : undefined;
}
