import { LonghaulError, type Snapshot } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import type { Desk, Records } from "@longhaul/job-engine";
import { type Ownership, requireOwn } from "@longhaul/mcp-core";
import {
  asAttachment,
  fileNameOf,
  gemini,
  getFile,
  hasExpired,
  type RemoteFile,
  readinessOf,
} from "@longhaul/providers/gemini";
import type { Attachment } from "@longhaul/providers/text";
import { z } from "zod";

const PROCESSING_SECONDS = 30;
const LOOK_EVERY_MS = 1_000;

export interface UploadRecord {
  file: RemoteFile;
  /** Gemini does not let uploads be downloaded, so a batch made from one reads this copy. */
  content: Snapshot;
}

/**
 * What this ledger uploaded to the configured address, by Gemini's name. Nothing else is ours to clean up.
 */
export function uploadsOf(desk: Desk): Records<UploadRecord> {
  return desk.records(`gemini upload ${desk.connect(gemini).baseUrl}`);
}

/** A team shares one Gemini project, in which a member owns the files that they uploaded. */
export function ownUploads(desk: Desk): Ownership {
  return {
    owns: async (reference) => (await uploadsOf(desk).get(fileNameOf(reference))) !== undefined,
    refusal: (reference) =>
      new LonghaulError(`${fileNameOf(reference)} is not one of your uploads`, {
        remedy: "Upload it with upload_file",
      }),
  };
}

/** The `files/…` name of an upload that this caller may use. */
export async function reachableFile(reference: string, desk: Desk): Promise<string> {
  await requireOwn(desk, reference, ownUploads(desk));
  return fileNameOf(reference);
}

/** Most recent first, as they were when uploaded. */
export async function unexpiredUploads(desk: Desk): Promise<RemoteFile[]> {
  const files = [...(await uploadsOf(desk).all()).values()].map(({ file }) => file);
  return files.filter((file) => !hasExpired(file));
}

export const fileUri = z.string().min(1).describe("The file's URI, or its files/… name.");

export const fileView = z.object({
  uri: z.string(),
  name: z.string(),
  displayName: z.string().optional(),
  mimeType: z.string().optional(),
  sizeBytes: z.number(),
  state: z.string(),
  createTime: z.string().optional(),
  expirationTime: z.string().optional(),
});

export type FileView = z.output<typeof fileView>;

export function viewFile(file: RemoteFile): FileView {
  return fileView.parse({
    ...file,
    uri: file.uri ?? file.name,
    displayName: file.displayName && excerpt(file.displayName, 120),
  });
}

export function describeFile({
  uri,
  displayName,
  mimeType,
  sizeBytes,
  state,
  expirationTime,
}: FileView): string {
  const details = [
    JSON.stringify(displayName),
    mimeType,
    `${sizeBytes} bytes`,
    state,
    expirationTime && `until ${expirationTime}`,
  ];
  return `${uri} ${details.filter(Boolean).join(", ")}`;
}

export async function mimeTypeOf(name: string, sniffed?: string): Promise<string> {
  if (/\.(jsonl|ndjson)$/i.test(name)) return "application/jsonl";
  const byName = (await import("mime/lite")).default.getType(name);
  // Without a signature, a file named like audio or video is text: .ts, say.
  return sniffed ?? (byName && !/^(audio|video)\//.test(byName) ? byName : "text/plain");
}

/** Waits briefly while Gemini prepares a file, as it does with video. */
export async function processed(file: RemoteFile, desk: Desk): Promise<RemoteFile> {
  let [latest, askedAt] = [file, performance.now()];
  const isProcessing = (): boolean => readinessOf(latest).state === "processing";
  await desk.watch(PROCESSING_SECONDS, async () => {
    if (isProcessing() && performance.now() - askedAt >= LOOK_EVERY_MS) {
      [latest, askedAt] = [await getFile(file.name, desk.connect(gemini)), performance.now()];
    }
    return !isProcessing();
  });
  const readiness = readinessOf(latest);
  if (readiness.state !== "failed") return latest;
  throw new LonghaulError(
    `Gemini could not process ${latest.name}: ${readiness.reason ?? "it gave no reason"}`,
  );
}

/** An upload as a prompt refers to it. One that is gone or not ready is refused before anything is bought. */
export async function attachmentOf(reference: string, desk: Desk): Promise<Attachment> {
  const file = await getFile(await reachableFile(reference, desk), desk.connect(gemini));
  if (readinessOf(file).state === "ready") return asAttachment(file);
  throw new LonghaulError(`${file.name} is ${file.state}, not ACTIVE`, { remedy: "Check it with get_file" });
}
