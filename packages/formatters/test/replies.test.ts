import { LonghaulError } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { purchase } from "../../job-engine/test/support/jobs.ts";
import {
  describeFailure,
  formatAge,
  formatCost,
  jobReply,
  lookupReply,
  quoteReply,
  REPLY_CHARACTERS,
} from "../src/index.ts";

const options = {
  vocabulary: { statusTool: "get_task", waitArgument: "wait_seconds", cancelTool: "cancel_task" },
  now: 0,
};

function report(fields = {}, paths = []) {
  const job = purchase(fields);
  return { job, files: paths.map((path) => ({ path })), deletedFiles: 0, cost: job.cost };
}

function everyPage(reply) {
  const pages = [reply(undefined)];
  while (pages.at(-1).data.cursor) pages.push(reply(pages.at(-1).data.cursor));
  for (const { text, data } of pages)
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(REPLY_CHARACTERS);
  return pages;
}

test("a thousand statuses come in order over pages, with the counts and the unknown ids on the first", () => {
  const reports = Array.from({ length: 998 }, (_, index) =>
    report({ state: index % 2 ? "succeeded" : "failed", error: "x".repeat(index) }),
  );
  const lookups = [
    ...reports.map((each) => ({ asked: each.job.id, report: each })),
    { asked: "nobody" },
    { asked: "later", unchecked: "HTTP 503." },
  ];
  const pages = everyPage((cursor) => lookupReply(lookups, { ...options, cursor }));

  expect(pages[0].text).toMatch(
    /^1000 ids: 499 failed, 499 succeeded, 1 not found, 1 unchecked\.\nNot found: nobody\n/,
  );
  expect(pages[0].data).toMatchObject({ not_found: ["nobody"], unchecked: ["later"] });
  expect(pages.flatMap(({ data }) => data.items.map(({ id }) => id))).toEqual(
    reports.map(({ job }) => job.id),
  );
});

test("a thousand unknown ids are all named", () => {
  const lookups = Array.from({ length: 1_000 }, (_, index) => ({ asked: `${index}`.padStart(60, "x") }));
  const pages = everyPage((cursor) => lookupReply(lookups, { ...options, cursor }));
  expect(pages.flatMap(({ data }) => data.not_found)).toEqual(lookups.map(({ asked }) => asked));
});

test("a large group gives counts and a sample, and every file through its pages", () => {
  const members = Array.from({ length: 1_000 }, (_, index) =>
    report({ state: "succeeded" }, [`/${"folder/".repeat(20)}${index}.png`]),
  );
  const counts = { total: 1_001, succeeded: 1_000, failed: 1, pending: 0, unknown: 0, cancelled: 0 };
  const group = { ...report({ kind: "group", state: "partial" }), members, counts };
  const pages = everyPage((cursor) => jobReply(group, { ...options, cursor }));

  expect(pages[0].text).toMatch(/^lh_\w+ partial \(1000 succeeded, 1 failed, of 1001\)/);
  expect(pages[0].data.job.more_files).toBe(980);
  expect(new Set(pages.flatMap(({ data }) => data.items.flatMap(({ files }) => files))).size).toBe(1_000);
});

test.each([
  [{ lacks: { reason: "key", variables: ["STUDIO_KEY"] } }, /cannot go on until STUDIO_KEY/],
  [{ waiting: { cause: "space", since: 0 } }, /cannot be saved in \/results/],
  [
    { job: purchase({ kind: "group", state: "failed" }), counts: { total: 2, failed: 0, unknown: 2 } },
    /billing page; only then call retry with the unknown ones included/,
  ],
  [
    { job: purchase({ kind: "group", state: "failed" }), counts: { total: 2, failed: 1, unknown: 1 } },
    /^1 may have been billed.*with the unknown ones included/,
  ],
])("the advice on %j is not to wait or retry in vain", (fields, advice) => {
  const vocabulary = { ...options.vocabulary, retryTool: "retry" };
  expect(jobReply({ ...report(), ...fields }, { ...options, vocabulary }).data.next).toMatch(advice);
});

test("both halves say what a job is waiting for, and since when", () => {
  const waiting = { cause: "network", since: 60_000, reason: "Could not reach it." };
  const { text, data } = jobReply({ ...report(), waiting }, { ...options, now: 150_000 });
  expect(text).toContain("Waiting since 1970-01-01T00:01:00Z (1m 30s) for the network. Could not reach it.");
  expect(data.job.waiting).toEqual({ for: "network", since: "1970-01-01T00:01:00Z" });
});

test.each([
  [{ state: "unknown", error: "Reset." }, /may have been billed/],
  [{ state: "collecting" }, /Generated, but not yet saved\./],
  [{ state: "running", createdAt: 1 }, /Stalled: unfinished after 1d 5h/],
])("both halves say what %j means", (fields, meaning) => {
  const { text, data } = jobReply(report(fields), { ...options, now: 30 * 3_600_000 });
  expect(text).toMatch(meaning);
  expect(data.job.note).toMatch(meaning);
});

test("a failure says what happened, the remedy, whether money was spent, and the job", () => {
  const error = new LonghaulError("The reply was lost", {
    remedy: "Ask for its status",
    spent: "maybe",
    jobId: "lh_1",
  });
  expect(describeFailure(error)).toBe(
    "The reply was lost. Ask for its status. It may have been billed. Job: lh_1",
  );
});

test("an unknown price is never shown as nothing", () => {
  const costs = [
    { basis: "unknown" },
    { basis: "unknown", usd: 1 },
    { basis: "limit", usd: 2 },
    { basis: "invoice", sats: 250 },
  ];
  expect(costs.map(formatCost)).toEqual(["price unknown", "at least $1.00", "up to $2.00", "250 sats"]);
});

test("ages have two units", () => {
  expect([-5, 59_000, 61_000, 3_660_000].map(formatAge)).toEqual(["0s", "59s", "1m 1s", "1h 1m"]);
});

const PARTIAL = { total: 3, succeeded: 1, failed: 2, pending: 0, unknown: 0, cancelled: 0 };

test.each([
  ["a cancelled job", report({ state: "cancelled" }), "only if the user asks"],
  [
    "a cancelled group",
    { ...report({ kind: "group", state: "partial" }), counts: { ...PARTIAL, cancelled: 2 } },
    "only if the user asks",
  ],
  [
    "a repeat that could not fetch its file",
    report({ state: "succeeded" }),
    "gone for good; buy another with take 2",
  ],
  [
    "a repeated retry",
    { ...report({ kind: "group", state: "partial", round: 1 }), counts: PARTIAL },
    "retry with take 2",
  ],
])("the advice on %s leads neither to a loop nor to an unwanted purchase", (_name, given, advice) => {
  const vocabulary = { ...options.vocabulary, retryTool: "retry" };
  const submission = { outcome: "repeated", nextTake: 2 };
  expect(jobReply(given, { ...options, vocabulary, submission }).data.next).toContain(advice);
});

test("a dry run that would be refused does not tell the agent to go ahead", () => {
  const { data } = quoteReply({
    job: purchase(),
    cost: undefined,
    objection: "It needs consent. Ask the user.",
  });
  expect(data).toMatchObject({
    notices: ["It needs consent. Ask the user."],
    next: expect.stringContaining("refused"),
  });
});
