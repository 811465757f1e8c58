import { closeSync, openSync, readSync } from "node:fs";
import { type Line, lineRuns, parseResultLine, type Tariff, tokensUsed } from "@longhaul/providers/gemini";

/** Finds the key of a line that is cut short. Inside a model's text the quotes would be escaped. */
const KEY = /"key"\s*:\s*"([^"\\]*)"/;

/**
 * One shard's results, by key. Only their places are held in memory, so neither the size of the answers nor
 * the number of shards adds to it.
 */
export class ResultFile {
  /** What the lines were billed, where they say and the price is known. */
  usd: number | undefined;
  /** Each key's lines by their number. Most have one, and an array for each would double the memory. */
  readonly #lines = new Map<string | undefined, number | number[]>();
  readonly #offsets: number[] = [];
  readonly #lengths: number[] = [];
  #buffer = Buffer.alloc(0);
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
    const found = this.#lines.get(key) ?? [];
    this.#lines.delete(key);
    for (const line of typeof found === "number" ? [found] : found) yield this.#read(line);
  }

  /** The lines that nobody has taken. */
  *rest(): Generator<string> {
    for (const key of this.#lines.keys()) yield* this.take(key);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** Synchronous, because the page cache answers in less time than a trip to the thread pool takes. */
  #read(line: number): string {
    const length = this.#lengths[line] ?? 0;
    if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(2 * length);
    const read = readSync(this.#descriptor, this.#buffer, 0, length, this.#offsets[line] ?? 0);
    return this.#buffer.toString("utf8", 0, read).trim();
  }

  #index({ text, offset, length }: Line, tariff: Tariff | undefined): void {
    const line = parseResultLine(text);
    const key = line ? line.key : KEY.exec(text)?.[1];
    const number = this.#offsets.push(offset) - 1;
    this.#lengths.push(length);
    const earlier = this.#lines.get(key);
    if (Array.isArray(earlier)) earlier.push(number);
    else this.#lines.set(key, earlier === undefined ? number : [earlier, number]);

    const isRepeat = earlier !== undefined && key !== undefined;
    const tokens = tariff && !isRepeat ? tokensUsed(line?.response) : undefined;
    if (tariff && tokens) this.usd = (this.usd ?? 0) + tariff(tokens);
  }
}
