import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { API, SymbolFlags } from "typescript/sync";
import { membersOf } from "../../scripts/release/workspace.ts";
import type { Fact } from "./facts.ts";

interface Files {
  types: string;
  default: string;
}

interface Exporting {
  exports?: Record<string, string | Files>;
  publishConfig?: { exports?: Record<string, unknown> };
}

/** Every value and type that can be imported from a published package of the checkout. */
export async function exportsOf(checkout: string): Promise<Fact[]> {
  const entries = entryPoints(checkout);
  const typesFiles = entries.map(({ types }) => types);
  const compiler = new API({ cwd: checkout });
  try {
    const { checker } = compiler.createProgram(typesFiles, {}).getProject();
    const facts: Fact[] = [];
    for (const { subject, types, default: code } of entries) {
      const module = checker.getSymbolOfSourceFile(types);
      const typeNames = (module ? checker.getExportsOfModule(module) : [])
        .filter((symbol) => {
          const { flags } = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
          return flags & SymbolFlags.Type;
        })
        .map(({ name }) => `type ${name}`);
      const valueNames = Object.keys(await import(pathToFileURL(code).href));
      facts.push(...[...valueNames.sort(), ...typeNames.sort()].map((name) => ({ subject, name })));
    }
    return facts;
  } finally {
    compiler.close();
  }
}

/** The sources behind each published entry point. They are read in place of `dist`, which keeps deleted modules. */
function entryPoints(checkout: string): (Files & { subject: string })[] {
  return membersOf("packages", checkout).flatMap(({ folder, manifest }) => {
    if (manifest.private) return [];
    const { exports = {}, publishConfig } = manifest as Exporting;
    return Object.entries(exports)
      .filter(([key]) => key in (publishConfig?.exports ?? exports))
      .flatMap(([key, target]) => {
        const files = typeof target === "string" ? { types: target, default: target } : target;
        const [parent = "", rest] = files.types.split("*");
        const matches = rest === undefined ? [""] : readdirSync(join(checkout, folder, parent)).sort();
        return matches.map((match) => ({
          subject: posix.join(manifest.name, key.replace("*", match)),
          types: join(checkout, folder, files.types.replace("*", match)),
          default: join(checkout, folder, files.default.replace("*", match)),
        }));
      })
      .filter(({ types }) => existsSync(types));
  });
}
