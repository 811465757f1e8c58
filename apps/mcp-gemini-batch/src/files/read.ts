import { lines, pageOf, plural } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, listOwn, type Resource } from "@longhaul/mcp-core";
import { gemini, getFile, listFiles, readinessOf } from "@longhaul/providers/gemini";
import { z } from "zod";
import { wholeNumber } from "../arguments.ts";
import { describeFile, fileUri, fileView, reachableFile, unexpiredUploads, viewFile } from "./uploads.ts";

export const listUploads = defineTool({
  name: "list_files",
  title: "List files at Gemini",
  toolset: "files",
  description:
    "Lists the files uploaded to Gemini, with URI, size, state and expiry. For batches and their results use batch_list. It is free.",
  input: {
    pageSize: wholeNumber(1, 100, 10).describe("Files on a page. Keep it the same from page to page."),
    cursor: z
      .string()
      .optional()
      .describe(ARGUMENT.cursor.description ?? ""),
  },
  output: z.object({
    files: z.array(fileView),
    count: z.number(),
    cachedCount: z.number(),
    cursor: z.string().optional(),
    next: z.string(),
  }),
  annotations: EFFECTS.readsRemotely,
  async handler({ pageSize, cursor: from = "0:" }, { desk }) {
    // A Gemini page may not fit in one reply, so a cursor is an offset in the page, then Gemini's page token.
    const [place, pageToken] = from.split(/:(.*)/s);
    const own = await unexpiredUploads(desk);
    const listed = await listOwn(desk, {
      all: () => listFiles({ pageSize, pageToken: pageToken || undefined }, desk.connect(gemini)),
      own: async () => ({ files: own, nextPageToken: undefined }),
    });
    const { items: files, cursor: rest } = pageOf(listed.files.map(viewFile), place);
    const cursor = rest
      ? `${rest}:${pageToken ?? ""}`
      : listed.nextPageToken
        ? `0:${listed.nextPageToken}`
        : undefined;
    const next = cursor
      ? `Call again with cursor "${cursor}" for more.`
      : "Pass a URI to chat, batch_create or delete_file.";
    return {
      text: lines(`${plural(files.length, "file")}.`, files.map(describeFile), next),
      data: { files, count: files.length, cachedCount: own.length, cursor, next },
    };
  },
});

export const getUpload = defineTool({
  name: "get_file",
  title: "Check a file at Gemini",
  toolset: "files",
  description:
    "Gives one uploaded file's state, type, size, hash and expiry, but not its content. Use it to see whether a file is ACTIVE before chat; list_files finds a URI. It is free.",
  input: { fileUri },
  output: fileView.extend({
    updateTime: z.string().optional(),
    sha256Hash: z.string().optional(),
    next: z.string(),
  }),
  annotations: EFFECTS.readsRemotely,
  async handler({ fileUri }, { desk }) {
    const file = await getFile(await reachableFile(fileUri, desk), desk.connect(gemini));
    const { updateTime, sha256Hash } = file;
    const readiness = readinessOf(file);
    const notReady =
      readiness.state === "failed"
        ? `Upload it again: ${readiness.reason ?? "Gemini could not process it"}.`
        : "Check again in a few seconds.";
    const next =
      readiness.state === "ready" ? "Pass its URI to chat, batch_create or generate_images." : notReady;
    const view = viewFile(file);
    return { text: lines(describeFile(view), next), data: { ...view, updateTime, sha256Hash, next } };
  },
});

export const uploadedFiles: Resource = {
  uri: "gemini://files/uploaded",
  name: "Uploaded files",
  description: "The files uploaded through this ledger that have not expired, as they were when uploaded.",
  async read({ desk }) {
    const files = desk.isConfigured(gemini) ? (await unexpiredUploads(desk)).map(viewFile) : [];
    return { files, count: files.length };
  },
};
