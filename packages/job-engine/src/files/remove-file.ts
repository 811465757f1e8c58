import { unlink } from "node:fs/promises";
import { errorCode } from "@longhaul/contracts";

/** Does nothing if there is no such file. `rm` does the same, in three system calls. */
export async function removeFile(path: string): Promise<void> {
  await unlink(path).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw error;
  });
}
