import { SheetError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { damaged, streamPart } from "./archive.ts";

/** Gathers the text of a cell or shared string: its value or rich-text runs, without phonetic guides. */
export class TextCollector {
  #text = "";
  #inText = false;
  #inGuide = false;

  open(tag: string): void {
    if (tag === "rPh") this.#inGuide = true;
    this.#inText = !this.#inGuide && (tag === "t" || tag === "v");
  }

  text(text: string): void {
    if (this.#inText) this.#text += text;
  }

  close(tag: string): void {
    if (tag === "rPh") this.#inGuide = false;
    this.#inText = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    // Workbooks spell the characters that XML cannot hold as `_x000D_`.
    return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
  }
}

export type SharedStrings = (index: number) => string;

/** Keeps the strings end to end in one buffer, where they take a fraction of the memory of an array. */
export async function readSharedStrings(path: string, part: string | undefined): Promise<SharedStrings> {
  // Text is never longer than its XML, and the system commits only the pages that are written.
  const bytes = Buffer.allocUnsafeSlow(part ? LIMITS.xlsxSharedStringsBytes : 0);
  const offsets = new Uint32Array(bytes.length / "<si/>".length + 1);
  let count = 0;
  let pending = 0;
  const collector = new TextCollector();
  const visitor = {
    open: (tag: string): void => collector.open(tag),
    text: (text: string): void => collector.text(text),
    close(tag: string): void {
      collector.close(tag);
      if (tag !== "si") return;
      const start = offsets[count] ?? 0;
      offsets[++count] = start + bytes.write(collector.take(), start);
      pending = 0;
    },
  };
  for await (const length of part ? streamPart(path, part, bytes.length, visitor) : []) {
    pending += length;
    if (pending > LIMITS.rowCharacters) {
      throw new SheetError(
        `A cell is longer than the limit of ${LIMITS.rowCharacters} characters.`,
        "Shorten it.",
      );
    }
  }
  return (index) => {
    if (!(Number.isInteger(index) && index >= 0 && index < count)) throw damaged("a cell's text is missing");
    return bytes.toString("utf8", offsets[index], offsets[index + 1]);
  };
}
