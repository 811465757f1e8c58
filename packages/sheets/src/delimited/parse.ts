import Papa from "papaparse";
import { SheetError } from "../error.ts";
import { checkRowSize } from "../limits.ts";
import type { Row } from "../types.ts";

export interface Dialect {
  delimiter: string;
  /** CRLF is read as LF, so that a file may mix the two. */
  newline: "\n" | "\r";
}

/** Parses text into batches of rows. It drives Papa's core parser, as Papa's streams hide errors. */
export async function* parseDelimited(
  chunks: AsyncIterable<string>,
  dialect: Dialect,
): AsyncGenerator<Row[]> {
  const parser = new RowParser(dialect);
  for await (const chunk of chunks) yield* parser.write(chunk);
  yield* parser.write(dialect.newline);
  parser.end();
}

class RowParser {
  readonly #dialect: Dialect;
  readonly #papa: Papa.Parser;
  #unread = "";
  #count = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#papa = new Papa.Parser(dialect);
  }

  *write(chunk: string): Generator<Row[]> {
    const { newline } = this.#dialect;
    this.#unread += chunk;
    // After a stray quote, Papa scans to the end of its input. To stay linear in time, parsing then restarts with a
    // window of one line, which doubles while it finds no error.
    let window = this.#unread.length;
    while (chunk.includes(newline)) {
      const nextBreak = this.#unread.indexOf(newline, window);
      const text = this.#unread.slice(0, (nextBreak < 0 ? this.#unread.lastIndexOf(newline) : nextBreak) + 1);
      const result = this.#parse(text);
      const strayRow = result.errors[0]?.row;
      if (strayRow === undefined) {
        yield this.#take(result.data, result.meta.cursor);
        if (nextBreak < 0) break;
        window = text.length * 2;
        continue;
      }
      if (strayRow > 0) {
        const before = this.#parse(text, new Papa.Parser({ ...this.#dialect, preview: strayRow }));
        yield this.#take(before.data, before.meta.cursor);
      }
      const line = this.#unread.slice(0, this.#unread.indexOf(newline));
      yield this.#take([this.#splitAroundStrayQuotes(line)], line.length + 1);
      window = 0;
    }
    checkRowSize(this.#unread.length, this.#count + 1);
  }

  end(): void {
    if (this.#unread) throw this.#unclosedQuote();
  }

  #parse(text: string, papa: Papa.Parser = this.#papa): Papa.ParseResult<string[]> {
    return papa.parse(text, 0, true);
  }

  #take(records: string[][], characters: number): Row[] {
    this.#unread = this.#unread.slice(characters);
    return records.map((cells) => {
      const last = cells.at(-1);
      if (last?.endsWith("\r")) cells[cells.length - 1] = last.slice(0, -1);
      checkRowSize(
        cells.reduce((size, cell) => size + cell.length, 0),
        ++this.#count,
      );
      return { number: this.#count, cells };
    });
  }

  /**
   * Splits a line whose quotes are literal text, as in `"Stop" she said`. Throws unless they pair up within the
   * line.
   */
  #splitAroundStrayQuotes(line: string): string[] {
    const { delimiter } = this.#dialect;
    const fields: string[] = [];
    let open = false;
    for (const piece of line.replace(/\r$/, "").split(delimiter)) {
      fields.push(open ? `${fields.pop()}${delimiter}${piece}` : piece);
      if (piece.split('"').length % 2 === 0) open = !open;
    }
    if (open) throw this.#unclosedQuote();
    return fields.map((field) => {
      if (!field.startsWith('"') || !field.trimEnd().endsWith('"')) return field;
      const { data, errors } = this.#parse(field + this.#dialect.newline);
      return errors.length === 0 && data[0]?.length === 1 ? (data[0][0] ?? field) : field;
    });
  }

  #unclosedQuote(): SheetError {
    return new SheetError(
      "A cell opens with a double quote that is not closed at its end.",
      'Close it, and write a quote inside quoted text twice ("").',
      { row: this.#count + 1 },
    );
  }
}
