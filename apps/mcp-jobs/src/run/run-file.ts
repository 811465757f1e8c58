import { dirname } from "node:path";
import { LonghaulError } from "@longhaul/contracts";
import { describeFailure, describeJob } from "@longhaul/formatters";
import { type CommandInput, type Runtime, readArguments } from "@longhaul/mcp-core";
import { Longhaul, type TableArguments } from "@longhaul/workflows/library";
import { runTable } from "../models/run-table.ts";
import { readArgumentFile } from "./read-file.ts";
import { Terminal } from "./terminal.ts";
import { adviseOn, describeProgress, describeQuote } from "./wording.ts";

const EXIT = { succeeded: 0, failed: 1, held: 3, interrupted: 130 } as const;

export async function runFile(input: CommandInput, runtime: Runtime): Promise<number> {
  const terminal = new Terminal(runtime.redact);
  try {
    return await quoteAndRun(input, runtime, terminal);
  } catch (error) {
    const isAdmitted = error instanceof LonghaulError && error.jobId !== undefined;
    const isInterrupted = input.stopped.aborted && !isAdmitted;
    terminal.complain(isInterrupted ? "Interrupted. Nothing was bought." : describeFailure(error));
    return isInterrupted ? EXIT.interrupted : EXIT.failed;
  }
}

async function quoteAndRun(
  { positionals: [file, ...others], values, stopped }: CommandInput,
  { engine, server, demo }: Runtime,
  terminal: Terminal,
): Promise<number> {
  if (!file || others.length > 0)
    throw new LonghaulError("Name one file", { remedy: "It holds run_table's arguments, as JSON or YAML" });
  const { dryRun, waitSeconds: _unused, ...rest } = readArguments(runTable, await readArgumentFile(file));
  const table = rest as TableArguments;
  const longhaul = new Longhaul(engine, {
    server: server.name,
    baseDir: dirname(file),
    confirm: terminal.canAsk ? (question) => terminal.confirm(question, stopped) : undefined,
    signal: stopped,
  });

  const quote = await longhaul.quote(table);
  terminal.print(describeQuote(quote));
  if (quote.objection) throw new LonghaulError(quote.objection);
  if (dryRun || values["dry-run"]) {
    terminal.print(["This was a dry run, so nothing was bought."]);
    return EXIT.succeeded;
  }

  const { id } = await longhaul.run(table);
  terminal.print([`Following ${id}. Ctrl-C stops following, and cancels nothing.`]);
  const status = await longhaul.wait(id, {
    onProgress: (each) => terminal.update(describeProgress(each, terminal.canRedraw)),
  });
  const news = status.notices.filter((notice) => !quote.notices.includes(notice));
  terminal.print(["", ...describeJob({ ...status, steps: undefined }), ...news, ...adviseOn(status, demo)]);
  if (!status.done) return EXIT.interrupted;
  if (status.held) return EXIT.held;
  return status.state === "succeeded" ? EXIT.succeeded : EXIT.failed;
}
