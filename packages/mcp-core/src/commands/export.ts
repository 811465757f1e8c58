import { pipeline } from "node:stream/promises";
import { errorCode, type Job, localDate, onlyRow, readPeriod } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import type { Cell } from "@longhaul/sheets";
import { HISTORY } from "../jobs/arguments.ts";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";
import { HISTORY_FLAGS, HISTORY_USAGE, OWNER_USAGE, ownerIn, readFlags, TEXT_FLAG } from "./flags.ts";

const spentAt = ({ sentAt, createdAt }: Job): number => sentAt ?? createdAt;

const COLUMNS: Record<string, (job: Job, desk: Desk) => Cell> = {
  date: (job) => localDate(spentAt(job)),
  time: (job) => new Date(spentAt(job)).toISOString(),
  project: ({ project }) => project,
  id: ({ id }) => id,
  group: ({ groupId }) => groupId,
  row: (job) => onlyRow(job)?.number,
  key: (job) => onlyRow(job)?.key,
  step: ({ folder }) => folder,
  server: ({ server }) => server,
  provider: (job, desk) => desk.serviceOf(job),
  model: ({ model }) => model,
  state: ({ state }) => state,
  units: ({ units }) => units,
  usd: ({ cost }) => cost.usd,
  sats: ({ cost, billed }) => (billed ? cost.sats : undefined),
  basis: ({ cost, billed }) => (billed ? cost.basis : "reserved"),
  label: ({ label }) => label,
  file: ({ files }) => files.at(-1)?.path,
};

export const exportCommand: Command = {
  name: "export",
  usage: `${HISTORY_USAGE} ${OWNER_USAGE}`,
  summary: "Print a CSV with a row for each purchase, oldest first",
  options: { ...HISTORY_FLAGS, owner: TEXT_FLAG },
  run: async ({ values, stopped }, runtime) => {
    const { project, ...dates } = readFlags(HISTORY, values);
    const desk = operatorDesk(runtime, stopped, ownerIn(values));
    const purchases = desk.purchases({ project, ...readPeriod(dates) });
    async function* rows(): AsyncGenerator<Cell[]> {
      for await (const job of purchases) yield Object.values(COLUMNS).map((cellOf) => cellOf(job, desk));
    }
    const { encodeSheet } = await import("@longhaul/sheets");
    const csv = await encodeSheet(
      { format: "csv", delimiter: ",", encoding: "utf-8" },
      Object.keys(COLUMNS),
      rows(),
    );
    // A reader such as `head` may leave early.
    await pipeline(csv, process.stdout, { end: false, signal: stopped }).catch((error: unknown) => {
      if (errorCode(error) !== "EPIPE") throw error;
    });
    return 0;
  },
};
