import type { JobPatch } from "@longhaul/contracts";
import {
  hasEnded,
  isPlanned,
  isUnsent,
  JOB_STATES,
  type Job,
  type JobState,
  owesCopy,
  type SavedFile,
  sameDestination,
  type Tally,
} from "@longhaul/contracts";
import type { JobEvent } from "./events.ts";
import {
  abandonResult,
  end,
  giveUpResult,
  isBeyondReach,
  isStuck,
  patched,
  REVIVED,
  setBack,
  shareOfCost,
  UNTROUBLED,
} from "./outcomes.ts";
import { isStorageTrouble } from "./steps.ts";

interface Rule<Event> {
  /** The event is ignored in any other state. */
  from: readonly JobState[];
  /** Returns the fields that change, or undefined if the event does not apply after all. */
  apply(job: Job, event: Event, now: number): JobPatch | undefined;
}

type Rules = { [Type in JobEvent["type"]]: Rule<Extract<JobEvent, { type: Type }>> };

const UNSENT: readonly JobState[] = ["awaiting_payment", "queued"];
/** A receipt is accepted however late it comes, even for a job that the user has given up. */
const AWAITING_RECEIPT: readonly JobState[] = ["submitting", "unknown", "cancelled"];

/** A send can fail before it is marked (`queued`), or be reported after its lease expired (`unknown`). */
const BEING_SENT: readonly JobState[] = ["queued", "submitting", "unknown"];

/** A group saves files while it runs, too. */
const SAVING: readonly JobState[] = ["running", "collecting", "succeeded"];
/** A planned member waits and is bound in the states of one that copies. */
const UNBOUGHT: readonly JobState[] = ["queued", "running", "collecting"];

function isUnbought(job: Job): boolean {
  return job.state === "queued" || isPlanned(job);
}

/** A paid invoice stays spent, whatever becomes of the request. */
function paidUpFront(job: Job): boolean {
  return job.ready && job.cost.basis === "invoice";
}

function groupOutcome(units: number, tally: Tally | undefined, cancelled = false): JobState {
  if (!tally?.succeeded) return cancelled ? "cancelled" : "failed";
  return tally.succeeded >= units ? "succeeded" : "partial";
}

function unhold(now: number): JobPatch {
  return { state: "collecting", hold: undefined, attention: undefined, dueAt: now };
}

function nextRound(group: Job): JobPatch {
  return { ...REVIVED, state: "running", round: group.round + 1, cancel: undefined, lapsed: undefined };
}

