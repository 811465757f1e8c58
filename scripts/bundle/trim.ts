import type { Plugin } from "esbuild";

/** Leaves out of every start two large things that no server uses and that tree-shaking cannot see past. */
export const trim: Plugin = {
  name: "trim",
  setup(build) {
    // zod's messages in some fifty languages. It imports the English ones directly.
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: "export {}" }));

    // The SDK sets up Ajv as it loads, on Node only. This is the lighter validator that it ships for elsewhere.
    build.onLoad({ filter: /[\\/]@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/ }, () => ({
      contents: `
        export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "./validators/cfWorker.mjs";
        export const process = globalThis.process;`,
    }));
  },
};
