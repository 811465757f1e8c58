/** How a client starts one server. */
export interface Launch {
  name: string;
  command: string;
  args: string[];
  /** What the user has to supply. Their values are never printed. */
  variables: string[];
  /** The settings of the user's shell that are no secret, for a client that does not start from that shell. */
  exported?: Record<string, string>;
  /** Every other variable that the server reads, for a client that passes on only those that it is told of. */
  forwarded?: string[];
}

export interface Client {
  title: string;
  /** Where the configuration goes. */
  file: string;
  /** Where it goes on Windows, if that is another place. */
  windowsFile?: string;
  /** What the user still has to do about the variables. */
  supply: string;
  configure(launch: Launch): string;
}

const FILL_IN = "Replace each <...> with its value";
/** A first start through npx downloads the package, which can outlast Codex's own limit. */
const CODEX_START_SECONDS = 60;

const blank = (variable: string): string => `<${variable}>`;
const json = (value: unknown): string => JSON.stringify(value, null, 2);

function entry(
  { command, args, variables }: Launch,
  fill: (variable: string) => string,
  values: Launch["exported"] = {},
): { command: string; args: string[]; env?: Record<string, string> } {
  const env = { ...Object.fromEntries(variables.map((variable) => [variable, fill(variable)])), ...values };
  return { command, args, ...(Object.keys(env).length > 0 && { env }) };
}

function forDesktop(launch: Launch): string {
  return json({ mcpServers: { [launch.name]: entry(launch, blank, launch.exported) } });
}

/** Files that live in a project, and so get committed, refer to a key and never hold it. */
export const CLIENTS: Record<string, Client> = {
  "claude-desktop": {
    title: "Claude Desktop",
    file: "~/Library/Application Support/Claude/claude_desktop_config.json",
    windowsFile: "%APPDATA%\\Claude\\claude_desktop_config.json",
    supply: FILL_IN,
    configure: forDesktop,
  },
  "claude-code": {
    title: "Claude Code",
    file: ".mcp.json",
    supply: "Set the variables in the shell that starts Claude Code",
    configure: (launch) =>
      json({ mcpServers: { [launch.name]: { type: "stdio", ...entry(launch, (name) => `\${${name}}`) } } }),
  },
  cursor: { title: "Cursor", file: "~/.cursor/mcp.json", supply: FILL_IN, configure: forDesktop },
  vscode: {
    title: "VS Code",
    file: ".vscode/mcp.json",
    supply: "VS Code asks for the values at the first start",
    configure: (launch) =>
      json({
        inputs: launch.variables.map((id) => ({ type: "promptString", id, description: id, password: true })),
        servers: {
          [launch.name]: { type: "stdio", ...entry(launch, (id) => `\${input:${id}}`, launch.exported) },
        },
      }),
  },
  codex: {
    title: "Codex",
    file: "~/.codex/config.toml",
    supply: FILL_IN,
    // JSON's strings and arrays of them are also TOML's.
    configure: ({ name, command, args, variables, forwarded = [] }) =>
      [
        `[mcp_servers.${name}]`,
        `command = ${JSON.stringify(command)}`,
        `args = ${JSON.stringify(args)}`,
        `startup_timeout_sec = ${CODEX_START_SECONDS}`,
        ...(forwarded.length > 0 ? [`env_vars = ${JSON.stringify(forwarded)}`] : []),
        ...variables.map((variable) => `env.${variable} = "${blank(variable)}"`),
      ].join("\n"),
  },
  "gemini-cli": {
    title: "Gemini CLI",
    file: "~/.gemini/settings.json",
    supply: FILL_IN,
    configure: (launch) => json({ mcpServers: { [launch.name]: entry(launch, blank) } }),
  },
  opencode: {
    title: "opencode",
    file: "~/.config/opencode/opencode.json",
    supply: FILL_IN,
    configure: (launch) => {
      const { command, args, env: environment } = entry(launch, blank);
      return json({ mcp: { [launch.name]: { type: "local", command: [command, ...args], environment } } });
    },
  },
};
