import { appendFile, readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { openStudio } from "./support/studio.ts";

const index = {
  name: "index",
  finish: async (_plan, { members, save }) => {
    const content = members.map(({ job }) => job.state).join(" ");
    await save({ role: "index", name: "index", extension: "txt", content });
    return {};
  },
};
const GROUP = { group: { label: "boats", finisher: index, ownFolder: true } };

async function groupWithOneFailure() {
  let mended = false;
  const submit = ({ request }) =>
    request === "bad" && !mended ? { state: "failed", reason: "blocked" } : undefined;
  const studio = await openStudio({ submit }, { finishers: [index] });
  const first = await studio.run(["kite", "bad", "kite"], GROUP);
  const retry = (terms) =>
    studio.desk.submit({
      provider: studio.provider,
      retryOf: first.job,
      items: [{ draft: "bad", label: "bad", position: 1 }],
      ...terms,
    });
  const mend = () => {
    mended = true;
  };
  return { ...studio, first, retry, mend };
}

test("a group ends partial, with its members told apart by position", async () => {
  const { first, sent } = await groupWithOneFailure();
  expect(first.job.state).toBe("partial");
  expect(first.counts).toEqual({ total: 3, succeeded: 2, failed: 1, pending: 0, unknown: 0, cancelled: 0 });
  expect(first.members.flatMap(({ files }) => files.map(({ path }) => basename(path)))).toEqual([
    "1-kite.txt",
    "3-kite.txt",
  ]);
  expect(basename(dirname(first.files[0].path))).toMatch(/^boats-\w{6}$/);
  expect(sent).toHaveLength(3);
});

test("a retry sends only what failed, and the finisher's file is replaced", async () => {
  const { first, retry, mend, settled, sent } = await groupWithOneFailure();
  mend();
  const second = await settled(await retry());

  expect(second.job).toMatchObject({ id: first.job.id, state: "succeeded" });
  expect(second.files.map(({ path }) => path)).toEqual([first.files[0].path]);
  expect(await readFile(first.files[0].path, "utf8")).toBe("succeeded failed succeeded succeeded");
  expect(second.cost.usd).toBe(4);
  expect(sent).toHaveLength(4);
});

test("a retry leaves a file that the user has edited", async () => {
  const { first, retry, settled } = await groupWithOneFailure();
  await appendFile(first.files[0].path, " and my note");
  const second = await settled(await retry());

  expect(basename(second.files[0].path)).toBe("index (2).txt");
  expect(await readFile(first.files[0].path, "utf8")).toContain("my note");
});

test("the same retry again is a repeat", async () => {
  const { retry, settled, sent } = await groupWithOneFailure();
  const { job } = await settled(await retry());
  expect(await retry({ retryOf: job })).toMatchObject({ outcome: "repeated", nextTake: 2 });
  expect(sent).toHaveLength(4);
});

test("a repeated group is copied to a new folder without a purchase", async () => {
  const { run, sandbox, sent } = await groupWithOneFailure();
  const again = await run(["kite", "bad", "kite"], { ...GROUP, folder: "again" });

  expect(again.job.state).toBe("partial");
  expect(again.counts.succeeded).toBe(2);
  expect((await sandbox.files(`${sandbox.output}/again`)).map((path) => basename(path))).toEqual([
    "1-kite.txt",
    "3-kite.txt",
    "index.txt",
  ]);
  expect(sent).toHaveLength(3);
});
