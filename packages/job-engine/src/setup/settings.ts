import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { DAY_MS, LonghaulError } from "@longhaul/contracts";
import envPaths from "env-paths";
import { z } from "zod";
import { expandHome } from "../files/paths.ts";
import { placeholderIn, unquoted } from "../placeholders.ts";
import type { Environment } from "../provider/accounts.ts";
import type { EngineSettings } from "../settings.ts";

/** The settings that only a server over HTTP uses. */
export const HTTP_SETTINGS = {
  LONGHAUL_PUBLIC_URL:
    "Where clients reach an HTTP server that is behind a proxy. Links and OAuth metadata name it.",
  LONGHAUL_HTTP_TOKENS: "Bearer tokens for HTTP, as `name:token,name:token`. Each name owns its jobs.",
  LONGHAUL_OAUTH_ISSUER: "Accepts this issuer's JWT access tokens over HTTP. Each subject owns its jobs.",
  LONGHAUL_OAUTH_JWKS_URL: "The issuer's keys. Default: as its metadata says.",
  LONGHAUL_OAUTH_AUDIENCE: "The audience that a token must name. Default: the public URL, ending in `/mcp`.",
  LONGHAUL_OAUTH_SCOPE: "A scope that a token must have. Default: none.",
  LONGHAUL_METRICS_TOKEN:
    "The bearer token for `/metrics`. With authentication on, they are closed without it.",
  LONGHAUL_REQUESTS_PER_MINUTE:
    "For each owner, on each replica. Default: 1200 with authentication, otherwise no limit.",
  LONGHAUL_MAX_INPUT_MB:
    "The largest file that an authenticated caller may upload or give by URL. Default: 200.",
  LONGHAUL_INPUT_ORIGINS:
    "Origins, separated by commas, from which authenticated callers may give inputs although they are private.",
  LONGHAUL_DRAIN_SECONDS:
    "How long an HTTP server goes on taking requests after SIGTERM, while `/ready` fails. Default: 0.",
} as const;

/** Every setting that is not a provider's, with what the manual says of it. */
export const SETTINGS = {
  LONGHAUL_HOME: "The ledger's folder. Default: the platform's data folder.",
  LONGHAUL_OUTPUT_DIR: "Where results go, and where relative paths start. Default: `~/Longhaul`.",
  LONGHAUL_CONFIRM_USD: "A call estimated above this needs consent. Default: 5.",
  LONGHAUL_DAILY_BUDGET_USD:
    "The cap over any 24 hours, across all servers. The lower of this and `mcp-jobs budget` holds.",
  LONGHAUL_ALLOWED_DIRS:
    "If set, tools read and write only below these folders and the output folder. Separated as in `PATH`, or by commas. A credential is read only if it is named here itself.",
  LONGHAUL_MODELS_FILE: "A JSON file that adds or overrides catalog entries.",
  LONGHAUL_BACKGROUND:
    "`off` starts no background runner, so work goes on only while a host is open. Default: `on`.",
  LONGHAUL_LINGER_MS: "How long a background runner stays after its last job. Default: 20000.",
  LONGHAUL_LAPSE_MS: "Unsent work lapses when its order has not moved for this long. Default: three days.",
  LONGHAUL_BACKOFF_MS:
    "The first pause after a failure. The longest is 120 times this, and the breaker's first is 10 times. Default: 500.",
  LONGHAUL_LEASE_MS: "How long a crashed process's jobs wait before another takes them over. Default: 10000.",
  LONGHAUL_RECEIPT_MS: "How long a call waits for the provider's first answer. Default: 10000.",
  LONGHAUL_POLL_MS: "Overrides every provider's polling interval.",
  LONGHAUL_MAX_IN_FLIGHT: "Overrides every provider's limit on jobs, or direct rows, under way at once.",
  LONGHAUL_MAX_PER_MINUTE: "Overrides every provider's limit on submits, or direct rows, in a minute.",
  LONGHAUL_RETENTION_DAYS:
    "Jobs are deleted this long after their end, with the results of authenticated callers. Default: never.",
  LONGHAUL_DATABASE_URL: "A PostgreSQL URL. The ledger is kept there, for replicas to share.",
  LONGHAUL_S3_URL:
    "An S3 endpoint with a bucket and an optional prefix as its path. Results and inputs are kept there.",
  LONGHAUL_S3_PUBLIC_URL: "The S3 endpoint as users reach it, for links. Default: that of `LONGHAUL_S3_URL`.",
  AWS_ACCESS_KEY_ID: "For `LONGHAUL_S3_URL`.",
  AWS_SECRET_ACCESS_KEY: "For `LONGHAUL_S3_URL`.",
  AWS_SESSION_TOKEN: "For `LONGHAUL_S3_URL`, with temporary credentials.",
  AWS_REGION: "For `LONGHAUL_S3_URL`. Default: `us-east-1`.",
  LONGHAUL_LINK_SECONDS: "How long a link to a result holds, up to seven days. Default: 3600.",
  LONGHAUL_OWNER_DAILY_BUDGET_USD: "The cap over any 24 hours for each owner.",
  ...HTTP_SETTINGS,
  LOG_FORMAT: "`json` writes one object on each line. Default: text.",
  LOG_LEVEL: "`debug`, `info`, `warn` or `error`. Logs go to stderr. Default: `info`.",
} as const;

type Setting = keyof typeof SETTINGS;

const DEFAULT_CONFIRM_USD = 5;
const DEFAULT_INPUT_MB = 200;
/** The longest that a presigned S3 URL can be valid. */
const MAX_LINK_SECONDS = 7 * 24 * 60 * 60;

