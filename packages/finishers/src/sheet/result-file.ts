import { closeSync, openSync, readSync } from "node:fs";
import { type Line, lineRuns, parseResultLine, type Tariff, tokensUsed } from "@longhaul/providers/gemini";

type Place = Omit<Line, "text">;

/** Finds the key of a line that is cut short. Inside a model's text the quotes would be escaped. */
const KEY = /"key"\s*:\s*"([^"\\]*)"/;

/**
 * One shard's results, by key. Only their places are held in memory, so neither the size of the answers nor
 * the number of shards adds to it.
 */
export class ResultFile {
  /** What the lines were billed, where they say and the price is known. */
  usd: number | undefined;
  readonly #places = new Map<string | undefined, Place[]>();
  readonly #descriptor: number;

  private constructor(path: string) {
    this.#descriptor = openSync(path, "r");
  }

  static async open(path: string, tariff: Tariff | undefined, signal: AbortSignal): Promise<ResultFile> {
    const file = new ResultFile(path);
    try {
      for await (const lines of lineRuns(path, signal)) for (const line of lines) file.#index(line, tariff);
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** The lines for a key, in the order in which they came. Each is given only once. */
  *take(key: string | undefined): Generator<string> {
    const places = this.#places.get(key) ?? [];
    this.#places.delete(key);
    for (const { offset, length } of places) {
      // The page cache answers in less time than a trip to the thread pool takes.
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.#descriptor, bytes, 0, length, offset);
      yield bytes.toString().trim();
    }
  }

  /** The lines that nobody has taken. */
  *rest(): Generator<string> {
    for (const key of this.#places.keys()) yield* this.take(key);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #index({ text, offset, length }: Line, tariff: Tariff | undefined): void {
    const line = parseResultLine(text);
    const key = line ? line.key : KEY.exec(text)?.[1];
    const earlier = this.#places.get(key);
    if (earlier) earlier.push({ offset, length });
    else this.#places.set(key, [{ offset, length }]);

    const isRepeat = earlier && key !== undefined;
    const tokens = tariff && !isRepeat ? tokensUsed(line?.response) : undefined;
    if (tariff && tokens) this.usd = (this.usd ?? 0) + tariff(tokens);
  }
}
