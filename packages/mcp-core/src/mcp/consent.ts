import { randomUUID } from "node:crypto";
import { LonghaulError } from "@longhaul/contracts";
import { ConsentRequired } from "@longhaul/job-engine";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Runtime } from "../server-definition.ts";
import { callTool, failure, type Invocation } from "../tools/call.ts";
import type { Tool } from "../tools/tool.ts";

const QUESTION = "consent";

/** A tool's result, or a question for the user. */
export type Answer = Promise<CallToolResult | InputRequiredResult>;

export interface ToolCall {
  runtime: Runtime;
  tool: Tool;
  args: Record<string, unknown>;
  invocation: Invocation;
}

export function clientCapabilities(
  mcp: McpServer,
  { mcpReq }: ServerContext,
): ClientCapabilities | undefined {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  return (
    (envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined) ??
    mcp.server.getClientCapabilities()
  );
}

/**
 * Runs a tool, and puts a quote to the user where the engine wants consent. The SDK then calls again with the
 * answer. Each question is a record in the ledger, so an answer counts once, only for a question that was
 * asked, and in whichever process it arrives.
 */
export async function callWithConsent(
  { runtime, tool, args, invocation }: ToolCall,
  mcp: McpServer,
  context: ServerContext,
): Answer {
  const desk = runtime.engine.deskFor({ ...invocation, server: runtime.server.name, deadline: 0 });
  const questions = desk.records<string>("question");
  const questionId = context.mcpReq.requestState();
  const consentedTo = typeof questionId === "string" ? await questions.delete(questionId) : undefined;
  if (consentedTo !== undefined && !saidYes(context)) {
    const declined = new LonghaulError("The user did not agree to this", {
      remedy: "Do not try again unless they ask",
    });
    return failure(declined, runtime);
  }

  const elicitation = clientCapabilities(mcp, context)?.elicitation;
  const canAsk =
    elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
  try {
    return await callTool(runtime, tool, args, { ...invocation, canAsk, consentedTo });
  } catch (error) {
    if (!(error instanceof ConsentRequired)) throw error;
    const requestState = randomUUID();
    await questions.set(requestState, error.quoteId);
    const question = inputRequired.elicit({
      message: error.message,
      requestedSchema: {
        type: "object",
        properties: { confirm: { type: "boolean", title: "Go ahead", default: true } },
      },
    });
    return inputRequired({ inputRequests: { [QUESTION]: question }, requestState });
  }
}

function saidYes({ mcpReq }: ServerContext): boolean {
  const answer = inputResponse(mcpReq.inputResponses, QUESTION);
  return answer.kind === "elicit" && answer.action === "accept" && answer.content?.confirm !== false;
}
