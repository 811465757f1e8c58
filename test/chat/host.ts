import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ALL_CAPABILITIES = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  downloadFile: {},
  updateModelContext: { text: {} },
};

const PAGE = `<!doctype html><style>
  body { margin: 0; background: light-dark(#f6f6f4, #121316) }
  iframe { display: block; width: 100%; border: 0 }
</style>`;

const bundling = build({
  entryPoints: [fileURLToPath(new URL("host-page.ts", import.meta.url))],
  bundle: true,
  write: false,
});

/** Calls a tool and shows its result in the view that the tool names, through the official `AppBridge`. */
export async function showInHost(page, server, tool, args, options = {}) {
  const { capabilities = ALL_CAPABILITIES, theme = "light", width = 720, height = 1_600 } = options;
  const { client } = server;
  const { _meta } = (await client.listTools()).tools.find(({ name }) => name === tool);
  const [{ text: html }] = (await client.readResource({ uri: _meta.ui.resourceUri })).contents;
  const { raw: result, data } = await server.call(tool, args);

  const host = { server, requests: [], faults: [], refuses: false, isAway: () => false };
  const record = (method, params) => host.requests.push({ method, ...params });
  page.on("pageerror", (error) => host.faults.push(error.message));
  page.on("request", (request) => host.faults.push(`Requested ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && host.faults.push(message.text()));
  await page.exposeFunction("server", (method, params) => {
    record(method, params);
    if (host.isAway(params)) throw new Error("Not connected");
    return host.server.client[method](params);
  });
  await page.exposeFunction("record", (method, params) => {
    record(method, params);
    return { isError: host.refuses };
  });

  await page.setViewportSize({ width, height });
  await page.setContent(PAGE);
  await page.addScriptTag({ content: (await bundling).outputFiles[0].text });
  await page.evaluate((shown) => show(shown), { html, input: args, result, capabilities, theme });
  return Object.assign(host, {
    data,
    view: page.frameLocator("iframe"),
    asked: (method) => host.requests.filter((request) => request.method === method),
    restyle: (look) => page.evaluate((next) => restyle(next), look),
  });
}

/** Saves a picture of the page in the folder that GALLERY_SCREENSHOTS names, if it is set. */
export async function photograph(page, name) {
  const folder = process.env.GALLERY_SCREENSHOTS;
  if (folder) await page.locator("body").screenshot({ path: join(folder, `${name}.png`) });
}
