import { type Call, explain, LonghaulError } from "@longhaul/contracts";
import { excerpt, lines, plural } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { type Annotations, defineTool } from "@longhaul/mcp-core";
import {
  gemini,
  type RemoteFile,
  type Upload,
  type UploadSession,
  uploadFile,
} from "@longhaul/providers/gemini";
import pLimit from "p-limit";
import { z } from "zod";
import { optionalText, wholeNumber } from "../arguments.ts";
import { describeFile, fileView, mimeTypeOf, processed, uploadsOf, viewFile } from "./uploads.ts";

const LARGEST_FILE_BYTES = 2e9;
/** As many as one reply can name. */
const MOST_FILES = 50;
/** Ends before the call does, which leaves time to report which files were uploaded. */
const UPLOADING_MS = 42_000;
const UPLOADS: Annotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: true,
};
const NEXT = "Pass a URI to chat, batch_create or generate_images once its state is ACTIVE.";

interface Source {
  filePath: string;
  displayName?: string;
  mimeType?: string;
}

async function upload(
  { filePath, displayName, mimeType }: Source,
  desk: Desk,
  signal: AbortSignal,
): Promise<RemoteFile> {
  try {
    signal.throwIfAborted();
    const call = desk.connect(gemini, signal);
    const content = await desk.files.snapshot(filePath, { maxBytes: LARGEST_FILE_BYTES, http: call.http });
    const type = mimeType || (await mimeTypeOf(content.name, content.mimeType));
    const file = await resumably(
      { content, displayName: displayName || content.name, mimeType: type },
      call,
      desk,
    );
    await uploadsOf(desk).set(file.name, { file, content });
    return file;
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new LonghaulError("The upload did not finish within this call", {
      remedy: "Upload the file again, and it goes on from where it stopped",
    });
  }
}

/** An interrupted upload stores its session, so that the next upload of the same content resumes it. */
async function resumably(upload: Upload, call: Call, desk: Desk): Promise<RemoteFile> {
  const sessions = desk.records<UploadSession>("gemini upload session");
  const key = JSON.stringify([call.baseUrl, upload.content.sha256, upload.displayName, upload.mimeType]);
  let session = await sessions.delete(key);
  const onStart = async (started: UploadSession): Promise<void> => {
    session = started;
  };
  return uploadFile({ ...upload, resume: session, onStart }, call).catch(async (error: unknown) => {
    if (session) await sessions.set(key, session);
    throw error;
  });
}

function untilTimeIsUp(caller: AbortSignal): AbortSignal {
  const timeUp = new AbortController();
  setTimeout(() => timeUp.abort(), UPLOADING_MS).unref();
  return AbortSignal.any([caller, timeUp.signal]);
}

export const uploadOneFile = defineTool({
  name: "upload_file",
  title: "Upload a file to Gemini",
  toolset: "files",
  description:
    "Uploads one file of up to 2 GB to Gemini and returns its URI, for chat, batch_create or generate_images. For several use upload_multiple_files; batch_process needs no upload. It is free. Google keeps the file for 48 hours, where anyone with the project's key can use it. Repeat the call to continue a long upload.",
  input: {
    filePath: z
      .string()
      .min(1)
      .describe("Path or URL of the file. A relative path starts at the output folder."),
    displayName: optionalText("Name to list it under. Default: the file's."),
    mimeType: optionalText("Such as application/pdf. Default: from its bytes and name."),
  },
  output: fileView.extend({ fileUri: z.string(), next: z.string() }),
  annotations: UPLOADS,
  async handler(source, { desk, signal }) {
    const view = viewFile(await processed(await upload(source, desk, untilTimeIsUp(signal)), desk));
    return {
      text: lines(`Uploaded ${describeFile(view)}`, NEXT),
      data: { ...view, fileUri: view.uri, next: NEXT },
    };
  },
});

export const uploadMultipleFiles = defineTool({
  name: "upload_multiple_files",
  title: "Upload several files to Gemini",
  toolset: "files",
  description:
    "Uploads up to 50 files to Gemini in parallel and returns their URIs, for chat or batch_create. For one file, or to set its name or type, use upload_file. It is free, and Google keeps the files for 48 hours.",
  input: {
    filePaths: z
      .array(z.string().min(1))
      .min(1)
      .max(MOST_FILES)
      .describe("Paths or URLs of the files. Relative paths start at the output folder."),
    maxConcurrent: wholeNumber(1, 10, 5).describe(
      "How many files to send at a time. Lower it on a slow connection.",
    ),
    waitForProcessing: z.boolean().default(true).describe("Wait briefly for each file to become ACTIVE."),
  },
  output: z.object({
    totalRequested: z.number(),
    successfulUploads: z.number(),
    failedUploads: z.number(),
    successful: z.array(z.object({ path: z.string(), uri: z.string(), state: z.string() })),
    failed: z.array(z.object({ originalPath: z.string(), error: z.string() })),
    next: z.string(),
  }),
  annotations: UPLOADS,
  async handler({ filePaths, maxConcurrent, waitForProcessing }, { desk, signal }) {
    desk.connect(gemini);
    const [limit, timeUp] = [pLimit(maxConcurrent), untilTimeIsUp(signal)];
    const outcomes = await Promise.all(
      filePaths.map(async (filePath) => {
        const path = excerpt(filePath, 200);
        try {
          const file = await limit(() => upload({ filePath }, desk, timeUp));
          const { uri, state } = viewFile(waitForProcessing ? await processed(file, desk) : file);
          return { path, uri, state };
        } catch (error) {
          return { originalPath: path, error: excerpt(explain(error), 240) };
        }
      }),
    );
    const successful = outcomes.filter((outcome) => outcome.uri !== undefined);
    const failed = outcomes.filter((outcome) => outcome.error !== undefined);
    return {
      text: lines(
        `${successful.length} of ${plural(filePaths.length, "file")} uploaded.`,
        failed.map(({ originalPath, error }) => `Failed: ${originalPath}: ${error}`),
        successful.map(({ path, uri, state }) => `${path}: ${uri} ${state}`),
        NEXT,
      ),
      data: {
        totalRequested: filePaths.length,
        successfulUploads: successful.length,
        failedUploads: failed.length,
        successful,
        failed,
        next: NEXT,
      },
    };
  },
});
