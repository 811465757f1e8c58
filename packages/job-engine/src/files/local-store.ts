import { link, mkdir, open, readdir, rename, rmdir, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode } from "@longhaul/contracts";
import { removeFile } from "./remove-file.ts";
import { sharedProbe } from "./shared-probe.ts";
import type { FileInfo, FileStore } from "./store.ts";

/** Jobs that are sent together share one probe. */
const PROBE_HOLDS_MS = 250;

export function localStore(workFolder: string): FileStore {
  const store: FileStore = {
    workFolder,
    join,
    probe: sharedProbe((folder) => probe(folder, store), PROBE_HOLDS_MS),
    stagingPath: async (folder, name) => {
      await mkdir(folder, { recursive: true, mode: folder.startsWith(workFolder) ? 0o700 : undefined });
      return join(folder, `.${name}.part`);
    },
    publish,
    stat: statFile,
    localPath: async (path) => path,
    names: (folder) => readdir(folder).catch(() => []),
    list,
    remove: async (path) => {
      await removeFile(path);
      // Each upload has a folder to itself.
      if (path.startsWith(join(workFolder, "uploads"))) await rmdir(dirname(path)).catch(() => undefined);
    },
  };
  return store;
}

async function probe(folder: string, store: FileStore): Promise<void> {
  // A fixed name, so that the next probe removes a file left by a killed process.
  const staged = await store.stagingPath(folder, "longhaul-probe");
  await writeFile(staged, "probe").finally(() => removeFile(staged));
}

export async function statFile(path: string): Promise<FileInfo | undefined> {
  try {
    const info = await stat(path);
    return info.isFile() ? { bytes: info.size, modifiedAt: info.mtimeMs } : undefined;
  } catch {
    return undefined;
  }
}

async function* list(folder: string): AsyncIterable<{ path: string; modifiedAt: number }> {
  for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
    const path = join(folder, name);
    const found = await statFile(path);
    if (found) yield { path, modifiedAt: found.modifiedAt };
  }
}

async function publish(staged: string, path: string, { replace = false } = {}): Promise<boolean> {
  const file = await open(staged, "r+");
  await file.sync().finally(() => file.close());
  if (!replace) {
    // Unlike a rename, a link refuses to overwrite.
    const refusal = await link(staged, path).catch((error: unknown) => errorCode(error) ?? "unknown");
    if (!refusal) return removeFile(staged).then(() => true);
    // Memory cards and some network shares have no hard links, so fall back to a check and a rename.
    if (refusal === "EEXIST" || (await statFile(path))) return false;
  }
  await rename(staged, path);
  return true;
}
