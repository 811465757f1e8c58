// Bundles the app in the working directory: dist/cli.js, and chunks of which a start loads only what it needs.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, transform } from "esbuild";
import { WORKLOAD_CHANNEL } from "../../packages/contracts/src/workload.ts";
import { RUNNER_COMMAND } from "../../packages/job-engine/src/setup/background.ts";
import { prebuiltListing, writeListing } from "./listing.ts";
import { NOTICES_FILE, thirdPartyNotices } from "./notices.ts";
import { reachableOutputs } from "./reachable.ts";
import { startOnce } from "./start-once.ts";
import { trim } from "./trim.ts";

const TARGET = { platform: "node", target: "node20.19", logLevel: "warning" } as const satisfies BuildOptions;
const ENTRY_POINT = "src/cli.ts";
const SERVER = "src/server.ts";

const CHUNKS = "dist/chunks";

/** esbuild splits only ES modules, and V8 caches only scripts, so each chunk becomes a CommonJS function. */
async function asScript(module: string): Promise<string> {
  const { code } = await transform(module, {
    ...TARGET,
    format: "cjs",
    minify: true,
    legalComments: "none",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__chunkUrl" },
    banner:
      '(function(exports,require,module,__filename){"use strict";var __chunkUrl=require("node:url").pathToFileURL(__filename).href;',
    footer: "})",
  });
  return code;
}

const { outputFiles, metafile } = await build({
  ...TARGET,
  entryPoints: { main: ENTRY_POINT },
  entryNames: "[name]-[hash]",
  outdir: CHUNKS,
  bundle: true,
  splitting: true,
  format: "esm",
  write: false,
  metafile: true,
  plugins: [trim, prebuiltListing],
  // A native module, and so the one dependency that is installed beside the bundle.
  external: ["libsql"],
});

const outputs = reachableOutputs(metafile, ENTRY_POINT);
const chunks = outputFiles.filter(({ path }) => `${CHUNKS}/${basename(path)}` in outputs);

await rm("dist", { recursive: true, force: true });
await mkdir(CHUNKS, { recursive: true });
for (const { path, text } of chunks) await writeFile(path, await asScript(text));

const entry = chunks.map(({ path }) => basename(path)).find((name) => name.startsWith("main-"));
await writeFile(`dist/${NOTICES_FILE}`, thirdPartyNotices({ ...metafile, outputs }));
await writeFile("dist/package.json", '{ "type": "commonjs" }\n');
await build({
  ...TARGET,
  entryPoints: [fileURLToPath(new URL("launcher.ts", import.meta.url))],
  outfile: "dist/cli.js",
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
  define: {
    ENTRY_CHUNK: JSON.stringify(`chunks/${entry}`),
    RUNNER_COMMAND: JSON.stringify(RUNNER_COMMAND),
    WORKLOAD_CHANNEL: JSON.stringify(WORKLOAD_CHANNEL),
  },
});
await writeListing(CHUNKS, SERVER);
await startOnce("dist/cli.js");
