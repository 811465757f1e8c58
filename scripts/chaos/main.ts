import { parseArgs } from "node:util";
import { MISSING_SERVICES } from "@longhaul/testing/services";
import { z } from "zod";
import { FULL, FULL_REPLICAS, SHORT } from "./plan.ts";
import { report } from "./report.ts";
import { runChaos } from "./run.ts";
import { SABOTAGES, type Sabotage } from "./sabotage.ts";

const USAGE = `pnpm chaos [--short] [--replicas] [--seed N] [--jobs N] [--kills N] [--seconds N] [--without ${Object.keys(SABOTAGES).join("|")}]`;

const count = z.coerce.number().int().min(1).optional();
const options = z.strictObject({
  short: z.boolean().optional(),
  replicas: z.boolean().optional(),
  without: z.enum(Object.keys(SABOTAGES) as Sabotage[]).optional(),
  seed: count,
  jobs: count,
  kills: count,
  seconds: count,
});

function refuse(problem: string): never {
  process.stderr.write(`${problem}\n${USAGE}\n`);
  process.exit(2);
}

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: { without: text, seed: text, jobs: text, kills: text, seconds: text },
  strict: false,
});
const { data, error } = options.safeParse({ ...values });
if (!data) refuse(z.prettifyError(error));
const { short, replicas, without: sabotage, ...sizes } = data;
if (replicas && MISSING_SERVICES) refuse(`${MISSING_SERVICES}.`);

const plan = { ...(replicas ? FULL_REPLICAS : FULL), ...(short && SHORT), ...sizes, sabotage };
process.stderr.write(`${plan.jobs} jobs under faults for ${plan.seconds} seconds, then until they settle…\n`);
const outcome = await runChaos(plan);
process.stdout.write(`${report(outcome)}\n`);
process.exitCode = Object.values(outcome.findings).flat().length > 0 ? 1 : 0;
