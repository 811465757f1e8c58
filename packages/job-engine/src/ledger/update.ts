import type { JobEvent } from "../job/events.ts";
import { effectOnSiblings } from "../job/group.ts";
import type { Job } from "../job/job.ts";
import { isSettled, laneOf } from "../job/standing.ts";
import { applyChange, type Change, transition } from "../job/transition.ts";
import { takenIds } from "./reads.ts";
import { lockFamilies, passGate, selectJobs, storeJob, submitGate } from "./rows.ts";
import { query, type Session, sql, type Transaction } from "./sql.ts";

export function* update(changes: readonly Change[], session: Session): Transaction<Job[]> {
  if (changes.length === 0) return [];
  const ids = changes.map(({ id }) => id);
  yield* lockFamilies(ids, session);

  const allowed: Job[] = [];
  const changedGroups = new Set<string>();
  for (const change of changes) {
    const [before] = yield* selectJobs(sql`id = ${change.id} ${session.forUpdate}`);
    if (!before) continue;
    const event = yield* arbitrate(before, change.event, session);
    const after = applyChange(before, { ...change, event }, session.now);
    if (!after) continue;
    allowed.push(after);
    if (after === before) continue;

    yield* storeJob(after);
    if (!after.groupId) continue;
    const effect = effectOnSiblings(before, after, event);
    if (effect) yield* tellSiblings(after.groupId, effect, session);
    if (isSettled(before) !== isSettled(after) || (isSettled(after) && before.state !== after.state)) {
      changedGroups.add(after.groupId);
    }
  }
  for (const groupId of changedGroups) yield* reviewGroup(groupId, session);
  return allowed;
}

/** Settles what an event means for other jobs of the same lane, and gives the event that then applies. */
function* arbitrate(job: Job, event: JobEvent, session: Session): Transaction<JobEvent> {
  const gate = submitGate(laneOf(job), job.route.keyId);
  if (event.type === "deferred") {
    const until = Math.max(yield* passGate(gate, session), session.now + event.afterMs);
    yield sql`UPDATE gates SET closed_until = ${until} WHERE name = ${gate}`;
  }
  if (event.type === "found") {
    yield* passGate(gate, session);
    const taken = yield* takenIds(laneOf(job), [event.handle.id]);
    if (taken.length > 0) return { type: "searched", searching: job.searching === true, afterMs: 0 };
  }
  return event;
}

function* tellSiblings(groupId: string, event: JobEvent, { now, forUpdate }: Session): Transaction<void> {
  const concerned = event.type === "unheld" ? sql`held = 1` : sql`state = 'queued'`;
  const siblings = yield* selectJobs(
    sql`group_id = ${groupId} AND settled = 0 AND ${concerned} ${forUpdate}`,
  );
  for (const sibling of siblings) yield* storeJob(transition(sibling, event, now));
}

/** A group runs while any member is unsettled, and is finished anew each time they all have settled. */
function* reviewGroup(groupId: string, { now }: Session): Transaction<void> {
  const [group] = yield* selectJobs(sql`id = ${groupId}`);
  const unsettled = yield* query(
    sql`SELECT id FROM jobs WHERE group_id = ${groupId} AND settled = 0 LIMIT 1`,
  );
  const settled = unsettled.length === 0;
  if (!group || (!settled && group.state === "running")) return;

  const [billed] = yield* query<{ round: number | null }>(
    sql`SELECT MAX(round) AS round FROM jobs WHERE group_id = ${groupId} AND billed = 1`,
  );
  const reviewed = transition(
    group,
    { type: "membersChanged", settled, billedRound: billed?.round ?? undefined },
    now,
  );
  // A finisher that is at work has seen the members as they were, so it loses its lease.
  yield* storeJob({ ...reviewed, lease: undefined });
}
