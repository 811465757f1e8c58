// A chat host in miniature. It runs in the browser; `server` and `record` lead back to the test.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** As strict as real hosts are reported to be: no network, no `blob:`, no `eval`. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:";

globalThis.show = async ({ html, input, result, capabilities, theme }) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  document.body.append(frame);

  const bridge = new AppBridge(null, { name: "test host", version: "0" }, capabilities, {
    hostContext: { theme },
  });
  bridge.oncalltool = (params) => server("callTool", params);
  bridge.onreadresource = (params) => server("readResource", params);
  bridge.onopenlink = (params) => record("openLink", params);
  bridge.ondownloadfile = (params) => record("downloadFile", params);
  bridge.onupdatemodelcontext = (params) => record("updateModelContext", params);
  bridge.onsizechange = ({ height }) => frame.style.setProperty("height", `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  globalThis.restyle = (look) => {
    document.documentElement.style.colorScheme = look.theme;
    bridge.setHostContext(look);
  };
  document.documentElement.style.colorScheme = theme;

  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    "<title>",
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>`,
  );
};
