import { serverCard } from "@longhaul/mcp-core";
import type { Member } from "../release/workspace.ts";
import { type App, GIT_URL, OWNER, WEB_URL } from "./project.ts";
import { variablesOf } from "./variables.ts";

const mcpNameOf = ({ server }: App): string => `io.github.${OWNER}/${server.name}`;
const homepageOf = ({ folder }: Member): string => `${WEB_URL}/tree/main/${folder}#readme`;
const firstSentence = (text: string): string => text.split(/(?<=\.) (?=[A-Z])/)[0] ?? text;

/** npm gives provenance only to a package whose `repository` is the one that publishes it. */
export function packageJson(member: Member | App): object {
  const { name, version, description, keywords, ...rest } = member.manifest;
  const derived = {
    homepage: homepageOf(member),
    bugs: `${WEB_URL}/issues`,
    repository: { type: "git", url: GIT_URL, directory: member.folder },
    ...("server" in member && { mcpName: mcpNameOf(member) }),
  };
  // Spread twice, for its place among the keys and then for its values.
  return { name, version, description, keywords, ...derived, ...rest, ...derived };
}

export function glamaJson(): object {
  return { $schema: "https://glama.ai/mcp/schemas/server.json", maintainers: [OWNER] };
}

/** By file name, in the app's folder. */
export function listingsOf(app: App): Record<string, object> {
  const { server } = app;
  return {
    "server.json": registryEntry(app),
    "manifest.json": bundleManifest(app),
    "server-card.json": serverCard({ server, tools: server.tools }),
  };
}

function registryEntry(app: App): object {
  const { name: identifier, version, description } = app.manifest;
  const environmentVariables = variablesOf(app.server).map(({ title: _title, ...variable }) => variable);
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: mcpNameOf(app),
    title: app.server.title,
    description,
    version,
    websiteUrl: homepageOf(app),
    repository: { url: WEB_URL, source: "github", subfolder: app.folder },
    packages: [
      { registryType: "npm", identifier, version, transport: { type: "stdio" }, environmentVariables },
    ],
  };
}

function bundleManifest(app: App): object {
  const { server, manifest } = app;
  const variables = variablesOf(server).map((variable) => ({
    ...variable,
    field: variable.name.toLowerCase(),
  }));
  const entryPoint = "dist/cli.js";
  return {
    manifest_version: "0.3",
    name: server.name,
    display_name: server.title,
    version: manifest.version,
    description: manifest.description,
    author: { name: "Longhaul contributors", url: WEB_URL },
    repository: { type: "git", url: WEB_URL },
    homepage: homepageOf(app),
    license: manifest.license,
    keywords: manifest.keywords,
    compatibility: { platforms: ["darwin", "win32", "linux"], runtimes: { node: manifest.engines?.node } },
    server: {
      type: "node",
      entry_point: entryPoint,
      mcp_config: {
        command: "node",
        args: [`\${__dirname}/${entryPoint}`],
        env: Object.fromEntries(variables.map(({ name, field }) => [name, `\${user_config.${field}}`])),
      },
    },
    // Without a default, a field left empty reaches the server as the text of its placeholder.
    user_config: Object.fromEntries(
      variables.map(({ field, title, description, isSecret }) => [
        field,
        { type: "string", title, description, sensitive: isSecret, default: "" },
      ]),
    ),
    tools: server.tools.map(({ name, description }) => ({ name, description: firstSentence(description) })),
    ...(server.prompts && { prompts_generated: true }),
  };
}
