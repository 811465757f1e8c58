import { explain, type JobReport, LonghaulError } from "@longhaul/contracts";
import { describeFailure, excerpt, REPLY_CHARACTERS } from "@longhaul/formatters";
import { type Caller, ConsentRequired, type Desk } from "@longhaul/job-engine";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { withLinks } from "../resources/links.ts";
import { DEMO_NOTICE } from "../runtime.ts";
import type { Runtime } from "../server-definition.ts";
import { readArguments } from "./arguments.ts";
import { glossMessage, glossReply } from "./glossary.ts";
import type { Tool, ToolReply } from "./tool.ts";

/** Some hosts time out after 60 seconds. Waits end a little before the call does, which leaves time to answer. */
const WAIT_DEADLINE_MS = 46_000;
const CALL_TIMEOUT_MS = 49_000;

export interface Invocation extends Omit<Caller, "server" | "deadline"> {
  /** Whether the result may link to resources. */
  takesLinks?: boolean;
}

/** Runs a tool, and is the one place where its failure becomes a result. Throws only `ConsentRequired`. */
export async function callTool(
  runtime: Runtime,
  tool: Tool,
  args: Readonly<Record<string, unknown>>,
  invocation: Invocation,
): Promise<CallToolResult> {
  const { server, engine, log } = runtime;
  const overdue = new AbortController();
  const signal = AbortSignal.any([invocation.signal, overdue.signal]);
  const reported = new Map<string, JobReport>();
  const desk = engine.deskFor({
    ...invocation,
    signal,
    server: server.name,
    ceilingName: "maxCostUsd" in tool.input ? "maxCostUsd" : "max_cost_usd",
    copiesFilesOnce: true,
    onReport: (report) => reported.set(report.job.id, report),
    deadline: performance.now() + WAIT_DEADLINE_MS,
  });

  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      reject(timeoutError(tool));
      overdue.abort();
    }, CALL_TIMEOUT_MS);
  });
  try {
    const given = readArguments(tool, args);
    const handle = async (at: Desk): Promise<ToolReply<Record<string, unknown>>> =>
      tool.handler(given, { desk: at, signal, vocabulary: server.vocabulary });
    const handling = given.dryRun || given.dry_run ? desk.rehearse(handle) : handle(desk);
    const result = success(glossReply(await Promise.race([handling, timeout]), server.glossary), runtime);
    return invocation.takesLinks ? await withLinks(result, reported) : result;
  } catch (error) {
    if (error instanceof ConsentRequired) throw error;
    if (!(error instanceof LonghaulError) && error instanceof Error)
      log.debug(`${tool.name} failed`, { stack: error.stack });
    return failure(withOutlay(error, desk), runtime);
  } finally {
    clearTimeout(timer);
  }
}

/** An error that is raised after a purchase, and knows nothing of it, must not say that nothing was billed. */
function withOutlay(error: unknown, { outlay }: Desk): unknown {
  const knows = error instanceof LonghaulError && error.jobId !== undefined;
  return !outlay || knows ? error : new LonghaulError(explain(error), { ...outlay, cause: error });
}

function success({ image, ...reply }: ToolReply<Record<string, unknown>>, runtime: Runtime): CallToolResult {
  // A provider may quote a key back anywhere.
  const { demo, redact } = runtime;
  const text = redact(reply.text);
  const data: Record<string, unknown> = JSON.parse(
    JSON.stringify(reply.data, (_name, value: unknown) =>
      typeof value === "string" ? redact(value) : value,
    ),
  );
  const picture = image && {
    type: "image" as const,
    data: Buffer.from(image.content).toString("base64"),
    mimeType: image.mimeType,
  };
  return {
    content: [
      { type: "text", text: excerpt(demo ? `${DEMO_NOTICE}\n${text}` : text, REPLY_CHARACTERS - 1) },
      ...(picture ? [picture] : []),
    ],
    structuredContent: demo ? { demo: DEMO_NOTICE, ...data } : data,
  };
}

export function failure(error: unknown, runtime: Runtime): CallToolResult {
  const text = runtime.redact(glossMessage(describeFailure(error), runtime.server.glossary));
  return {
    isError: true,
    content: [{ type: "text", text: runtime.demo ? `${DEMO_NOTICE}\n${text}` : text }],
  };
}

function timeoutError({ name, annotations }: Tool): LonghaulError {
  const { readOnlyHint, idempotentHint } = annotations;
  return new LonghaulError(`${name} did not finish within ${CALL_TIMEOUT_MS / 1_000} seconds`, {
    spent: readOnlyHint ? "no" : "maybe",
    remedy: idempotentHint ? "Making the same call again is safe" : "Try again with less to do",
  });
}
