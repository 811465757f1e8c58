import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import type { Card, CardFile } from "../src/index.js";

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

export function readPiece({ uri }: CardFile, index: number, signal?: AbortSignal): Promise<string> {
  return read(`${uri}/pieces/${index}`, signal);
}

/** A file in base64. Each piece is a multiple of three bytes long, so their encodings simply join. */
export async function readFile(
  file: CardFile,
  signal?: AbortSignal,
  onProgress?: (percent: number) => void,
): Promise<string> {
  let base64 = "";
  for (let index = 0; index < file.pieces; index += 1) {
    base64 += await readPiece(file, index, signal);
    onProgress?.((100 * (index + 1)) / file.pieces);
  }
  return base64;
}

export async function open(url: string, refusal: string): Promise<void> {
  const opened = await app.openLink({ url }).then(
    ({ isError }) => !isError,
    () => false,
  );
  if (!opened) throw new Error(refusal);
}

/** Links expire, so one is asked for at the moment of use. */
export async function openFile({ uri, path }: CardFile): Promise<void> {
  const { url } = await readJson<{ url: string }>(`${uri}/link`);
  await open(url, `This host did not open it. It is saved at ${path}`);
}

export async function download(file: CardFile): Promise<void> {
  // Hosts name the download after the last part of the URI.
  const resource = { uri: file.uri, mimeType: file.mimeType, blob: await readFile(file) };
  const { isError } = await app.downloadFile({ contents: [{ type: "resource", resource }] });
  if (isError) throw new Error(`It was not downloaded. It is saved at ${file.path}`);
}

export async function cancel(call: NonNullable<Card["cancel"]>): Promise<void> {
  const result = await app.callServerTool(call);
  if (result.isError) throw new Error(textOf(result));
  if (!hostCan("updateModelContext")) return;
  // Otherwise the model could take the cancellation for a fault, and buy the job again.
  const text = `The user asked to cancel this job in the gallery.\n${textOf(result)}`;
  await app.updateModelContext({ content: [{ type: "text", text }] });
}

export function textOf({ content }: { content: { type: string; text?: string }[] }): string {
  return content.flatMap(({ text }) => text ?? []).join("\n");
}
