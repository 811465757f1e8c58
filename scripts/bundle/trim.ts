import { readFile } from "node:fs/promises";
import type { OnLoadResult, Plugin } from "esbuild";

/** A top-level statement ends where the next line neither is indented nor closes a bracket. */
const SCHEMA_CONSTANT = /^(const \w+Schema) = (.*?);\n(?=[^\t })\]])/gms;

interface Patch {
  name: string;
  files: RegExp;
  /** The patch has to match in any bundle that has a file of this library. */
  library: RegExp;
  /** Undefined leaves the file as it is. */
  load(path: string): OnLoadResult | Promise<OnLoadResult | undefined>;
}

const SDK = /[\\/]@modelcontextprotocol[\\/]server[\\/]/;
const PDF_LIB = /[\\/]pdf-lib[\\/]/;
const UNDICI = /[\\/]undici[\\/]/;
const ZOD_IMPORT = 'import { z } from "zod";';

const emptyModule = (): OnLoadResult => ({ contents: "" });

const PATCHES: readonly Patch[] = [
  {
    // zod imports the English ones directly.
    name: "zod's messages in some fifty languages",
    files: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/,
    library: /[\\/]zod[\\/]/,
    load: () => ({ contents: "export {}" }),
  },
  {
    // esbuild keeps all of a namespace that is imported by name, and only the used parts of one imported with `*`.
    name: "zod's unused functions",
    files: /[\\/]src[\\/].*\.ts$/,
    library: /[\\/]zod[\\/]/,
    async load(path) {
      const source = await readFile(path, "utf8");
      if (!source.includes(ZOD_IMPORT)) return undefined;
      return { contents: source.replace(ZOD_IMPORT, 'import * as z from "zod";'), loader: "ts" };
    },
  },
  {
    // Only a proxy needs undici's index, and its agent opens a tunnel with `connect`, which the index installs.
    name: "undici's fetch, WebSocket, caches and mocks",
    files: /[\\/]undici[\\/]index\.js$/,
    library: UNDICI,
    load: () => ({
      contents: `
        require("./lib/dispatcher/dispatcher").prototype.connect = require("./lib/api/api-connect");
        exports.ProxyAgent = require("./lib/dispatcher/proxy-agent");`,
    }),
  },
  {
    // It ships its HTTP parser twice. The build without SIMD runs on every processor.
    name: "undici's second parser",
    files: /[\\/]undici[\\/]lib[\\/]llhttp[\\/]llhttp_simd-wasm\.js$/,
    library: UNDICI,
    load: () => ({ contents: 'module.exports = require("./llhttp-wasm.js");' }),
  },
  {
    // Counting pages takes only its parser, which has an inflater of its own.
    name: "pdf-lib's forms, drawing, embedding and writing",
    files:
      /[\\/]pdf-lib[\\/]cjs[\\/](api[\\/](form|text|operations|operators)|core[\\/](acroform|annotation|embedders|writers)|utils[\\/]png)\b/,
    library: PDF_LIB,
    load: emptyModule,
  },
  {
    name: "pdf-lib's compressor",
    files: /[\\/]pako@1\.[^\\/]+[\\/]node_modules[\\/]pako[\\/]index\.js$/,
    library: PDF_LIB,
    load: emptyModule,
  },
  {
    // It needs them only to write text, but reads their names as it loads.
    name: "pdf-lib's standard fonts",
    files: /[\\/]@pdf-lib[\\/]standard-fonts[\\/]lib[\\/]index\.js$/,
    library: PDF_LIB,
    load: () => ({ contents: "exports.FontNames = {};" }),
  },
  {
    // The SDK sets up Ajv as it loads, on Node only. This is the lighter validator that it ships for elsewhere.
    name: "the SDK's Ajv",
    files: /[\\/]@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/,
    library: SDK,
    load: () => ({
      contents: `
        export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "./validators/cfWorker.mjs";
        export const process = globalThis.process;`,
    }),
  },
  {
    // The SDK builds every schema of the protocol as it loads. Marked as pure, those that nothing uses are dropped.
    name: "the SDK's unused schemas",
    files: /[\\/]@modelcontextprotocol[\\/]core[\\/]dist[\\/]schemas-\w+\.mjs$/,
    library: SDK,
    async load(path) {
      const source = await readFile(path, "utf8");
      const contents = source.replace(SCHEMA_CONSTANT, "$1 = /* @__PURE__ */ (() => $2)();\n");
      return contents === source
        ? { errors: [{ text: "The SDK declares its schemas in a new way" }] }
        : { contents };
    },
  },
];

/**
 * Leaves out of every start the large things that no server uses and that tree-shaking cannot see past. An upgrade
 * that moves one of them fails the build, which needs `metafile`.
 */
export const trim: Plugin = {
  name: "trim",
  setup(build) {
    for (const { files, load } of PATCHES) build.onLoad({ filter: files }, ({ path }) => load(path));
    build.onEnd(({ metafile }) => {
      const inputs = Object.keys(metafile?.inputs ?? {});
      const isAmong = (pattern: RegExp): boolean => inputs.some((path) => pattern.test(path));
      const stale = PATCHES.filter(({ library, files }) => isAmong(library) && !isAmong(files));
      return {
        errors: stale.map(({ name }) => ({ text: `The patch for ${name} no longer matches any file` })),
      };
    });
  },
};
