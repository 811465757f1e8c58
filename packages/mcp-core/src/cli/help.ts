import { requiredVariables } from "@longhaul/contracts";
import { SETTINGS, servicesOf } from "@longhaul/job-engine/setup";
import type { Command, ServerDefinition } from "../server-definition.ts";
import { toolsetsOf } from "../tools/toolsets.ts";

export function help(server: ServerDefinition, commands: readonly Command[]): string {
  const toolsets = toolsetsOf(server);
  const sections: Record<string, [term: string, meaning: string][]> = {
    Usage: commands.map(({ name, usage, summary }) => [
      [server.name, name, usage].filter(Boolean).join(" "),
      summary,
    ]),
    Options: [
      ["--demo", "Use simulated providers and a ledger of its own. Needs no key"],
      ...(toolsets.length > 0
        ? [["--toolsets <names>", `Serve only these, of ${toolsets.join(",")}`] as [string, string]]
        : []),
      ["--version", "Print the version"],
      ["--help", "Print this"],
    ],
    Providers: servicesOf(server).map((service) => [
      `${service.title} (${service.name})`,
      `Needs ${requiredVariables(service).join(" and ") || "no key"}${service.url.default ? `; ${service.url.variable} sets its address` : ""}`,
    ]),
    Settings: Object.entries(SETTINGS),
  };
  const body = Object.entries(sections).map(
    ([heading, rows]) =>
      `${heading}:\n${rows.map(([term, meaning]) => `  ${term}\n      ${meaning}`).join("\n")}`,
  );
  return [`${server.name} ${server.version}: ${server.description}`, ...body].join("\n\n");
}
