import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import type { ListedTool } from "./start-once.ts";

const FILE = "schemas.json";

/** Has a bundle read its tools' JSON schemas from a file beside its chunks. */
export const prebuiltSchemas: Plugin = {
  name: "prebuilt-schemas",
  setup(build) {
    build.onLoad({ filter: /[\\/]mcp-core[\\/]src[\\/]tools[\\/]prebuilt\.ts$/ }, () => ({
      contents: `
        import { readFileSync } from "node:fs";
        export const PREBUILT = new Map(JSON.parse(readFileSync(new URL("${FILE}", import.meta.url), "utf8")));`,
    }));
  },
};

export function writeSchemas(chunks: string, tools: readonly ListedTool[]): Promise<void> {
  const entries = tools.map(({ name, inputSchema, outputSchema }) => [
    name,
    { input: inputSchema, output: outputSchema },
  ]);
  return writeFile(join(chunks, FILE), JSON.stringify(entries));
}
