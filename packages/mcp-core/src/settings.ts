import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { type EngineSettings, type Environment, expandHome, LonghaulError } from "@longhaul/job-engine";
import envPaths from "env-paths";

/** Every setting that is not a provider's, with what the manual says of it. */
export const SETTINGS = {
  LONGHAUL_HOME: "The ledger's folder. Default: the platform's data folder.",
  LONGHAUL_OUTPUT_DIR: "Where results go, and where relative paths start. Default: `~/Longhaul`.",
  LONGHAUL_CONFIRM_USD: "A call estimated above this needs consent. Default: 5.",
  LONGHAUL_DAILY_BUDGET_USD:
    "The cap over any 24 hours, across all servers. The lower of this and `mcp-jobs budget` holds.",
  LONGHAUL_ALLOWED_DIRS:
    "If set, tools read and write only below these folders and the output folder. Separated as in `PATH`, or by commas.",
  LONGHAUL_MODELS_FILE: "A JSON file that adds or overrides catalog entries.",
  LONGHAUL_POLL_MS: "Overrides every provider's polling interval.",
  LONGHAUL_MAX_IN_FLIGHT: "Overrides every provider's limit on jobs under way at once.",
  LONGHAUL_MAX_PER_MINUTE: "Overrides every provider's limit on submits in a minute.",
  LOG_LEVEL: "`debug`, `info`, `warn` or `error`. Logs go to stderr. Default: `info`.",
} as const;

type Setting = keyof typeof SETTINGS;

const DEFAULT_CONFIRM_USD = 5;

/** A malformed value is refused, never replaced by a default: it may be somebody's spending cap. */
export function readSettings(env: Environment): EngineSettings {
  const text = (name: Setting): string | undefined => env[name]?.trim() || undefined;
  const path = (name: Setting): string | undefined => {
    const value = text(name);
    return value && absolute(value);
  };
  const number = (name: Setting, pattern: RegExp, expected: string): number | undefined => {
    const value = text(name);
    if (value === undefined || pattern.test(value))
      return value === undefined ? value : Number(value.replace("$", ""));
    throw new LonghaulError(`${name} is ${JSON.stringify(value)}`, { remedy: `Set it to ${expected}` });
  };
  const dollars = (name: Setting): number | undefined =>
    number(name, /^\$?\d*\.?\d+$/, "dollars, written like 12.50");
  const count = (name: Setting): number | undefined =>
    number(name, /^[1-9]\d{0,8}$/, "a whole number above zero");

  const limits = {
    pollMs: count("LONGHAUL_POLL_MS"),
    inFlight: count("LONGHAUL_MAX_IN_FLIGHT"),
    perMinute: count("LONGHAUL_MAX_PER_MINUTE"),
  };
  return {
    home: path("LONGHAUL_HOME") ?? envPaths("longhaul", { suffix: "" }).data,
    outputDir: path("LONGHAUL_OUTPUT_DIR") ?? join(homedir(), "Longhaul"),
    allowedDirs: text("LONGHAUL_ALLOWED_DIRS")
      ?.split(new RegExp(`[,${delimiter}]`))
      .flatMap((folder) => (folder.trim() ? absolute(folder.trim()) : [])),
    modelsFile: path("LONGHAUL_MODELS_FILE"),
    confirmUsd: dollars("LONGHAUL_CONFIRM_USD") ?? DEFAULT_CONFIRM_USD,
    caps: { totalUsd: dollars("LONGHAUL_DAILY_BUDGET_USD") },
    limits: Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== undefined)),
  };
}

function absolute(path: string): string {
  return resolve(expandHome(path));
}
