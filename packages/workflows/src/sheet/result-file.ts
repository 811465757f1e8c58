import { type Line, lineRuns, type Tariff, type TextCodec } from "@longhaul/providers/gemini";
import { LineReader } from "./line-reader.ts";

/** One batch's results, by key. Only their places are held in memory, so the size of the answers does not add to it. */
export class ResultFile {
  /** What the lines were billed, where they say and the price is known. */
  usd: number | undefined;
  /** Each key's lines by their number. Most have one, and an array for each would double the memory. */
  readonly #lines = new Map<string | undefined, number | number[]>();
  readonly #offsets: number[] = [];
  readonly #lengths: number[] = [];
  readonly #reader: LineReader;

  private constructor(path: string) {
    this.#reader = new LineReader(path);
  }

  static async open(
    path: string,
    codec: TextCodec,
    tariff: Tariff | undefined,
    signal: AbortSignal,
  ): Promise<ResultFile> {
    const file = new ResultFile(path);
    try {
      for await (const lines of lineRuns(path, signal))
        for (const line of lines) file.#index(line, codec, tariff);
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** The numbers of a key's lines, in the order in which they came. Each is given only once. */
  take(key: string | undefined): number[] {
    const found = this.#lines.get(key) ?? [];
    this.#lines.delete(key);
    return typeof found === "number" ? [found] : found;
  }

  /** The numbers of the lines that nobody has taken. */
  *rest(): Generator<number> {
    for (const key of this.#lines.keys()) yield* this.take(key);
  }

  read(line: number): string {
    return this.#reader.read(this.#offsets[line] ?? 0, this.#lengths[line] ?? 0);
  }

  close(): void {
    this.#reader.close();
  }

  #index({ text, offset, length }: Line, codec: TextCodec, tariff: Tariff | undefined): void {
    const { key, tokens } = codec.decode(text);
    const number = this.#offsets.push(offset) - 1;
    this.#lengths.push(length);
    const earlier = this.#lines.get(key);
    if (Array.isArray(earlier)) earlier.push(number);
    else this.#lines.set(key, earlier === undefined ? number : [earlier, number]);
    const isRepeat = earlier !== undefined && key !== undefined;
    if (tariff && tokens && !isRepeat) this.usd = (this.usd ?? 0) + tariff(tokens);
  }
}
