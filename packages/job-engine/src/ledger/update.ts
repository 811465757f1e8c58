import type { Job } from "@longhaul/contracts";
import { isSettled } from "@longhaul/contracts";
import { healthAfter } from "../job/account-health.ts";
import { isSendOutcome, type JobEvent } from "../job/events.ts";
import { effectOnSiblings } from "../job/group.ts";
import { patched } from "../job/outcomes.ts";
import { accountLane } from "../job/steps.ts";
import { applyChange, type Change, transition } from "../job/transition.ts";
import { DEFAULT_WAITS, type Waits } from "../waits.ts";
import { accountGate, changeHealth } from "./account-gate.ts";
import { deleteJournals } from "./journal.ts";
import { takenIds } from "./reads.ts";
import { lockFamilies, passGate, selectJobs, storeJob, storeWords } from "./rows.ts";
import { query, type Session, type Statement, sql, type Transaction } from "./sql.ts";
import { wakeWaiters, withOpenHolder } from "./waiters.ts";

export function* update(
  changes: readonly Change[],
  session: Session,
  waits: Waits = DEFAULT_WAITS,
): Transaction<Job[]> {
  if (changes.length === 0) return [];
  const ids = changes.map(({ id }) => id);
  const locked = yield* lockFamilies(ids, session);
  // Only its own change touches a purchase that is in no group, so that need not be read again.
  const alone = new Map(locked.flatMap((job) => (job.kind === "group" ? [] : [[job.id, job]])));

  const allowed: Job[] = [];
  const changedGroups = new Set<string>();
  for (const change of changes) {
    const before =
      alone.get(change.id) ?? (yield* selectJobs(sql`id = ${change.id} ${session.forUpdate}`))[0];
    alone.delete(change.id);
    if (!before) continue;
    const event = yield* withOpenHolder(before, yield* unlessTaken(before, change.event, session));
    const after = applyChange(before, { ...change, event }, session.now);
    if (!after) continue;
    allowed.push(after);
    if (after === before) continue;

    yield* storeJob(after, before);
    if (after.files !== before.files) yield* storeWords(after);
    if (isSendOutcome(event) && tookEffect(before, after)) {
      const context = { now: session.now, waits };
      yield* changeHealth(gateOf(after), (health) => healthAfter(health, after.id, event, context), session);
    }
    if (isSettled(after) && !isSettled(before)) yield* wakeWaiters(after, session, waits);
    if (after.byRow && after.state === "succeeded") yield* deleteJournals(sql`id = ${after.id}`);
    if (!after.groupId) continue;
    const effect = effectOnSiblings(before, after, event);
    if (effect) yield* tellSiblings(after.groupId, effect, session, waits);
    if (after.withheld && !before.withheld) yield* markExtended(after.groupId);
    if (isSettled(before) !== isSettled(after) || (isSettled(after) && before.state !== after.state)) {
      changedGroups.add(after.groupId);
    }
  }
  for (const groupId of changedGroups) yield* reviewGroup(groupId, session);
  return allowed;
}

function gateOf(job: Job): string {
  return accountGate(accountLane(job), job.route.keyId);
}

/** Compares fields, since an outcome that does not apply still changes the job by ending its lease. */
function tookEffect(before: Job, after: Job): boolean {
  return before.state !== after.state || before.setbacks !== after.setbacks;
}

/** Two lost requests may match the same task in the provider's list. Only the first to report it gets it. */
function* unlessTaken(job: Job, event: JobEvent, session: Session): Transaction<JobEvent> {
  if (event.type !== "found") return event;
  yield* passGate(gateOf(job), session);
  const taken = yield* takenIds(accountLane(job), [event.handle.id]);
  return taken.length > 0 ? { type: "searched", searching: job.searching === true, afterMs: 0 } : event;
}

function* tellSiblings(groupId: string, event: JobEvent, session: Session, waits: Waits): Transaction<void> {
  const { now, forUpdate } = session;
  const due = sql`step = 'submit' AND billed = 0 AND lease IS NULL AND due_at <= ${now}`;
  const unsent = event.type === "setback" ? due : sql`(state = 'queued' OR lane LIKE 'group % planned %')`;
  const concerned = event.type === "unheld" ? nextWave(groupId) : unsent;
  const siblings = yield* selectJobs(
    sql`group_id = ${groupId} AND settled = 0 AND ${concerned} ${forUpdate}`,
  );
  const told = siblings.map((sibling) => transition(sibling, event, now));
  for (const [at, sibling] of told.entries()) yield* storeJob(sibling, siblings[at]);
  for (const sibling of told.filter(isSettled)) yield* wakeWaiters(sibling, session, waits);
}

/** The held members whose turn it is: none while an earlier wave is unanswered. */
function nextWave(groupId: string): Statement {
  return sql`held = 1 AND COALESCE(wave, 0) = (SELECT MIN(COALESCE(wave, 0)) FROM jobs
    WHERE group_id = ${groupId} AND settled = 0 AND state IN ('awaiting_payment', 'queued', 'submitting'))`;
}

/** Version 0.1.0 would finish the group without its withheld rows. */
function* markExtended(groupId: string): Transaction<void> {
  const [group] = yield* selectJobs(sql`id = ${groupId}`);
  if (group && !group.extended) yield* storeJob(patched(group, { extended: true }));
}

/** A group runs while any member is unsettled, and is finished anew each time they all have settled. */
function* reviewGroup(groupId: string, { now }: Session): Transaction<void> {
  const [group] = yield* selectJobs(sql`id = ${groupId}`);
  const unsettled = yield* query(
    sql`SELECT id FROM jobs WHERE group_id = ${groupId} AND settled = 0 LIMIT 1`,
  );
  const settled = unsettled.length === 0;
  if (!group) return;
  if (!settled && group.state === "running") {
    const outdated = transition(group, { type: "outdated" }, now);
    if (outdated !== group) yield* storeJob(outdated);
    return;
  }

  const [billed] = yield* query<{ round: number | null }>(
    sql`SELECT MAX(round) AS round FROM jobs WHERE group_id = ${groupId} AND billed = 1`,
  );
  const reviewed = transition(
    group,
    { type: "membersChanged", settled, billedRound: billed?.round ?? undefined },
    now,
  );
  // A workflow that is running has a stale view of the members, so it loses its lease.
  yield* storeJob({ ...reviewed, lease: undefined });
}
