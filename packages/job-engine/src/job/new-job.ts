import { randomInt } from "node:crypto";
import type { Job, JobPatch } from "@longhaul/contracts";

const ID_LENGTH = 18;

const JOB_ID = new RegExp(`^lh_[0-9a-z]{${ID_LENGTH}}$`);

export function newJobId(): string {
  return `lh_${Array.from({ length: ID_LENGTH }, () => randomInt(36).toString(36)).join("")}`;
}

export function isJobId(id: string): boolean {
  return JOB_ID.test(id);
}

type Essentials = Pick<Job, "owner" | "server" | "label" | "model" | "route" | "state" | "cost">;

/** A job as it stands before admission, which sets its times. */
export function newJob(fields: Essentials & Pick<Job, "kind"> & JobPatch): Job {
  return {
    id: newJobId(),
    request: null,
    units: 1,
    billed: false,
    notices: [],
    facts: {},
    position: 0,
    round: 0,
    ready: true,
    sends: 0,
    setbacks: 0,
    misses: 0,
    destinations: [],
    files: [],
    copiesAsked: 0,
    copiesMade: 0,
    createdAt: 0,
    ...fields,
  } as Job;
}
