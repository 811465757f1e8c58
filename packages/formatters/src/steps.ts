import { formatUsd, type StepPlan, type StepReport } from "@longhaul/contracts";
import { excerpt, formatCounts } from "./words.ts";

/** These keep a table's status under 4,000 bytes, however many rows and steps it has. */
const FAILURES_SHOWN = 5;
const FAILURE_BYTES = 1_000;
const KEY_CHARACTERS = 40;
const ERROR_CHARACTERS = 160;

/** What the view of a table of steps has beside any job's. */
export type StepsView = {
  steps?: Record<string, Record<string, number>>;
  failures?: { row: number; key?: string; step: string; error: string }[];
};

/** Counts for each step, and the first failures by row that are not just the effect of another. */
export function viewSteps(reports: readonly StepReport[]): StepsView {
  const steps = reports.map(({ name, counts }) => [name, counts]);
  const failures = reports
    .flatMap(({ firstFailures }) => firstFailures)
    .sort((a, b) => a.number - b.number)
    .slice(0, FAILURES_SHOWN)
    .map(({ number, key, step = "", error = "" }) => ({
      row: number,
      key: key && excerpt(key, KEY_CHARACTERS),
      step,
      error: excerpt(error, ERROR_CHARACTERS),
    }));
  while (failures.length > 1 && Buffer.byteLength(JSON.stringify(failures)) > FAILURE_BYTES) failures.pop();
  return { steps: Object.fromEntries(steps), failures: failures.length > 0 ? failures : undefined };
}

export function describeSteps({ steps = {}, failures = [] }: StepsView): string[] {
  return [
    ...Object.entries(steps).map(([name, counts]) => `Step ${name}: ${formatCounts(counts)}`),
    ...failures.map(
      ({ row, key, step, error }) => `Row ${row}${key ? ` ${JSON.stringify(key)}` : ""}, ${step}: ${error}`,
    ),
  ];
}

export function describeStepPlans(steps: readonly StepPlan[] = []): string[] {
  return steps.map(({ name, model, toBuy, reused, usd }) => {
    const price = usd === undefined ? "price unknown" : usd === 0 ? "free" : `about ${formatUsd(usd)}`;
    return `Step ${name}: ${toBuy} × ${model}, ${price}${reused > 0 ? `; ${reused} reused` : ""}.`;
  });
}

export function viewStepPlans(steps: readonly StepPlan[] | undefined): Record<string, unknown>[] | undefined {
  return steps?.map(({ toBuy, ...step }) => ({ ...step, to_buy: toBuy }));
}
