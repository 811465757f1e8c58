import { explain } from "@longhaul/contracts";
import { excerpt, lines, pageOf, plural } from "@longhaul/formatters";
import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import { deleteFile, gemini, unlessMissing } from "@longhaul/providers/gemini";
import pLimit from "p-limit";
import { z } from "zod";
import { fileUri, reachableFile, type UploadRecord, uploadsOf, viewFile } from "./uploads.ts";

const DELETES_AT_ONCE = 8;
const LIST_CHARACTERS = 10_000;

export const deleteUpload = defineTool({
  name: "delete_file",
  title: "Delete a file from Gemini",
  toolset: "files",
  description:
    "Deletes one file from Gemini for good, whoever uploaded it; on a team's server, only your own. Files expire anyway after 48 hours. A conversation or unfinished batch that needs the file will fail. It is free; cleanup_all_files removes all uploads.",
  input: { fileUri },
  output: z.object({ message: z.string(), fileUri: z.string(), next: z.string() }),
  annotations: EFFECTS.destroys,
  async handler({ fileUri }, { desk }) {
    const name = await reachableFile(fileUri, desk);
    await deleteFile(name, desk.connect(gemini));
    await uploadsOf(desk).delete(name);
    const [message, next] = [`Deleted ${name} from Gemini.`, "Upload it again if it is needed."];
    return { text: lines(message, next), data: { message, fileUri, next } };
  },
});

export const cleanupAllFiles = defineTool({
  name: "cleanup_all_files",
  title: "Delete this server's uploads",
  toolset: "files",
  description:
    "Deletes from Gemini, for good, every file that upload_file and upload_multiple_files sent through this ledger. For one file use delete_file. Other files, the inputs of running batches and local files are left alone. It is free.",
  input: {},
  output: z.object({
    deletedCount: z.number(),
    failedCount: z.number(),
    deleted: z.array(z.string()),
    failed: z.array(z.object({ uri: z.string(), error: z.string() })),
    next: z.string(),
  }),
  annotations: EFFECTS.destroys,
  async handler(_args, { desk }) {
    const [call, uploads] = [desk.connect(gemini), uploadsOf(desk)];
    const deleted: string[] = [];
    const failed: { uri: string; error: string }[] = [];
    const remove = async ({ file }: UploadRecord): Promise<void> => {
      const { uri } = viewFile(file);
      try {
        await deleteFile(file.name, call).catch(unlessMissing);
        await uploads.delete(file.name);
        deleted.push(uri);
      } catch (error) {
        failed.push({ uri, error: excerpt(explain(error), 240) });
      }
    };
    const limit = pLimit(DELETES_AT_ONCE);
    await Promise.all([...(await uploads.all()).values()].map((upload) => limit(remove, upload)));

    const shown = {
      deleted: pageOf(deleted, undefined, LIST_CHARACTERS).items,
      failed: pageOf(failed, undefined, LIST_CHARACTERS).items,
    };
    const next =
      failed.length > 0
        ? "Call again to retry those that failed."
        : "Nothing of this ledger's is left to delete.";
    return {
      text: lines(
        `Deleted ${plural(deleted.length, "file")}; ${failed.length} failed.`,
        shown.failed.map(({ uri, error }) => `${uri}: ${error}`),
        next,
      ),
      data: { deletedCount: deleted.length, failedCount: failed.length, ...shown, next },
    };
  },
});
