import { RETRY_TERMS, retryTool } from "@longhaul/mcp-core";
import { config } from "./arguments.ts";
import { style } from "./style.ts";

export const batchRetryFailed = retryTool(
  style,
  {
    name: "batch_retry_failed",
    title: "Retry a batch's unanswered rows",
    toolset: "batch",
    description: `Sends the unanswered rows of an ended batch again, into the same output. To change the prompt, start a new batch_process. ${RETRY_TERMS}`,
  },
  {
    name: "config",
    schema: config.describe("Settings to change for these rows, such as a higher maxOutputTokens."),
  },
);
