// Bundles the view into one page, and writes that as a module, which any bundler and plain Node can import.
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { NOTICES_FILE, thirdPartyNotices } from "../../scripts/bundle/notices.ts";

const { outputFiles, metafile } = await build({
  entryPoints: ["view/main.tsx", "view/styles/index.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox120", "safari17.5"],
  legalComments: "none",
  write: false,
  metafile: true,
});
// esbuild escapes `</script` and `</style` in what it writes.
const [script, style] = outputFiles.map(({ text }) => text);

const view = `<style>${style}</style>\n<body><script type="module">${script}</script>\n`;
const scriptHash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
const head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Longhaul jobs</title>
`;

await mkdir("dist", { recursive: true });
await writeFile(
  "dist/index.js",
  `export const view = ${JSON.stringify(view)};
export const scriptHash = ${JSON.stringify(scriptHash)};
export const html = ${JSON.stringify(head)} + view + "</body></html>";
`,
);
await writeFile(`dist/${NOTICES_FILE}`, thirdPartyNotices(metafile));
