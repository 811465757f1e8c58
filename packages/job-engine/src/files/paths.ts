import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { LonghaulError } from "@longhaul/contracts";
import { placeholderIn, unquoted } from "../placeholders.ts";
import { isCredentialPath } from "./credentials.ts";
import { lookAlike } from "./look-alike.ts";

/** As on Linux. Each folder of a path that does not exist is looked up in turn, so this also bounds that work. */
const LONGEST_PATH = 4_096;

export interface PathRules {
  /** Results go here, and relative paths start here. */
  outputDir: string;
  /** Where given, tools read and write only below these and the output folder. */
  allowedDirs?: readonly string[];
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Where something that a tool is asked to save goes. */
export async function resolveOutput(path: string, rules: PathRules): Promise<string> {
  refusePlaceholder(path);
  return permitted(absolutePath(path, rules), rules);
}

/** What a tool is asked to read: that path, or else the only one that looks like it. It may not exist. */
export async function resolveInput(path: string, rules: PathRules): Promise<string> {
  const typed = await permitted(absolutePath(path, rules), rules);
  const found = await lookAlike(typed);
  return found === typed ? typed : permitted(found, rules);
}

export function refusePlaceholder(path: string): void {
  const placeholder = placeholderIn(unquoted(path));
  if (!placeholder) return;
  throw new LonghaulError(
    `The path ${path} holds the placeholder ${placeholder}, which is not filled in here`,
    {
      remedy: "Write the path itself, with ~ for the home folder",
    },
  );
}

export async function requireAllowed(absolute: string, { outputDir, allowedDirs }: PathRules): Promise<void> {
  if (!allowedDirs) return;
  const real = await followLinks(absolute);
  const roots = await Promise.all([outputDir, ...allowedDirs].map(followLinks));
  if (roots.some((root) => contains(root, real))) return;
  throw new LonghaulError(`${absolute} is outside the folders that this server may use`, {
    remedy: `Use a path below ${roots.join(" or ")}, or add its folder to LONGHAUL_ALLOWED_DIRS`,
  });
}

/** Refuses a credential unless the user has named it, or a folder such as `~/.ssh`. Naming `~` is not enough. */
export async function requireNamed(credential: string, { allowedDirs = [] }: PathRules): Promise<void> {
  const real = await followLinks(credential);
  for (const named of allowedDirs) {
    const root = await followLinks(named);
    if (root === real || (isCredentialPath(named) && contains(root, real))) return;
  }
  throw new LonghaulError(`${credential} is taken for a credential, which no tool may read or write`, {
    remedy: "Use another path. Only the user can allow this one, by naming it in LONGHAUL_ALLOWED_DIRS",
  });
}

/** A server's working directory means nothing to its user, so a relative path starts at the output folder. */
function absolutePath(typed: string, { outputDir }: PathRules): string {
  if (typed.length > LONGEST_PATH)
    throw new LonghaulError(`A path has at most ${LONGEST_PATH} characters`, {
      remedy: "Give the file's path, not its content",
    });
  if (typed.includes("\0")) throw new LonghaulError("A path cannot hold a NUL character");
  const path = unquoted(typed);
  return resolve(outputDir, path.startsWith("file://") ? fileURLToPath(path) : expandHome(path));
}

async function permitted(absolute: string, rules: PathRules): Promise<string> {
  await requireAllowed(absolute, rules);
  if ([absolute, await followLinks(absolute)].some(isCredentialPath)) await requireNamed(absolute, rules);
  return absolute;
}

/** Follows links as far as the path exists. */
async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    return dirname(path) === path ? path : join(await followLinks(dirname(path)), basename(path));
  }
}

function contains(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
