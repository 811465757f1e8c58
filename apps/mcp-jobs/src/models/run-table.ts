import { jobResultSchema } from "@longhaul/formatters";
import { ARGUMENT, answerSubmission, defineTool, EFFECTS } from "@longhaul/mcp-core";
import { orderTable, TABLE_LIMITS, TABLE_SPEC } from "@longhaul/workflows/table";

const { rows, steps, cells } = TABLE_LIMITS;

export const runTable = defineTool({
  name: "run_table",
  title: "Run steps for every row of a table",
  toolset: "models",
  description: `Run any models for every row of a table, in steps, unattended, under one quote. Use it instead of many submit_job calls, then check_jobs. Inputs are templates: {{column}}, {{step}}, {{step.field}} of a text step with a schema, {{previous.step}} for the row above. A blank leaves its input out. Provider local is free: last-frame takes video; join makes one file of clips, with optional sound. A second run buys only what changed. retry_job mends failures, or redoes rows or "row:step". At most ${rows} rows, ${steps} steps and ${cells} cells.`,
  input: {
    ...TABLE_SPEC,
    waitSeconds: ARGUMENT.waitSeconds,
    project: ARGUMENT.project,
    take: ARGUMENT.take,
    maxCostUsd: ARGUMENT.maxCostUsd,
    dryRun: ARGUMENT.dryRun,
  },
  output: jobResultSchema,
  annotations: EFFECTS.buys,
  handler: async ({ waitSeconds, ...order }, context) =>
    answerSubmission(await orderTable(order, context.desk), order, context, { waitSeconds }),
});