export type Settings = EngineSettings & { maxInputBytes: number; background: boolean };

interface SettingReader {
  text(name: Setting): string | undefined;
  number(name: Setting, pattern: RegExp, expected: string): number | undefined;
  count(name: Setting): number | undefined;
  isOn(name: Setting): boolean | undefined;
  webUrl(name: Setting, value?: string): URL | undefined;
}

/** A malformed value is refused, never replaced by a default: it may be somebody's spending cap. */
export function settingsIn(env: Environment): SettingReader {
  const text = (name: Setting): string | undefined => filledIn(name, env[name]?.trim());
  const number: SettingReader["number"] = (name, pattern, expected) => {
    const value = text(name);
    if (value === undefined || pattern.test(value))
      return value === undefined ? value : Number(value.replace("$", ""));
    throw new LonghaulError(`${name} is ${JSON.stringify(value)}`, { remedy: `Set it to ${expected}` });
  };
  const webUrl: SettingReader["webUrl"] = (name, value = text(name)) => {
    if (value === undefined) return undefined;
    const url = URL.parse(value);
    if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
    throw new LonghaulError(`${name} is not a plain http or https URL`, {
      remedy: "Write it with its scheme, and with no user name, password or query",
    });
  };
  const isOn: SettingReader["isOn"] = (name) => {
    const value = text(name);
    const { success, data } = z.stringbool().optional().safeParse(value);
    if (success) return data;
    throw new LonghaulError(`${name} is ${JSON.stringify(value)}`, { remedy: "Set it to on or off" });
  };
  return {
    text,
    number,
    isOn,
    webUrl,
    count: (name) => number(name, /^[1-9]\d{0,8}$/, "a whole number above zero"),
  };
}

export function readSettings(env: Environment): Settings {
  const { text, number, count, isOn, webUrl } = settingsIn(env);
  const path = (name: Setting): string | undefined => {
    const value = text(name);
    return value && absolute(value);
  };
  const dollars = (name: Setting): number | undefined =>
    number(name, /^\$?\d*\.?\d+$/, "dollars, written like 12.50");

  const retentionDays = count("LONGHAUL_RETENTION_DAYS");
  const linkSeconds = count("LONGHAUL_LINK_SECONDS");
  if (linkSeconds && linkSeconds > MAX_LINK_SECONDS)
    throw new LonghaulError(`LONGHAUL_LINK_SECONDS is at most ${MAX_LINK_SECONDS}`);
  const limits = {
    pollMs: count("LONGHAUL_POLL_MS"),
    inFlight: count("LONGHAUL_MAX_IN_FLIGHT"),
    perMinute: count("LONGHAUL_MAX_PER_MINUTE"),
  };
  const waits = {
    leaseMs: count("LONGHAUL_LEASE_MS"),
    backoffMs: count("LONGHAUL_BACKOFF_MS"),
    receiptMs: count("LONGHAUL_RECEIPT_MS"),
    lingerMs: count("LONGHAUL_LINGER_MS"),
    lapseMs: number("LONGHAUL_LAPSE_MS", /^[1-9]\d{0,12}$/, "a whole number above zero"),
  };
  return {
    background: isOn("LONGHAUL_BACKGROUND") ?? true,
    home: path("LONGHAUL_HOME") ?? dataFolder(env),
    outputDir: path("LONGHAUL_OUTPUT_DIR") ?? join(homedir(), "Longhaul"),
    allowedDirs: text("LONGHAUL_ALLOWED_DIRS")
      ?.split(new RegExp(`[,${delimiter}]`))
      .flatMap((folder) => (folder.trim() ? absolute(unquoted(folder).trim()) : [])),
    modelsFile: path("LONGHAUL_MODELS_FILE"),
    confirmUsd: dollars("LONGHAUL_CONFIRM_USD") ?? DEFAULT_CONFIRM_USD,
    caps: {
      totalUsd: dollars("LONGHAUL_DAILY_BUDGET_USD"),
      ownerUsd: dollars("LONGHAUL_OWNER_DAILY_BUDGET_USD"),
    },
    linkSeconds,
    retentionMs: retentionDays && retentionDays * DAY_MS,
    maxInputBytes: (count("LONGHAUL_MAX_INPUT_MB") ?? DEFAULT_INPUT_MB) * 1e6,
    inputOrigins: text("LONGHAUL_INPUT_ORIGINS")
      ?.split(",")
      .flatMap((origin) =>
        origin.trim() ? (webUrl("LONGHAUL_INPUT_ORIGINS", origin.trim())?.origin ?? []) : [],
      ),
    limits: omitUndefined(limits),
    waits: omitUndefined(waits),
  };
}

function filledIn(name: string, value = ""): string | undefined {
  const text = unquoted(value);
  const placeholder = placeholderIn(text);
  if (!placeholder) return text || undefined;
  throw new LonghaulError(`${name} holds the placeholder ${placeholder}, which nothing has filled in`, {
    remedy: "Write the value itself, with ~ for the home folder, or leave the setting out",
  });
}

function dataFolder(env: Environment): string {
  // env-paths reads it as it stands, and would put a ledger in each working directory.
  filledIn("XDG_DATA_HOME", env.XDG_DATA_HOME);
  return envPaths("longhaul", { suffix: "" }).data;
}

function omitUndefined(numbers: Record<string, number | undefined>): Record<string, number | undefined> {
  return Object.fromEntries(Object.entries(numbers).filter(([, value]) => value !== undefined));
}

function absolute(path: string): string {
  return resolve(expandHome(path));
}
