import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface Manifest {
  name: string;
  version: string;
  description: string;
  private?: boolean;
  keywords?: string[];
  license?: string;
  engines?: { node?: string };
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface Member {
  /** From the root, such as `apps/mcp-sora`. */
  folder: string;
  manifest: Manifest;
}

export function readJson<Value>(...path: string[]): Value {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

export function membersOf(group: "apps" | "packages", root: string = ROOT): Member[] {
  return readdirSync(join(root, group))
    .filter((name) => existsSync(join(root, group, name, "package.json")))
    .sort()
    .map((name) => ({ folder: `${group}/${name}`, manifest: readJson(root, group, name, "package.json") }));
}

/** Every package that goes to npm. */
export function publicMembers(): Member[] {
  return [...membersOf("apps"), ...membersOf("packages")].filter(({ manifest }) => !manifest.private);
}

/** As `pnpm pack` names it. */
export function tarballName({ name, version }: Manifest): string {
  return `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
}
