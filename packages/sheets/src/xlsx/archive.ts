import { TextDecoder } from "node:util";
import { SaxesParser } from "saxes";
import yauzl from "yauzl";
import { messageOf, SheetError } from "../error.ts";
import { checkBytes, checkNesting, LIMITS } from "../limits.ts";

export type Attributes = Record<string, string | undefined>;

/** Receives a part's XML. Tag names come without their namespace prefix. */
export interface XmlVisitor {
  open?(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export function damaged(reason: string, cause?: unknown): SheetError {
  return new SheetError(
    `The file is not a readable xlsx workbook (${reason}).`,
    "If it has a password, is an older .xls or was only renamed, save it again as a plain .xlsx or as CSV.",
    { cause },
  );
}

/**
 * Streams one XML part of a workbook through a visitor, and yields each chunk's length once it is visited.
 * The zip's directory gives the size beforehand, and yauzl stops a part that outgrows what it promised.
 */
export async function* streamPart(
  path: string,
  part: string,
  maxBytes: number,
  visitor: XmlVisitor,
): AsyncGenerator<number> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    const entry = await findEntry(zip, part);
    checkBytes(`Unpacked, the workbook's ${part}`, entry.uncompressedSize, maxBytes);
    const parser = createParser(visitor);
    const decoder = new TextDecoder("utf-8", { fatal: true });
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      const text = decoder.decode(bytes, { stream: true });
      parser.write(text);
      yield text.length;
    }
    parser.close();
  } catch (error) {
    throw error instanceof SheetError ? error : damaged(messageOf(error), error);
  } finally {
    zip?.close();
  }
}

/** Visits the whole of a small part. */
export async function readPart(path: string, part: string, visitor: XmlVisitor): Promise<void> {
  for await (const _length of streamPart(path, part, LIMITS.xlsxOtherPartBytes, visitor));
}

async function findEntry(zip: yauzl.ZipFile, part: string): Promise<yauzl.Entry> {
  if (zip.entryCount > LIMITS.xlsxParts) {
    throw new SheetError(
      `The workbook has more than the limit of ${LIMITS.xlsxParts} parts.`,
      "Copy the sheet into a new workbook.",
    );
  }
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.toLowerCase() === part.toLowerCase()) return entry;
  }
  throw damaged(`${part} is missing`);
}

function createParser(visitor: XmlVisitor): SaxesParser {
  const parser = new SaxesParser();
  const localName = (name: string): string => name.slice(name.indexOf(":") + 1);
  let depth = 0;
  parser.on("opentag", ({ name, attributes }) => {
    checkNesting(++depth);
    visitor.open?.(localName(name), attributes);
  });
  parser.on("text", (text) => visitor.text?.(text));
  parser.on("cdata", (text) => visitor.text?.(text));
  parser.on("closetag", ({ name }) => {
    depth--;
    visitor.close?.(localName(name));
  });
  return parser;
}
