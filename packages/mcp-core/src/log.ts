import type { Environment, LogFields, Logger, LogLevel } from "@longhaul/job-engine";

const LEVELS: readonly LogLevel[] = ["debug", "info", "warn", "error"];

/** Stdout belongs to the protocol. */
export function stderrLogger(name: string, env: Environment, redact: (text: string) => string): Logger {
  // Matching the start also accepts Python's `WARNING`.
  const wanted = LEVELS.find((level) => env.LOG_LEVEL?.toLowerCase().startsWith(level)) ?? "info";
  const at =
    (level: LogLevel) =>
    (message: string, fields: LogFields = {}): void => {
      if (LEVELS.indexOf(level) < LEVELS.indexOf(wanted)) return;
      const details = Object.entries(fields).flatMap(([key, value]) =>
        value === undefined ? [] : ` ${key}=${JSON.stringify(value)}`,
      );
      process.stderr.write(`${redact(`${name} ${level}: ${message}${details.join("")}`)}\n`);
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
