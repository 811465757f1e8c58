import { anthropicMessages, geminiContent, openAiResponses } from "./apis.ts";
import { DUMMY_KEY, fillBlanks, type Host, mergeServers, PROJECT, PROMPT } from "./host.ts";

const claudeCode: Host = {
  client: "claude-code",
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  // The package's own command is a stub until its install script has run.
  program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  machineSettings: "/etc/claude-code",
  api: anthropicMessages,
  idle: { name: "ToolSearch", args: { query: "select:ListMcpResourcesTool" } },
  load: (tool) => ({ name: "ToolSearch", args: { query: `select:${tool}` } }),
  launch: ({ servers, blanks, modelUrl }) => {
    const mcpServers = mergeServers(servers);
    return {
      files: { [`${PROJECT}/.mcp.json`]: JSON.stringify({ mcpServers }) },
      args: ["-p", PROMPT, "--allowedTools", ...Object.keys(mcpServers).map((name) => `mcp__${name}`)],
      env: {
        // Its configuration refers to variables of the shell.
        ...blanks,
        ANTHROPIC_API_KEY: DUMMY_KEY,
        ANTHROPIC_BASE_URL: modelUrl,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_TELEMETRY: "1",
      },
    };
  },
};

const codex: Host = {
  client: "codex",
  package: "@openai/codex",
  version: "0.177.3",
  program: ".bin/codex",
  machineSettings: "/etc/codex",
  api: openAiResponses,
  idle: { name: "goals.get_goal", args: {} },
  launch: ({ servers, blanks, modelUrl }) => ({
    files: {
      ".codex/config.toml": [
        // With this model, tools are plain functions.
        'model = "gpt-5.4"',
        'model_provider = "scripted"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "[model_providers.scripted]",
        'name = "Scripted"',
        `base_url = "${modelUrl}/v1"`,
        'env_key = "SCRIPTED_MODEL_KEY"',
        'wire_api = "responses"',
        ...servers.flatMap(({ printed, added }) => [
          fillBlanks(printed, blanks),
          ...Object.entries(added).map(([name, value]) => `env.${name} = ${JSON.stringify(value)}`),
          'default_tools_approval_mode = "approve"',
        ]),
      ].join("\n"),
    },
    args: ["exec", "--skip-git-repo-check", PROMPT],
    env: { SCRIPTED_MODEL_KEY: DUMMY_KEY },
  }),
};

const geminiCli: Host = {
  client: "gemini-cli",
  package: "@google/gemini-cli",
  version: "0.72.0",
  program: ".bin/gemini",
  machineSettings: "/etc/gemini-cli",
  api: geminiContent,
  launch: ({ servers, blanks, modelUrl }) => ({
    files: {
      ".gemini/settings.json": fillBlanks(
        JSON.stringify({
          mcpServers: mergeServers(servers),
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          security: { auth: { selectedType: "gemini-api-key" } },
        }),
        blanks,
      ),
    },
    args: ["-m", "gemini-2.5-pro", "--yolo", "-p", PROMPT],
    env: { GEMINI_API_KEY: DUMMY_KEY, GEMINI_CLI_TRUST_WORKSPACE: "true", GOOGLE_GEMINI_BASE_URL: modelUrl },
  }),
};

export const HOSTS: readonly Host[] = [claudeCode, codex, geminiCli];
