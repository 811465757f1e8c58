import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import { listingOf } from "../../packages/mcp-core/src/mcp/listing.ts";

const FILE = "listing.json";

/** Has a bundle read its listing from a file beside its chunks. */
export const prebuiltListing: Plugin = {
  name: "prebuilt-listing",
  setup(build) {
    build.onLoad({ filter: /[\\/]mcp-core[\\/]src[\\/]tools[\\/]prebuilt\.ts$/ }, () => ({
      contents: `
        import { readFileSync } from "node:fs";
        export const PREBUILT = JSON.parse(readFileSync(new URL("${FILE}", import.meta.url), "utf8"));`,
    }));
  },
};

/** Records the listing of the server that a module exports. */
export async function writeListing(chunks: string, module: string): Promise<void> {
  const { server } = await import(pathToFileURL(module).href);
  await writeFile(join(chunks, FILE), JSON.stringify(listingOf(server)));
}
