import { expect, test } from "vitest";
import { purchase } from "../../packages/job-engine/test/support/jobs.ts";
import { surveyCells } from "../../packages/workflows/src/table/late.ts";

/** Whether a blocked cell goes on, now that its one input has become `input`. */
async function goesOnAfter(input, group = {}) {
  const members = [input, { state: "failed" }].map((fields, position) => {
    const facts = { terms: { step: position, buysUpTo: 0 }, blocked: position === 1 };
    return { job: purchase({ position, rows: [position], facts, ...fields }), files: [] };
  });
  const first = { position: 0, inputs: [] };
  const cells = new Map([first, { position: 1, inputs: [first] }].entries());
  const saving = { group: { state: "collecting", ...group }, memberBlocks: () => [members] };
  return (await surveyCells({ cells }, saving)).late.has(1);
}

test("a late result lets a blocked cell go on, unless the user has cancelled or called again since", async () => {
  expect(await goesOnAfter({ state: "succeeded" })).toBe(true);
  expect(await goesOnAfter({ state: "unknown" })).toBe(false);
  expect(await goesOnAfter({ state: "succeeded" }, { cancel: "sent" })).toBe(false);
  expect(await goesOnAfter({ state: "succeeded", cancel: "requested" })).toBe(false);
  expect(await goesOnAfter({ state: "succeeded" }, { allowance: { firstRound: 1 } })).toBe(false);
});
