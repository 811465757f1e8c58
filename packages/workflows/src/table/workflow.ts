import type { Workflow } from "@longhaul/contracts";
import { readPlan, TABLE } from "./plan.ts";
import { cellResults } from "./results.ts";

/** A table whose steps each add a column. Its code is loaded on first use, to keep it out of a server's start. */
export const tableWorkflow: Workflow = {
  name: TABLE,
  results: (group, members) => [...cellResults(group, members).values()],
  keepsPositions: () => true,
  stepsOf: (plan) => readPlan(plan).steps.map(({ name }) => name),
  orderOf: (plan) => {
    const { steps, source, reading, take } = readPlan(plan);
    const { sheet, encoding, headerRow } = reading;
    const asOrdered = steps.map(({ name, provider, model, mode, input }) => ({
      name,
      provider,
      model,
      mode,
      input,
    }));
    return { inputFile: source, sheet, encoding, headerRow, steps: asOrdered, take };
  },
  bind: async (plan, context) => (await import("./bind.ts")).bindMember(plan, context),
  reuse: async (plan, context) => (await import("./copy.ts")).fillMember(plan, context),
  refresh: async (plan, context) => (await import("./advance.ts")).refreshTable(plan, context),
  advance: async (plan, context) => (await import("./advance.ts")).advanceTable(plan, context),
  retry: async (plan, request, context) => (await import("./retry.ts")).retryTable(plan, request, context),
};
