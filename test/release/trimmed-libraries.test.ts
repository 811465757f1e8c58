// The other tests run our source with whole libraries. These run it with what a bundle keeps of them.
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { build } from "esbuild";
import { PDFDocument } from "pdf-lib";
import { expect, onTestFinished, test } from "vitest";
import { trim } from "../../scripts/bundle/trim.ts";

async function bundled(source) {
  const outfile = join((await testSandbox()).root, "bundle.cjs");
  const entryPoints = [join(import.meta.dirname, "../../packages", source)];
  await build({ entryPoints, outfile, bundle: true, platform: "node", metafile: true, plugins: [trim] });
  return createRequire(import.meta.url)(outfile);
}

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test("a PDF's pages are counted, with or without compressed objects, beside a form and text", async () => {
  const { measurePdf } = await bundled("providers/src/attachments/pdf.ts");
  const sandbox = await testSandbox();
  const pdf = await PDFDocument.create();
  for (const text of ["One", "Two", "Three"]) pdf.addPage().drawText(text);
  pdf.getForm().createTextField("name").addToPage(pdf.getPage(0));

  for (const useObjectStreams of [true, false]) {
    const path = await sandbox.write("form.pdf", await pdf.save({ useObjectStreams }));
    expect(await measurePdf(path)).toEqual({ pages: 3, isEncrypted: false });
  }
  await expect(measurePdf(await sandbox.write("torn.pdf", "%PDF-1.7"))).rejects.toThrow("cannot be counted");
});

test("a request goes through a proxy's tunnel", async () => {
  const { openPool } = await bundled("http-client/src/connections.ts");
  const port = await listen(createServer((_request, response) => response.end("through")));
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(port, "127.0.0.1");
    for (const end of [socket, onward]) end.on("error", () => undefined);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(onward).pipe(socket);
  });
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const pool = await openPool({ proxy: new URL(`http://127.0.0.1:${await listen(proxy)}`) }, closing.signal);

  const body = await new Promise((resolve, reject) =>
    pool.dispatch(
      { origin: `http://127.0.0.1:${port}`, path: "/", method: "GET" },
      {
        onRequestStart: () => undefined,
        onResponseData: (_controller, chunk) => resolve(String(chunk)),
        onResponseError: (_controller, error) => reject(error),
      },
    ),
  );
  expect([body, tunnels]).toEqual(["through", [`127.0.0.1:${port}`]]);
});
