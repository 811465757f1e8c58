import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";

/** Past either of these a book is not counted. The longest novels hold under 10 MB of text. */
const MOST_MARKUP_BYTES = 50e6;
const MOST_ENTRIES = 10_000;

/** The length by which an audiobook is priced. Returns `undefined` for a PDF, or an EPUB that cannot be read. */
export async function countCharacters(path: string, fileName: string): Promise<number | undefined> {
  if (/\.txt$/i.test(fileName)) return (await readFile(path, "utf8")).length;
  return /\.epub$/i.test(fileName) ? countEpub(path).catch(() => undefined) : undefined;
}

async function countEpub(path: string): Promise<number | undefined> {
  const { default: yauzl } = await import("yauzl");
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    let [markupBytes, characters] = [0, 0];
    if (zip.entryCount > MOST_ENTRIES) return undefined;
    for await (const entry of zip.eachEntry()) {
      if (!/\.x?html?$/i.test(entry.fileName)) continue;
      markupBytes += entry.uncompressedSize;
      if (markupBytes > MOST_MARKUP_BYTES) return undefined;
      const markup = await text(await zip.openReadStreamPromise(entry));
      const body = markup.slice(Math.max(0, markup.search(/<body/i)));
      characters += body
        .replace(/<[^<>]*>/g, "")
        .replace(/\s+/g, " ")
        .trim().length;
    }
    return characters || undefined;
  } finally {
    zip.close();
  }
}
