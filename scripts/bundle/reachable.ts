import type { Metafile } from "esbuild";

/** The chunks that the entry can load. esbuild also makes one for a dynamic import in code that it has dropped. */
export function reachableOutputs({ outputs }: Metafile, entryPoint: string): Metafile["outputs"] {
  const reached = new Map(Object.entries(outputs).filter(([, output]) => output.entryPoint === entryPoint));
  for (const { imports } of reached.values()) {
    for (const { path } of imports) if (outputs[path]) reached.set(path, outputs[path]);
  }
  return Object.fromEntries(reached);
}
