import { stat } from "node:fs/promises";
import { isWebUrl, LonghaulError } from "@longhaul/contracts";
import { type PathRules, requireAllowed, resolveInput } from "./paths.ts";

/** Explorer hides these, as other systems hide dot files. */
const WINDOWS_FILES = ["**/Thumbs.db", "**/desktop.ini"];

/** Lists the files in a folder or matching a glob, in natural order. Returns undefined for other sources. */
export async function listFiles(
  source: string,
  rules: PathRules,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  if (isWebUrl(source) || source.startsWith("s3://")) return undefined;
  const path = await resolveInput(source, rules);
  const found = await stat(path).catch(() => undefined);
  if (found ? !found.isDirectory() : !/[*?{[]/.test(source)) return undefined;

  const { glob } = await import("tinyglobby");
  const options = {
    ignore: WINDOWS_FILES,
    absolute: true,
    expandDirectories: false,
    caseSensitiveMatch: false,
    signal,
  };
  const paths = await (found ? glob("*", { ...options, cwd: path }) : glob(path, { ...options, cwd: "/" }));
  if (paths.length === 0)
    throw new LonghaulError(`There are no files ${found ? "in" : "that match"} ${path}`);
  for (const each of paths) await requireAllowed(each, rules);
  return paths.sort(new Intl.Collator("en", { numeric: true }).compare);
}
