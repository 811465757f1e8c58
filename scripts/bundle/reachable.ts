import { basename } from "node:path";
import type { Metafile } from "esbuild";

/** The chunks that the entry can load. esbuild also makes one for a dynamic import in code that it has dropped. */
export function reachableOutputs({ outputs }: Metafile, entryPoint: string): Metafile["outputs"] {
  const reached = new Map(Object.entries(outputs).filter(([, output]) => output.entryPoint === entryPoint));
  for (const { imports } of reached.values()) {
    for (const { path } of imports) if (outputs[path]) reached.set(path, outputs[path]);
  }
  return Object.fromEntries(reached);
}

/** The names of the chunks that importing these modules loads at once. Each is given by the end of its path. */
export function chunksLoadedWith({ outputs }: Metafile, modules: readonly string[]): string[] {
  const loaded = new Set(
    modules.map((module) => {
      const chunk = Object.keys(outputs).find((path) => outputs[path]?.entryPoint?.endsWith(module));
      if (!chunk) throw new Error(`${module} is no longer loaded on use`);
      return chunk;
    }),
  );
  for (const chunk of loaded) {
    for (const { path, kind, external } of outputs[chunk]?.imports ?? [])
      if (kind === "import-statement" && !external) loaded.add(path);
  }
  return [...loaded].map((path) => basename(path));
}
