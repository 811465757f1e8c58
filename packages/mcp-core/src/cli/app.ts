import { parseArgs } from "node:util";
import { checkSettings, stopSignal } from "@longhaul/job-engine/launch";
import type { StdioConnection } from "../mcp/stdio-connection.ts";
import type { Listing, ServerDefinition } from "../server-definition.ts";
import { PREBUILT } from "../tools/prebuilt.ts";
import { chooseTools, toolsetsIn } from "../tools/toolsets.ts";
import { ignoreClosedPipes } from "./pipes.ts";

/** Unfinished work has to resume even if the host says nothing. */
const LONGEST_GREETING_MS = 250;

/**
 * `runCli` for a bundled app. Loading its tools, providers and engine is half of a start, so a server on stdio first
 * answers the handshake and `tools/list` from the listing that its build recorded.
 */
export async function runApp(load: () => Promise<{ server: ServerDefinition }>): Promise<never> {
  ignoreClosedPipes();
  const listing = PREBUILT && listingToServe(PREBUILT);
  const connection = listing && (await greet(listing));
  const [{ runCommandLine }, { server }] = await Promise.all([import("./run.ts"), load()]);
  return runCommandLine(server, { connection });
}

/** Undefined for any other command or flag, and for a start that will be refused, which the full command line explains. */
function listingToServe(listing: Listing): Listing | undefined {
  try {
    const { values } = parseArgs({
      options: { toolsets: { type: "string" }, transport: { type: "string", default: "stdio" } },
    });
    if (values.transport !== "stdio") return undefined;
    checkSettings(process.env);
    return { ...listing, tools: chooseTools(listing, toolsetsIn(values.toolsets)) };
  } catch {
    return undefined;
  }
}

async function greet(listing: Listing): Promise<StdioConnection> {
  const { StdioConnection } = await import("../mcp/stdio-connection.ts");
  const connection = new StdioConnection(process, stopSignal(), listing);
  await Promise.race([connection.greeted, new Promise((due) => setTimeout(due, LONGEST_GREETING_MS))]);
  return connection;
}
