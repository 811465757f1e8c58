import { lstat, readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { LonghaulError, memoizeRecent } from "@longhaul/contracts";

const FOLDERS_REMEMBERED = 16;

/** Remembered until the folder changes, since every row of a sheet may name a file in it. */
const namesByLook = memoizeRecent(
  async (folder: string, _changedAt: number) => {
    const groups = new Map<string, string[]>();
    for (const name of await readdir(folder)) {
      const look = asTyped(name);
      groups.set(look, [...(groups.get(look) ?? []), name]);
    }
    return groups;
  },
  (folder, changedAt) => `${changedAt} ${folder}`,
  FOLDERS_REMEMBERED,
);

/**
 * The path that exists and looks like this one, or else this one. A model cannot see that a macOS screenshot's name has
 * a narrow space before "PM", or whether an accent is a character of its own.
 */
export async function lookAlike(path: string): Promise<string> {
  if (dirname(path) === path || (await exists(path))) return path;
  const [folder, name] = [await lookAlike(dirname(path)), basename(path)];
  if (await exists(join(folder, name))) return join(folder, name);
  const alike = await stat(folder)
    .then(async ({ mtimeMs }) => (await namesByLook(folder, mtimeMs)).get(asTyped(name)) ?? [])
    .catch(() => []);
  if (alike.length <= 1) return join(folder, alike[0] ?? name);
  throw new LonghaulError(
    `${path} does not exist, and these look like it: ${alike.map(escaped).join(", ")}`,
    {
      remedy: "Give one of them exactly, or rename it",
    },
  );
}

async function exists(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => undefined)) !== undefined;
}

function asTyped(name: string): string {
  return (
    name
      .normalize("NFC")
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      // A terminal puts a backslash before each space of a file that is dropped on it.
      .replace(/\\?\p{Zs}/gu, " ")
      .replace(/\p{Pd}/gu, "-")
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .trim()
  );
}

function escaped(name: string): string {
  return JSON.stringify(name).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
