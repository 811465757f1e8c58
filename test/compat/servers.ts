import { basename } from "node:path";
import { createSandbox, type Sandbox } from "@longhaul/testing";
import { membersOf, readJson } from "../../scripts/release/workspace.ts";
import type { Fact } from "./facts.ts";
import { fieldsOf, type Schema } from "./fields.ts";
import { scriptIn } from "./release.ts";

export type ServerFacts = Record<"servers" | "arguments" | "results", Fact[]>;

interface Listing {
  packages: { environmentVariables?: { name: string; description: string }[] }[];
}

const TOKEN = "a-token-for-reading-the-lists";

/** A server does not list its routes, so each of these is tried. */
const ROUTES = [
  "POST /mcp",
  "GET /mcp",
  "DELETE /mcp",
  "PUT /uploads/name",
  "POST /uploads/name",
  "GET /files/link",
  "GET /metrics",
  "GET /health",
  "GET /ready",
  "GET /.well-known/mcp/server-card.json",
];

/** What the checkout's built servers offer, as a client and a person at a terminal see it. */
export async function serversOf(checkout: string): Promise<ServerFacts> {
  const facts: ServerFacts = { servers: [], arguments: [], results: [] };
  const sandbox = await createSandbox({ LONGHAUL_HTTP_TOKENS: `ann:${TOKEN}` });
  try {
    for (const { folder } of membersOf("apps", checkout)) {
      const app = basename(folder);
      const script = scriptIn(checkout, app);
      const { client, url } = await sandbox.start(script, { transport: "http", token: TOKEN });
      const { tools } = await client.listTools();
      const prompts = client.getServerCapabilities()?.prompts ? (await client.listPrompts()).prompts : [];
      const names = [
        ...tools.map(({ name }) => `tool ${name}`),
        ...prompts.map(({ name }) => `prompt ${name}`),
        ...(await client.listResources()).resources.map(({ uri }) => `resource ${uri}`),
        ...(await client.listResourceTemplates()).resourceTemplates.map(
          (each) => `resource ${each.uriTemplate}`,
        ),
        ...(await servedRoutes(url)),
        ...(await commandLine(script, app, sandbox)),
        ...variables(readJson<Listing>(checkout, folder, "server.json")),
      ];
      facts.servers.push(...names.map((name) => ({ subject: app, name })));
      for (const { name, inputSchema, outputSchema = {} } of tools) {
        facts.arguments.push(...fieldsOf(`${app}/${name}`, inputSchema as Schema));
        facts.results.push(...fieldsOf(`${app}/${name}`, outputSchema as Schema));
      }
    }
    return facts;
  } finally {
    await sandbox.close();
  }
}

async function servedRoutes(base: URL | undefined): Promise<string[]> {
  const served: string[] = [];
  for (const route of ROUTES) {
    const [method, path = ""] = route.split(" ");
    const { status, body } = await fetch(new URL(path, base), { method });
    await body?.cancel();
    if (status !== 404 && status !== 405) served.push(`route ${route}`);
  }
  return served;
}

/** The commands, flags, toolsets and variables that `--help` names. */
async function commandLine(script: string, app: string, sandbox: Sandbox): Promise<string[]> {
  const { stdout: help } = await sandbox.run(script, ["--help"]);
  const find = (text: string, pattern: RegExp): string[] => text.match(pattern) ?? [];
  const commands = find(help, new RegExp(`(?<=^  ${app} ).*`, "gm")).flatMap((usage) => {
    const command = ["command", ...find(usage, /^[a-z-]+/g)].join(" ");
    return [command, ...find(usage, /--[a-z-]+/g).map((flag) => `${command} ${flag}`)];
  });
  const toolsets = /Serve only these, of (\S+)/.exec(help)?.[1]?.split(",") ?? [];
  return [
    ...commands,
    ...find(help, /(?<=^ {2})--[a-z-]+/gm).map((flag) => `flag ${flag}`),
    ...toolsets.map((name) => `toolset ${name}`),
    ...find(help, /\b[A-Z\d]+(_[A-Z\d]+)+\b/g).map((name) => `variable ${name}`),
  ];
}

/** A default address is part of the fingerprint of every request that is sent to it. */
function variables({ packages }: Listing): string[] {
  return packages
    .flatMap(({ environmentVariables = [] }) => environmentVariables)
    .flatMap(({ name, description }) => {
      const address = /Default: (http\S+)/.exec(description)?.[1];
      return [`variable ${name}`, ...(address ? [`default ${name}=${address}`] : [])];
    });
}
