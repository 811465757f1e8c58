import { stat } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { errorCode, LonghaulError } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import { isPrivateKey } from "./credentials.ts";
import { type PathRules, refusePlaceholder, requireNamed, resolveInput, resolveOutput } from "./paths.ts";
import { Space } from "./space.ts";
import type { FileStore } from "./store.ts";

export const HOW_TO_GIVE_A_FILE =
  "Give a public URL, one of your own results as `files` lists it, or the reference that this server's `PUT /uploads/<name>` returns";

/** Resolves one caller's paths, within what that caller may access. */
export interface Reach {
  /** Where something that the caller wants saved goes. */
  place(path: string): Promise<string>;
  /** Finds a file that the caller may read. Throws if there is none. */
  find(source: string): Promise<{ path: string; bytes: number }>;
}

export function reachOf(owner: string, { store, settings }: Dependencies): Reach {
  const disk = onDisk(settings);
  if (owner === LOCAL_OWNER && !store.resultsFolder) return disk;
  const space = new Space(owner, store, settings);
  const own = inSpace(space, store);
  if (owner !== LOCAL_OWNER) return own;
  return { place: own.place, find: (source) => (space.holds(source) ? own : disk).find(source) };
}

function onDisk(rules: PathRules): Reach {
  return {
    place: (path) => resolveOutput(path, rules),
    find: async (source) => {
      const path = await resolveInput(source, rules);
      const unreadable = (error: unknown): never => {
        const isMissing = errorCode(error) === "ENOENT";
        if (isMissing) refusePlaceholder(source);
        throw new LonghaulError(
          `${path} ${isMissing ? "does not exist" : `cannot be read (${errorCode(error)})`}`,
          {
            remedy: isAbsolute(source)
              ? "Check the path"
              : `Give an absolute path; a relative one starts at ${rules.outputDir}`,
          },
        );
      };
      const info = await stat(path).catch(unreadable);
      if (!info.isFile()) throw new LonghaulError(`${path} is not a file`);
      if (await isPrivateKey(path).catch(unreadable)) await requireNamed(path, rules);
      return { path, bytes: info.size };
    },
  };
}

function inSpace(space: Space, store: FileStore): Reach {
  return {
    place: async (path) => space.place(path),
    find: async (source) => {
      const path = space.locate(source);
      const info = path && (await store.stat(path));
      if (path && info) return { path, bytes: info.bytes };
      // One message for every case, so that it does not reveal whether the file exists or who owns it.
      throw new LonghaulError(
        `${source.slice(0, 300)} is not among your files on this server, which reads no other paths`,
        {
          remedy: HOW_TO_GIVE_A_FILE,
        },
      );
    },
  };
}
