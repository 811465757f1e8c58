import { ARGUMENT } from "@longhaul/mcp-core";
import { z } from "zod";

export function optionalText(description: string): z.ZodOptional<z.ZodString> {
  return z.string().optional().describe(description);
}

export function modelArgument(fallback: string): z.ZodDefault<z.ZodString> {
  return z.string().min(1).default(fallback).describe("An id from gemini://models/available.");
}

export const temperature = z
  .number()
  .min(0)
  .max(2)
  .optional()
  .describe("Randomness. Default: the model's own.");

/** What every tool that buys takes. */
export const PURCHASE = { take: ARGUMENT.take, maxCostUsd: ARGUMENT.maxCostUsd };

/** A whole number for an argument that the original server declared as any number. */
export function wholeNumber(least: number, most: number, fallback: number): z.ZodDefault<z.ZodNumber> {
  return z.number().min(least).max(most).overwrite(Math.floor).default(fallback);
}
