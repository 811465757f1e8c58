import { cpus } from "node:os";
import { sumBy } from "es-toolkit";
import { isDirect, paidJobs } from "./evidence.ts";
import { type Account, accountsOf } from "./limit-checks.ts";
import { CAP_USD, Tally } from "./plan.ts";
import { chargesByRequest } from "./row-checks.ts";
import type { Outcome } from "./run.ts";
import { stepTablesIn } from "./step-tables.ts";

const FINDINGS_SHOWN = 8;

export function report(outcome: Outcome): string {
  const { plan, evidence, faults, kills, skipped } = outcome;
  const { tripwires = [] } = evidence;
  const purchases = paidJobs(evidence.jobs);
  const groups = evidence.jobs.filter(({ kind }) => kind === "group");
  const copies = evidence.jobs.filter(({ reuse, planned, facts }) => reuse && !planned && !facts.isOwnBatch);
  const tables = stepTablesIn(evidence);
  const cells = new Tally();
  for (const { latest } of tables)
    for (const { state, facts } of latest.values()) cells.add(facts.blocked ? "blocked" : state);
  const boughtAgain = [...chargesByRequest(evidence).values()].filter(({ length }) => length > 1);
  const states = new Tally();
  for (const { state } of purchases) states.add(state);
  const rows = new Tally();
  for (const { outcome = "left unsent" } of evidence.directRows)
    rows.add(outcome === "sent" ? "in doubt" : outcome);
  const losses = new Tally();
  for (const cause of evidence.losses.values()) losses.add(cause);
  const { opening, smallCap, grants } = evidence;
  const { cap, ceilings } = accountsOf(evidence);
  const raises = grants.filter(({ isRaise }) => isRaise);
  const noted = (words: string): number =>
    purchases.filter(({ notices }) => notices.some((notice) => notice.includes(words))).length;

  const figures = {
    Run: `seed ${plan.seed}, ${plan.replicas ? "replicas on PostgreSQL and S3" : "one SQLite ledger"}, ${Math.round(outcome.seconds)} s`,
    Machine: `${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`,
    ...(plan.sabotage && { "Switched off": plan.sabotage }),
    ...(plan.checkout && { Checkout: plan.checkout }),
    ...(opening && {
      "Host exits alone": `${opening.purchases.length} charges; ${opening.inFlightAtExits} requests were in flight at the exits`,
    }),
    Jobs: `${counted(states)}; in or beside ${groups.length} groups`,
    "Direct rows": counted(rows),
    ...(tables.length > 0 && {
      Cells: `${counted(cells)}; in ${tables.length} tables of several steps, of which ${tables.filter(({ group }) => group.state === "succeeded").length} succeeded`,
    }),
    "Failed, unknown": counted(losses),
    Reused: `${sumBy(copies, ({ units }) => units)} rows waited for another job; ${copies.filter(({ facts }) => facts.standing === "released").length} images or videos among them were let go`,
    "Later rounds": `${purchases.filter(({ round }) => round > 0).length} jobs were made by retries and takeovers; ${boughtAgain.length} rows were bought again`,
    "Retry calls": counted(outcome.retries),
    Charges: `${evidence.purchases.length}; ${noted("receipt was lost")} lost receipts recovered`,
    Files: `${evidence.files.size}, of which ${[...evidence.files.keys()].filter((path) => path.endsWith(".part")).length} are hidden leftovers`,
    Unsaved: `${evidence.jobs.filter(({ resumeAs }) => resumeAs).length} jobs were cancelled while they could not be saved; ${evidence.purchases.filter(({ deletedLate }) => deletedLate).length} videos ended just before their cancel, which deleted them`,
    Cap: `$${CAP_USD}; at most $${evidence.peakUsd.toFixed(2)} in ${outcome.samples} samples; ${evidence.capRefusals} orders refused`,
    "Small cap": `$${cap.limitUsd}; $${cap.billedUsd.toFixed(2)} billed, of $${cap.allowedUsd.toFixed(2)} allowed; ${smallCap.held.length} orders held; ${excused([cap])}`,
    Ceilings: `${ceilings.length} rounds checked, of which ${ceilings.filter(({ billedUsd, limitUsd }) => billedUsd > limitUsd).length} ended above their ceiling; ${new Set(raises.map(({ groupId }) => groupId)).size} orders held, and ${raises.length} raises; ${excused(ceilings)}`,
    "Kept back": `${evidence.jobs.filter(({ withheld }) => withheld).length} members were withheld; ${purchases.filter((job) => isDirect(job) && job.units === 1).length} rows went alone, as samples do`,
    SIGKILLs: `${kills.servers} of servers and ${kills.runners} of ${outcome.runnersStarted} runners, of which ${tripwires.length} at ${new Set(tripwires).size} points beside a state change or a file's move`,
    ...(opening && { "Host exits": counted(faults.hosts) }),
    "Process faults": counted(faults.process),
    Spells: counted(faults.spells),
    "Provider faults": counted(faults.provider),
    "Client faults": counted(faults.client),
    ...(skipped.length > 0 && { Skipped: `${skipped.join(", ")}: prlimit (util-linux) is needed` }),
  };
  const verdicts = Object.entries(outcome.findings).flatMap(([name, findings]) => [
    findings.length === 0 ? `ok    ${name}` : `FAIL  ${name}: ${findings.length} found`,
    ...findings.slice(0, FINDINGS_SHOWN).map((finding) => `        ${finding}`),
  ]);
  return [...Object.entries(figures).map(([name, text]) => name.padEnd(17) + text), "", ...verdicts].join(
    "\n",
  );
}

/** The requests that were counted at their estimates, in the accounts that passed their limit. */
function excused(accounts: readonly Account[]): string {
  const above = accounts.filter(({ billedUsd, limitUsd }) => billedUsd > limitUsd);
  const count = (why: "inDoubt" | "inFlight"): number => new Set(above.flatMap((each) => each[why])).size;
  return `excused: ${count("inFlight")} requests in flight, ${count("inDoubt")} of unknown outcome`;
}

function counted(tally: Tally): string {
  const commonestFirst = [...tally].sort(([, a], [, b]) => b - a);
  return `${tally.total} (${commonestFirst.map(([name, count]) => `${name}: ${count}`).join(", ")})`;
}
