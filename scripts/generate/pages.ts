import type { Service } from "@longhaul/contracts";
import { CLIENTS, SETTINGS, servicesOf } from "@longhaul/mcp-core";
import { tarballName } from "../release/workspace.ts";
import { code, shell, table } from "./markdown.ts";
import { catalogTable, modelTables } from "./models.ts";
import { type App, GIT_URL, WEB_URL } from "./project.ts";
import { toolReference, toolTable } from "./tools.ts";

/** An app's README is also shown on npm and in directories, where a relative link leads nowhere. */
const MANUAL = {
  Tools: "tools.md",
  Models: "models.md",
  Settings: "settings.md",
  Rows: "rows.md",
  "Tables of steps": "tables.md",
  "The gallery": "gallery.md",
  History: "history.md",
  Money: "money.md",
  "Any model": "any-model.md",
  Clients: "clients.md",
  "How work finishes": "background.md",
  Troubleshooting: "troubleshooting.md",
  "What is unconfirmed about each provider": "providers",
};

function providerTable(services: readonly Service[]): string {
  const rows = services.map(({ name, title, key, url, otherUrls = {} }) => [
    `${title} (${code(name)})`,
    key ? `${code(key.variable)}${key.optional ? ", if it needs one" : ""}` : "None",
    [url.variable, ...Object.keys(otherUrls)].map(code).join(", "),
    url.default ? code(url.default) : "None; set it",
  ]);
  return table(["Provider", "Key", "Address", "Default address"], rows);
}

/** The sections that the root README and the pages in docs/ may hold. */
export function manualSections(apps: readonly App[]): Record<string, string> {
  const servers = apps.map(({ server }) => server);
  const clients = Object.entries(CLIENTS).map(([name, { file, supply }]) => [code(name), code(file), supply]);
  return {
    "git-install": shell(`npm install ${GIT_URL}`),
    tools: servers.map(toolReference).join("\n\n"),
    settings: Object.entries(SETTINGS)
      .map(([name, meaning]) => `- ${code(name)}: ${meaning}`)
      .join("\n"),
    providers: providerTable([...new Set(servers.flatMap(servicesOf))]),
    catalogs: catalogTable(servers),
    models: modelTables(servers),
    clients: table(["Client", "File", "Keys"], clients),
  };
}

/** The sections that an app's README may hold. */
export function appSections({ server, manifest }: App): Record<string, string> {
  const { name } = server;
  const links = Object.entries(MANUAL).map(
    ([title, page]) => `[${title}](${WEB_URL}/blob/main/docs/${page})`,
  );
  return {
    install: [
      `It needs Node ${manifest.engines?.node?.replace(">=", "")} or later. It is not on npm yet, so run it from git or from a tarball:`,
      shell(
        "# From git. The first run builds it",
        `npx -y -p ${GIT_URL} ${name} doctor`,
        "# From the tarball that `pnpm release:pack` writes in a checkout",
        `npx -y -p ./release/${tarballName(manifest)} ${name} doctor`,
        "# Only once it is published",
        `npx -y ${manifest.name} doctor`,
      ),
      `${code("doctor")} checks your keys and folders and buys nothing. In its place, ${code("config <client>")} prints the configuration for ${Object.keys(CLIENTS).map(code).join(", ")}. Add ${code("--demo")} to either to use a simulated provider, with no key and no charge.`,
    ].join("\n\n"),
    tools: toolTable(server),
    manual: links.join(" · "),
  };
}
