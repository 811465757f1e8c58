import { basename } from "node:path";
import type { Job } from "@longhaul/contracts";
import { type FileStore, putFile } from "./store.ts";

/**
 * Holds files that last as long as their jobs. It is outside the work folder, because every version removes
 * files there after a week.
 */
export function keptFolder({ workFolder }: FileStore): string {
  return `${workFolder}-kept`;
}

export function keptPath(store: FileStore, { id }: Pick<Job, "id">, name: string): string {
  return store.join(keptFolder(store), `${id}.${name}`);
}

/**
 * Writes a job's kept file if it is missing, and returns a local path to it. Two processes may both write it,
 * with the same content.
 */
export async function keep(
  store: FileStore,
  job: Pick<Job, "id">,
  name: string,
  write: (path: string) => Promise<unknown>,
): Promise<string> {
  const path = keptPath(store, job, name);
  if (!(await store.stat(path))) await putFile(store, path, write);
  return store.localPath(path);
}

export async function removeKept(store: FileStore, jobs: readonly Job[]): Promise<void> {
  const ids = new Set<string | undefined>(jobs.map(({ id }) => id));
  for await (const { path } of store.list(keptFolder(store)))
    if (ids.has(basename(path).split(".")[0])) await store.remove(path);
}
