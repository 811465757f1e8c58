import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import type { RowFile, ToolCall } from "../src/index.js";

/** The length of every piece of a file but its last. */
const PIECE_BYTES = 600_000;

/** The connection to the host, which forwards the view's requests to the server without involving the model. */
export const app = new App({ name: "Longhaul gallery", version: "1" }, {});

export async function connect(): Promise<void> {
  app.addEventListener("hostcontextchanged", applyHostTheme);
  await app.connect();
  applyHostTheme(app.getHostContext() ?? {});
}

function applyHostTheme({ theme, styles }: McpUiHostContext): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

export function hostCan(
  capability: "serverResources" | "serverTools" | "openLinks" | "downloadFile" | "updateModelContext",
): boolean {
  return app.getHostCapabilities()?.[capability] !== undefined;
}

/** A resource's text, or its bytes in base64. */
async function read(uri: string, signal?: AbortSignal): Promise<string> {
  const [content] = (await app.readServerResource({ uri }, { signal })).contents;
  if (!content) throw new Error(`${uri} is empty`);
  return "text" in content ? content.text : content.blob;
}

export async function readJson<Value>(uri: string, signal?: AbortSignal): Promise<Value> {
  return JSON.parse(await read(uri, signal));
}

export function readPiece({ uri }: RowFile, index: number, signal?: AbortSignal): Promise<string> {
  return read(`${uri}/pieces/${index}`, signal);
}

/**
 * A file in base64, read to its end, since it may have grown since it was saved. Each piece is a multiple of three
 * bytes long, so their encodings simply join.
 */
export async function readFile(
  file: RowFile,
  signal?: AbortSignal,
  onProgress?: (percent: number) => void,
): Promise<string> {
  let base64 = "";
  for (let index = 0; ; index += 1) {
    const piece = await readPiece(file, index, signal);
    base64 += piece;
    if (piece.length < (PIECE_BYTES * 4) / 3 || piece.endsWith("=")) return base64;
    onProgress?.(Math.min(100, (100 * (index + 1) * PIECE_BYTES) / file.bytes));
  }
}

export async function open(url: string, refusal: string): Promise<void> {
  const opened = await app.openLink({ url }).then(
    ({ isError }) => !isError,
    () => false,
  );
  if (!opened) throw new Error(refusal);
}

/** Links expire, so one is asked for at the moment of use. */
export async function openFile({ uri, path }: RowFile): Promise<void> {
  const { url } = await readJson<{ url: string }>(`${uri}/link`);
  await open(url, `This host did not open it. It is saved at ${path}`);
}

export async function download(file: RowFile): Promise<void> {
  // Hosts name the download after the last part of the URI.
  const resource = { uri: file.uri, mimeType: file.mimeType, blob: await readFile(file) };
  const { isError } = await app.downloadFile({ contents: [{ type: "resource", resource }] });
  if (isError) throw new Error(`It was not downloaded. It is saved at ${file.path}`);
}

/** Throws the tool's own words if it refuses. */
export async function callTool<Data>(call: ToolCall): Promise<{ text: string; data: Data }> {
  const result = await app.callServerTool(call);
  if (result.isError) throw new Error(textOf(result));
  return { text: textOf(result), data: result.structuredContent as Data };
}

const told: string[] = [];

/** Calls a tool for the user, and tells the model, which could otherwise take the change for a fault and buy again. */
export async function act(call: ToolCall, deed: string): Promise<void> {
  const { text } = await callTool(call);
  if (!hostCan("updateModelContext")) return;
  // Each update replaces the one before, so earlier deeds are repeated.
  told.push(`In the gallery, the user ${deed}.`);
  const content = [{ type: "text" as const, text: [...told, text].join("\n") }];
  // The deed is done, and an error here would invite the user to do it again.
  await app.updateModelContext({ content }).catch(() => undefined);
}

export function textOf({ content }: { content: { type: string; text?: string }[] }): string {
  return content.flatMap(({ text }) => text ?? []).join("\n");
}
