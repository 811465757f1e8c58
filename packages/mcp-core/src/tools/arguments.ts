import { decodeFields, LonghaulError } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import { omitBy } from "es-toolkit";
import type { z } from "zod";
import { schemasOf } from "./schemas.ts";
import type { Tool } from "./tool.ts";

export const MAX_NESTING = 64;
const ISSUES_SHOWN = 5;

/**
 * What hosts add to a call for their own use: Gemini CLI to every tool, Cursor to one without arguments, and n8n to every
 * call. Any other unknown name is refused, since it may be a misspelt limit or setting of a purchase.
 */
const ADDED_BY_HOSTS = ["wait_for_previous", "random_string", "toolCallId"];

/** Validates a call's arguments, after decoding the values that hosts send as strings and dropping blank options. */
export function readArguments(
  tool: Pick<Tool, "name" | "input" | "output">,
  sent: Readonly<Record<string, unknown>>,
): Record<string, unknown> {
  const { arguments: schema, input } = schemasOf(tool);
  const valid = Object.keys(tool.input);
  const given = omitBy(sent, (_value, name) => ADDED_BY_HOSTS.includes(name) && !valid.includes(name));
  const unknown = Object.keys(given).filter((name) => !valid.includes(name));
  if (unknown.length > 0) {
    throw new LonghaulError(`${tool.name} has no argument ${excerpt(unknown.join(", "), 200)}`, {
      remedy: valid.length > 0 ? `Its arguments are ${valid.join(", ")}` : "It takes none",
    });
  }

  const decoded = decodeFields(given, input);
  if (isDeeperThan(decoded, MAX_NESTING)) {
    throw new LonghaulError(`The arguments are nested more than ${MAX_NESTING} levels deep`);
  }
  const parsed = schema.safeParse(decoded);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, ISSUES_SHOWN).map((issue) => describeIssue(issue, decoded));
  throw new LonghaulError(`${tool.name} cannot take these arguments: ${issues.join("; ")}`);
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

function describeIssue(issue: z.core.$ZodIssue, given: Record<string, unknown>): string {
  const { path, message } = issue;
  const name = path.join(".");
  if (issue.code === "too_small" && issue.origin !== "number" && issue.minimum === 1)
    return `${name} is empty`;
  if (issue.code === "too_big" && issue.origin === "number") return `${name} is ${issue.maximum} at most`;
  return path.length === 1 && given[name] === undefined ? `${name} is required` : `${name}: ${message}`;
}
