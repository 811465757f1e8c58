import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { LonghaulError } from "@longhaul/contracts";

export interface PathRules {
  /** Results go here, and relative paths start here. */
  outputDir: string;
  /** Where given, tools read and write only below these and the output folder. */
  allowedDirs?: readonly string[];
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Makes a path from a tool's arguments absolute. A server's working directory means nothing to its user. */
export async function resolvePath(path: string, { outputDir, allowedDirs }: PathRules): Promise<string> {
  if (path.includes("\0")) throw new LonghaulError("A path cannot hold a NUL character");
  const absolute = resolve(outputDir, path.startsWith("file://") ? fileURLToPath(path) : expandHome(path));
  if (!allowedDirs) return absolute;

  const real = await followLinks(absolute);
  const roots = await Promise.all([outputDir, ...allowedDirs].map(followLinks));
  if (roots.some((root) => contains(root, real))) return absolute;
  throw new LonghaulError(`${absolute} is outside the folders that this server may use`, {
    remedy: `Use a path below ${roots.join(" or ")}, or add its folder to LONGHAUL_ALLOWED_DIRS`,
  });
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
