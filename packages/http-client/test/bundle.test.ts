import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { answer, scratchFile, serve, serveProxy } from "./loopback.ts";

it("works from a split bundle, directly and through a proxy", async () => {
  const api = await serve(answer(200, "hello"));
  const proxy = await serveProxy(api.port);
  const outdir = await scratchFile();
  const contents = `
    import { HttpClient } from "../src/index.ts";
    for (const env of [{}, { HTTP_PROXY: "${proxy.url}" }]) {
      console.log((await new HttpClient({ baseUrl: "${api.url}", env }).request({ url: "/" })).text);
    }`;
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    outdir,
    outExtension: { ".js": ".mjs" },
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  });
  const { stdout } = await promisify(execFile)(process.execPath, [join(outdir, "stdin.mjs")]);
  expect(stdout).toBe("hello\nhello\n");
  expect(proxy.tunnels).toHaveLength(1);
});
