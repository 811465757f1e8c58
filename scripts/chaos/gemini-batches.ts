import { readFileSync } from "node:fs";
import type { Content } from "@longhaul/fakes";
import type { Batch, GeminiFake, Row } from "@longhaul/fakes/gemini";
import type { Purchase } from "./purchase.ts";

interface ResultLine {
  response?: { candidates: { content: { parts: { inlineData?: { data: string } }[] } }[] };
}

/** What the Gemini fake was asked in each batch, row by row. Its charges only name the batch. */
export class GeminiBatches {
  /** Asked once for each row, as its batch is created. */
  failsRow = (): boolean => false;
  readonly #gemini: GeminiFake;
  readonly #rows: { prompt: string; failed: boolean }[][] = [];

  constructor(gemini: GeminiFake) {
    this.#gemini = gemini;
    gemini.options.override = (row) => this.#note(row);
  }

  /** What a charge bought, if it was for a batch. */
  describe(id: string): Omit<Purchase, "id" | "model"> | undefined {
    const index = this.#gemini.batches.findIndex(({ name }) => name === id);
    const batch = this.#gemini.batches[index];
    if (!batch) return undefined;
    const rows = this.#rows[index] ?? [];
    const undone = batch.state === "FAILED" || batch.state === "CANCELLED";
    return {
      prompt: rows[0]?.prompt ?? "",
      requests: undone ? [] : rows.filter(({ failed }) => !failed).map(({ prompt }) => prompt),
      results: resultsOf(batch),
      undone,
    };
  }

  #note({ batch, index, prompt }: Row): "error" | undefined {
    if (batch === undefined) return undefined;
    const failed = this.failsRow();
    this.#rows[batch] ??= [];
    this.#rows[batch][index] = { prompt, failed };
    return failed ? "error" : undefined;
  }
}

/** A sheet's results are saved as Gemini wrote them, and an economy batch's as one file for each image. */
function resultsOf({ spec }: Batch): Content[] {
  const written = readFileSync(spec.resultsPath);
  const images = String(written)
    .trimEnd()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as ResultLine).response?.candidates[0]?.content.parts ?? [])
    .flatMap(({ inlineData }) => inlineData ?? [])
    .map(({ data }) => ({ type: "image/png", bytes: () => Buffer.from(data, "base64") }));
  return spec.displayName?.startsWith("images ")
    ? images
    : [{ type: "application/jsonl", bytes: () => written }];
}
