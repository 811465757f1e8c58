import type { Finished } from "@longhaul/contracts";
import { explain, LonghaulError } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { reportPurchase } from "../desk/report.ts";
import type { JobEvent } from "../job/events.ts";
import { currentMembers, succeededUnits } from "../job/group.ts";
import { openSaver } from "./open-saver.ts";
import type { StepContext } from "./step.ts";

const TRIES_AT_A_CLEAR_FAULT = 3;

/** Ends a group whose members have all settled. */
export async function finish(step: StepContext): Promise<JobEvent> {
  const { job: group, deps, signal } = step;
  const { ledger, store, inputs, models, finishers } = deps;
  const members = await Promise.all((await ledger.members(group.id)).map((job) => reportPurchase(job, deps)));
  const current = currentMembers(members).map(({ job }) => job);
  const done = { type: "collected", copies: group.copiesAsked } as const;

  let finished: Finished | undefined;
  try {
    const finisher = finishers.find(({ name }) => name === group.finisher);
    const saver = await openSaver(step);
    finished = await finisher?.finish(group.request, {
      group,
      members,
      save: (output) => saver.save(output),
      localPath: (path) => store.localPath(path),
      inputs,
      models,
      signal,
    });
  } catch (error) {
    // A full disk passes, and is waited out. An input that is gone stays gone.
    if (!(error instanceof LonghaulError) || group.setbacks + 1 < TRIES_AT_A_CLEAR_FAULT) throw error;
    return { ...done, tally: group.tally ?? { succeeded: 0, failed: group.units }, error: explain(error) };
  }

  const { usdByMember = {}, ...update } = finished ?? {};
  await ledger.update(
    Object.entries(usdByMember).map(([id, usd]) => ({ id, event: { type: "amended", usd } })),
  );
  const succeeded = Math.min(group.units, sumBy(current, succeededUnits));
  const tally = update.tally ?? { succeeded, failed: group.units - succeeded };
  const error = tally.succeeded === 0 ? current.find((member) => member.error)?.error : undefined;
  return { ...update, ...done, tally, error };
}
