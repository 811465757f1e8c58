import { closeSync, openSync, readSync } from "node:fs";

/** Reads a file's lines by their places. It is synchronous, since the page cache answers sooner than the thread pool. */
export class LineReader {
  readonly #descriptor: number;
  #buffer = Buffer.alloc(0);

  constructor(path: string) {
    this.#descriptor = openSync(path, "r");
  }

  read(offset: number, length: number): string {
    if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(2 * length);
    return this.#buffer
      .toString("utf8", 0, readSync(this.#descriptor, this.#buffer, 0, length, offset))
      .trim();
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
