import type { Listing } from "../server-definition.ts";

/**
 * The server's listing as it was when it was built. An app's bundler fills this in, so that a start can answer a host
 * before it has loaded any tool, and need not derive JSON schemas from zod.
 */
export const PREBUILT = undefined as Listing | undefined;
