import { link, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "../errors.ts";
import type { FileInfo, FileStore } from "./store.ts";

export function localStore(workFolder: string): FileStore {
  return {
    workFolder,
    join,
    stagingPath: async (folder, name) => {
      await mkdir(folder, { recursive: true, mode: folder.startsWith(workFolder) ? 0o700 : undefined });
      return join(folder, `.${name}.part`);
    },
    publish,
    stat: statFile,
    localPath: async (path) => path,
    remove: (path) => rm(path, { force: true }),
  };
}

export async function statFile(path: string): Promise<FileInfo | undefined> {
  try {
    const { size, mtimeMs } = await stat(path);
    return { bytes: size, modifiedAt: mtimeMs };
  } catch {
    return undefined;
  }
}

async function publish(staged: string, path: string, { replace = false } = {}): Promise<boolean> {
  const file = await open(staged, "r+");
  await file.sync().finally(() => file.close());
  if (!replace) {
    try {
      // Unlike a rename, a link refuses to overwrite.
      await link(staged, path);
      await rm(staged);
      return true;
    } catch (error) {
      // Memory cards and some network shares have no links, and get a look and a rename instead.
      if (errorCode(error) === "EEXIST" || (await statFile(path))) return false;
    }
  }
  await rename(staged, path);
  return true;
}
