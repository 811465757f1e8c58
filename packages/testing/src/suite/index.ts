import { describe } from "vitest";
import { testCommands } from "./commands.ts";
import { testConventions } from "./conventions.ts";
import { testGuarantees } from "./guarantees.ts";
import type { Subject } from "./subject.ts";

export { speedUpClock } from "./clock.ts";
export {
  builtSandbox,
  KILLABLE,
  type StartOptions,
  sharedSandbox,
  type TestSandbox,
  testSandbox,
  withPathAlone,
} from "./sandbox.ts";
export type { Subject } from "./subject.ts";

/** The suite that every server passes. */
export function describeServer(subject: Subject): void {
  describe(`${subject.name}: guarantees`, () => testGuarantees(subject));
  describe(`${subject.name}: commands`, () => testCommands(subject));
  describe(`${subject.name}: conventions`, () => testConventions(subject));
}
