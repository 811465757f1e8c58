import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { inspect, parseArgs } from "node:util";
import { MISSING_SERVICES } from "@longhaul/testing/services";
import { z } from "zod";
import { APPS } from "./orders.ts";
import { FULL, FULL_REPLICAS, SHORT } from "./plan.ts";
import { report } from "./report.ts";
import { runChaos } from "./run.ts";
import { SABOTAGES, type Sabotage } from "./sabotage.ts";
import { setStage } from "./stage.ts";

const USAGE = `pnpm chaos [--short] [--replicas] [--seed N] [--jobs N] [--kills N] [--seconds N] [--checkout FOLDER | --without ${Object.keys(SABOTAGES).join("|")}]`;

const count = z.coerce.number().int().min(1).optional();
const options = z.strictObject({
  short: z.boolean().optional(),
  replicas: z.boolean().optional(),
  without: z.enum(Object.keys(SABOTAGES) as Sabotage[]).optional(),
  checkout: z
    .string()
    .transform((folder) => resolve(folder))
    .optional(),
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
  options: { without: text, checkout: text, seed: text, jobs: text, kills: text, seconds: text },
  strict: false,
});
const { data, error } = options.safeParse({ ...values });
if (!data) refuse(z.prettifyError(error));
const { short, replicas, without: sabotage, checkout, ...sizes } = data;
if (replicas && MISSING_SERVICES) refuse(`${MISSING_SERVICES}.`);
if (checkout && sabotage)
  refuse("--without builds this checkout's servers, so it cannot go with --checkout.");
if (checkout && !APPS.every((app) => existsSync(join(checkout, "apps", app, "dist"))))
  refuse(`${checkout} has no built servers. Run pnpm build there.`);

const plan = { ...(replicas ? FULL_REPLICAS : FULL), ...(short && SHORT), ...sizes, sabotage, checkout };
const stage = await setStage(plan);

/** A run that is cut short still has faults under way, which would keep this process alive. */
async function end(code: number, stream: NodeJS.WriteStream, text: string): Promise<void> {
  await stage.close().finally(() => stream.write(`${text}\n`, () => process.exit(code)));
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(signal, () => end(1, process.stderr, "Interrupted."));
await runChaos(stage).then(
  (outcome) =>
    end(Object.values(outcome.findings).flat().length > 0 ? 1 : 0, process.stdout, report(outcome)),
  (error: unknown) => end(1, process.stderr, inspect(error)),
);
