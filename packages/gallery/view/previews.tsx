import type { JSX } from "preact";
import type { CardFile, Rows } from "../src/index.js";
import { readJson, readPiece } from "./host.ts";
import { Failure } from "./parts.tsx";
import { useRead, useSeen, versionOf } from "./use-read.ts";

/** The length of a text preview in base64 characters, which is three quarters as many bytes. */
const TEXT_CHARACTERS = 2_000;

export function SheetPreview({ file }: { file: CardFile }): JSX.Element {
  const [frame, seen] = useSeen<HTMLElement>();
  const task = useRead(seen && versionOf(file), (signal) => readJson<Rows>(`${file.uri}/rows`, signal));
  const { columns = [], rows = [], more } = task.value ?? {};
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard.
    <section class="sheet" ref={frame} tabIndex={0} aria-label={`First rows of ${file.name}`}>
      <Failure task={task} />
      <table>
        {more && <caption>The first {rows.length} rows</caption>}
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} title={cell} data-column={columns[column]} dir="auto">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function TextPreview({ file }: { file: CardFile }): JSX.Element {
  const [frame, seen] = useSeen<HTMLDivElement>();
  const task = useRead(seen && versionOf(file), async (signal) => {
    const start = atob((await readPiece(file, 0, signal)).slice(0, TEXT_CHARACTERS));
    const bytes = Uint8Array.from(start, (byte) => byte.charCodeAt(0));
    // In streaming mode the decoder drops a multi-byte character that the cut has split.
    return new TextDecoder().decode(bytes, { stream: true }) + (bytes.length < file.bytes ? "…" : "");
  });
  return (
    <div class="text" ref={frame} dir="auto">
      {task.value}
      <Failure task={task} />
    </div>
  );
}