/** The job state machine: for each event, the states it applies in and what it changes. */
export const RULES: Rules = {
  checkpointed: { from: UNSENT, apply: (_job, { prepared }) => ({ prepared }) },
  invoiced: {
    from: UNSENT,
    apply: (_job, { prepared, payment, afterMs }, now) => ({
      ...UNTROUBLED,
      state: "awaiting_payment",
      prepared,
      payment,
      cost: { sats: payment.sats, basis: "invoice" },
      checkedAt: now,
      dueAt: now + afterMs,
    }),
  },
  prepared: {
    from: UNSENT,
    apply: (_job, { prepared, paid = false }, now) => ({
      ...UNTROUBLED,
      state: "queued",
      ready: true,
      prepared,
      billed: paid,
      dueAt: now,
    }),
  },

  sending: {
    from: ["queued"],
    apply: (job, { byRow }, now) => ({
      state: "submitting",
      sends: job.sends + 1,
      billed: true,
      sentAt: now,
      byRow,
    }),
  },
  accepted: {
    from: AWAITING_RECEIPT,
    apply: (job, { handle, afterMs, attention }, now) =>
      job.handle
        ? undefined
        : {
            ...REVIVED,
            state: "running",
            handle,
            attention,
            checkedAt: now,
            dueAt: job.cancel ? now : now + afterMs,
          },
  },
  delivered: {
    from: AWAITING_RECEIPT,
    apply: (_job, { deliveries }, now) => ({ ...REVIVED, state: "collecting", deliveries, dueAt: now }),
  },
  refused: {
    from: BEING_SENT,
    apply: (job, { reason, billed }, now) => ({
      ...end("failed", reason, now),
      billed: billed || paidUpFront(job),
    }),
  },
  deferred: {
    from: BEING_SENT,
    apply: (job, event, now) => ({
      billed: paidUpFront(job),
      ...(job.cancel
        ? end("cancelled", "Cancelled before the provider took it.", now)
        : { ...REVIVED, state: "queued", ...setBack(job, event, now) }),
    }),
  },
  ambiguous: {
    from: ["submitting"],
    // A journal says which rows are in doubt, and the others need not be.
    apply: (job, { reason }, now) =>
      job.byRow
        ? { ...REVIVED, state: "collecting", dueAt: now }
        : { ...end("unknown", reason, now), searching: true, dueAt: now },
  },

  found: {
    from: ["unknown"],
    apply: (_job, { handle }, now) => ({ ...REVIVED, state: "running", handle, dueAt: now }),
  },
  searched: {
    from: ["unknown"],
    apply: (job, { searching, afterMs }, now) => ({
      searching,
      misses: job.misses + 1,
      dueAt: afterMs === undefined ? undefined : now + afterMs,
    }),
  },

  progressed: {
    from: ["running"],
    apply: (job, { progress, attention, afterMs }, now) => ({
      ...UNTROUBLED,
      progress: progress ?? job.progress,
      attention,
      checkedAt: now,
      dueAt: job.cancel === "requested" ? now : now + afterMs,
    }),
  },
  awaited: {
    from: ["running"],
    apply: (_job, { holder, afterMs }, now) => ({
      ...UNTROUBLED,
      awaits: holder,
      checkedAt: now,
      ...(holder ? { dueAt: now + afterMs } : { state: "collecting", result: null, dueAt: now }),
    }),
  },
  generated: {
    from: ["running"],
    apply: (_job, { result }, now) => ({
      ...UNTROUBLED,
      state: "collecting",
      result,
      attention: undefined,
      checkedAt: now,
      dueAt: now,
    }),
  },
  cancelAnswered: {
    from: ["running"],
    apply: (_job, { answer }, now) => ({ ...UNTROUBLED, cancel: answer, dueAt: now }),
  },

  tookOver: { from: SAVING, apply: (_job, { lease }) => ({ staging: lease }) },
  named: {
    from: SAVING,
    apply: (job, { file }) => {
      const isReplaced = ({ role, destination }: SavedFile): boolean =>
        role === file.role && sameDestination(destination, file.destination);
      return { files: [...job.files.filter((earlier) => !isReplaced(earlier)), file] };
    },
  },
  destinationDropped: {
    from: SAVING,
    apply: (job, { destination, unpublished }) => ({
      destinations: job.destinations.filter(
        (each, index) => index === job.destinations.length - 1 || !sameDestination(each, destination),
      ),
      files: job.files.filter(({ path }) => path !== unpublished),
    }),
  },
  collected: {
    from: ["collecting", "succeeded"],
    apply: (job, { copies, result, error, tally, cancelled }, now) => {
      const caughtUp = copies >= job.copiesAsked;
      const delivered = {
        ...UNTROUBLED,
        result: result ?? job.result,
        copiesMade: copies,
        staging: undefined,
        cancelSaving: undefined,
        destinations: caughtUp ? job.destinations.slice(-1) : job.destinations,
        dueAt: now,
      };
      if (hasEnded(job)) return delivered;
      if (job.kind === "purchase") return { ...delivered, ...end("succeeded", undefined, now) };
      const outcome = caughtUp ? end(groupOutcome(job.units, tally, cancelled), error, now) : {};
      return { ...delivered, ...outcome, talliedRound: job.round };
    },
  },
  journalKept: {
    from: ["collecting"],
    apply: (job, { billedRows, usd }, now) => ({
      ...end("succeeded", undefined, now),
      ...shareOfCost(job, billedRows, usd),
      copiesMade: job.copiesAsked,
      staging: undefined,
    }),
  },
  tallied: {
    from: ["collecting"],
    apply: (job) => ({ talliedRound: job.round }),
  },
  refreshing: { from: ["running"], apply: () => ({ dueAt: undefined }) },
  refreshed: {
    from: ["running"],
    apply: (_job, { refreshMs }) => ({ ...UNTROUBLED, staging: undefined, refreshMs }),
  },
  held: {
    from: ["collecting"],
    apply: (job, { reason, hold, afterMs }, now) =>
      job.cancel
        ? { dueAt: now }
        : { ...UNTROUBLED, state: "queued", hold, attention: reason, dueAt: now + afterMs },
  },
  stillHeld: {
    from: ["queued"],
    apply: (_job, { afterMs }, now) => ({ ...UNTROUBLED, dueAt: now + afterMs }),
  },
  lapsed: { from: ["queued"], apply: (job, _event, now) => job.hold && { ...unhold(now), lapsed: true } },
  withheld: {
    from: UNBOUGHT,
    apply: (job, { reason }, now) => {
      // A claimed purchase has passed the check of the limits, and its sender may already be connecting.
      const isClaimed = !job.planned && job.lease !== undefined && job.lease.until > now;
      if (isClaimed || !isUnbought(job)) return undefined;
      return { ...end("failed", `Not sent: ${reason}`, now), withheld: true };
    },
  },
  resumed: {
    from: ["queued"],
    apply: (job, { allowance = job.allowance }, now) => job.hold && { ...unhold(now), allowance },
  },
  ended: {
    from: [...UNSENT, "running", "collecting"],
    apply: (job, { state, reason, billed }, now) => ({
      ...end(state, reason, now),
      billed: billed ?? job.billed,
    }),
  },
  gaveUp: {
    from: ["running", "collecting"],
    apply: (job, { reason }, now) => giveUpResult(job, reason, now),
  },
  setback: {
    from: [...UNSENT, "running", "collecting", "succeeded", "unknown"],
    apply: (job, event, now) => {
      const changed = {
        ...setBack(job, event, now),
        misses: event.miss ? job.misses + 1 : job.misses,
        barredKeys: event.barKey ? [...(job.barredKeys ?? []), event.barKey] : job.barredKeys,
        checkedAt: now,
      };
      const after = patched(job, changed);
      return (job.cancelSaving && isStuck(after)) || isBeyondReach(after)
        ? abandonResult(after, now)
        : changed;
    },
  },
  released: { from: JOB_STATES, apply: () => undefined },

  cancel: {
    from: [...UNSENT, "submitting", "running", "collecting", "succeeded", "unknown"],
    apply: (job, _event, now) => {
      if (isPlanned(job) || (isUnsent(job) && job.kind !== "group"))
        return end("cancelled", "Cancelled before it was sent.", now);
      // The mark on a group keeps its workflow from ordering another round.
      const mark = job.kind === "group" ? ({ cancel: "sent" } as const) : {};
      if (job.state === "collecting" || owesCopy(job)) {
        return { ...mark, ...(isStuck(job) ? abandonResult(job, now) : { cancelSaving: true, dueAt: now }) };
      }
      if (job.state === "succeeded") return undefined;
      if (job.kind === "group") return { ...mark, ...(job.hold && unhold(now)) };
      if (job.reuse) return end("cancelled", "Cancelled while another order was buying it.", now);
      if (job.state === "unknown") {
        return { ...end("cancelled", "Abandoned. It may still have been billed.", now), cancel: "requested" };
      }
      if (job.state === "running" && isStuck(job)) return abandonResult(job, now);
      return job.cancel === "sent" ? undefined : { cancel: "requested", dueAt: now };
    },
  },
  refresh: {
    from: ["awaiting_payment", "running"],
    apply: (job, _event, now) => (job.setbacks > 0 ? undefined : { dueAt: now }),
  },
  redirected: {
    from: JOB_STATES,
    apply: (job, { destination }, now) => ({
      destinations: [
        // A cancelled save may have left a staged file, which is cleared away only in a folder that is still
        // listed.
        ...(job.copiesMade === job.copiesAsked && hasEnded(job) && !job.staging ? [] : job.destinations),
        destination,
      ],
      copiesAsked: job.copiesAsked + 1,
      cancelSaving: undefined,
      // The new folder may be one that works, so a back-off for the old one is cut short.
      ...((hasEnded(job) || isStorageTrouble(job)) && { dueAt: now }),
      ...(hasEnded(job) && job.resumeAs && { ...REVIVED, state: job.resumeAs, misses: job.misses }),
      ...(hasEnded(job) && job.kind === "group" && { state: "collecting" }),
    }),
  },
  amended: {
    from: JOB_STATES,
    apply: (job, { handle }, now) =>
      handle && job.state === "running" ? { handle, attention: undefined, dueAt: now } : {},
  },

  unheld: {
    from: UNSENT,
    apply: (job, _event, now) => (job.held ? { held: undefined, dueAt: now } : undefined),
  },
  halted: {
    from: UNBOUGHT,
    apply: (job, { reason }, now) =>
      isUnbought(job) ? end("failed", `Not sent: ${reason}`, now) : undefined,
  },
  outdated: {
    from: ["running"],
    apply: ({ refreshMs, dueAt }, _event, now) =>
      refreshMs === undefined || dueAt !== undefined ? undefined : { dueAt: now + refreshMs },
  },
  membersChanged: {
    from: JOB_STATES,
    apply: (_job, { settled, billedRound }, now) => ({
      ...REVIVED,
      state: settled ? "collecting" : "running",
      hold: undefined,
      attention: undefined,
      billedRound,
      dueAt: now,
    }),
  },
  retried: { from: ["succeeded", "partial", "failed", "cancelled"], apply: nextRound },
  continued: {
    from: ["collecting"],
    apply: (job, { units }) => {
      if (job.cancel) return undefined;
      // A group that was admitted before its rows had been read gets its first round here.
      return job.units === 0
        ? { ...UNTROUBLED, state: "running", units, talliedRound: undefined }
        : nextRound(job);
    },
  },
};
