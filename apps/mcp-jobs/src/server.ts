import {
  budgetCommand,
  cancelCommand,
  exportCommand,
  listCommand,
  migrate,
  type ServerDefinition,
  stopCommand,
  watchCommand,
  workerCommand,
} from "@longhaul/mcp-core";
import { PHRASES } from "@longhaul/providers/phrases";
import { allProviders } from "@longhaul/providers/registry";
import { invoiceCommand } from "@longhaul/sats4ai-tools";
import { imageBatchWorkflow } from "@longhaul/workflows/images";
import { sheetWorkflows } from "@longhaul/workflows/sheet";
import { tableWorkflow } from "@longhaul/workflows/table";
import manifest from "../package.json" with { type: "json" };
import { deskTools } from "./desk/tools.ts";
import { providerNames } from "./models/arguments.ts";
import { describeModel, findModels } from "./models/model-tools.ts";
import { runTable } from "./models/run-table.ts";
import { submitJob } from "./models/submit-job.ts";
import { runCommand } from "./run/command.ts";
import { sats4aiTools } from "./sats4ai/tools.ts";
import { serverNamed } from "./servers.ts";

const DEMO_RENDER_MS = 1_500;

const instructions = `Slow, paid AI jobs. A tool that starts one answers within seconds with its id. The job goes on by itself and its results are saved to disk, so give the user the paths.

- Sats4AI (video, 3D, transcripts, audiobooks, phone calls), where its tools are served, needs no account. Call the tool without paymentId, show the user the Lightning invoice, then call await_result until the job has ended. Give files by path, not base64. If a job fails, pass on its refund link and deadline.
- Every other provider (images, video, speech, text, and any model on fal or Replicate): find_models, describe_model, submit_job, then check_jobs. For many rows, or steps that feed each other, use run_table. dryRun gives the price first. Give files by path.
- check_jobs, list_jobs, cancel_job, retry_job and get_spending cover the jobs of every Longhaul server. Wait for many jobs in one check_jobs call.

The same call again is the same job and buys nothing. Raise take only when the user wants another. A job that is unknown may have been billed: ask before buying it again.`;

export const server: ServerDefinition = {
  name: "mcp-jobs",
  title: "Longhaul Jobs",
  version: manifest.version,
  description: manifest.description,
  instructions,
  vocabulary: {
    statusTool: "check_jobs",
    waitArgument: "waitSeconds",
    cancelTool: "cancel_job",
    retryTool: "retry_job",
  },
  glossary: {
    [PHRASES.searchModels]: "find_models",
    [PHRASES.describeModel]: "describe_model",
    [PHRASES.confirmCall]: "confirm_ai_call",
    [PHRASES.requestRefund]: "request_refund",
    [PHRASES.stateBookLength]: "characterCount",
    [PHRASES.omitPayment]: "paymentId",
  },
  providers: allProviders,
  // Every server's, so that the worker can finish any group.
  workflows: [...sheetWorkflows, imageBatchWorkflow, tableWorkflow],
  tools: [...sats4aiTools, runTable, submitJob, findModels, describeModel, ...deskTools],
  commands: [
    runCommand,
    listCommand(serverNamed),
    watchCommand,
    cancelCommand,
    stopCommand,
    workerCommand,
    budgetCommand,
    exportCommand,
    invoiceCommand,
    migrate,
  ],
  configAdvice: `For one small server in place of all five, add --toolsets models,desk and name the providers whose keys you have, as in --provider gemini,minimax. It reaches ${providerNames.join(", ")}.`,
  startFakes: async () => {
    const options = { renderMs: DEMO_RENDER_MS };
    return Promise.all([
      (await import("@longhaul/fakes/sats4ai")).startSats4Ai({ ...options, autoPay: true }),
      (await import("@longhaul/fakes/fal")).startFal(options),
      (await import("@longhaul/fakes/replicate")).startReplicate(options),
      (await import("@longhaul/fakes/gemini")).startGemini({
        ...options,
        imageScale: 0.5,
        batchMs: DEMO_RENDER_MS,
      }),
      (await import("@longhaul/fakes/minimax")).startMinimax(options),
    ]);
  },
};
