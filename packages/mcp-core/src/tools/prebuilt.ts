import type { JsonSchema } from "./tool.ts";

/**
 * Schemas by tool name, as the server listed them when it was built. An app's bundler fills this in, since deriving
 * them from zod takes a seventh of a start.
 */
export const PREBUILT: ReadonlyMap<string, { input: JsonSchema; output: JsonSchema }> = new Map();
