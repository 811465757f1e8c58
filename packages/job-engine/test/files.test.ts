import { mkdir, readFile, rm, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { openStudio } from "./support/studio.ts";

test.each([
  ["CON: take 1?", "CON_ take 1_.txt"],
  ["NUL", "NUL_.txt"],
  ["../../escape", /^[^./][^/]*escape\.txt$/],
  ["notes.TXT", "notes.txt"],
  ["風".repeat(300), /^風{1,66}\.txt$/],
])("makes name %# legal", async (fileName, expected) => {
  const { run, sandbox } = await openStudio();
  const { files } = await run(["a kite"], { fileName });
  expect(basename(files[0].path)).toMatch(expected);
  expect(await sandbox.files()).toEqual([join(sandbox.output, basename(files[0].path))]);
});

test("overwrites nothing", async () => {
  const { run, sandbox } = await openStudio();
  const mine = await sandbox.write("output/clip.txt", "mine");
  expect(basename((await run(["a kite"], { fileName: "clip" })).files[0].path)).toBe("clip (2).txt");
  expect(await readFile(mine, "utf8")).toBe("mine");
});

test("never lists a deleted file, and a repeat fetches it again", async () => {
  const { run, desk, sent } = await openStudio();
  const { job, files } = await run(["a kite"]);
  await rm(files[0].path);
  expect(await desk.get(job.id)).toMatchObject({ files: [], deletedFiles: 1 });

  expect(await readFile((await run(["a kite"])).files[0].path, "utf8")).toBe("made t1");
  expect(sent).toHaveLength(1);
});

test("a repeat lists the copy in the folder that it asked for", async () => {
  const { run, sandbox } = await openStudio();
  for (const folder of ["a", "b", "a"]) {
    expect((await run(["a kite"], { folder })).files).toMatchObject([
      { path: expect.stringContaining(join(sandbox.output, folder)) },
    ]);
  }
  expect(await sandbox.files()).toHaveLength(2);
});

test("tells requests apart by their input files' content, and not by their names", async () => {
  const { order, desk, sandbox } = await openStudio();
  const withFile = async (name, content) =>
    (await order([await desk.files.snapshot(await sandbox.write(name, content), { maxBytes: 100 })])).outcome;
  expect([
    await withFile("a.txt", "one"),
    await withFile("b.txt", "one"),
    await withFile("a.txt", "two"),
  ]).toEqual(["admitted", "repeated", "admitted"]);
});

test("refuses a folder that cannot be written, before anything is admitted", async () => {
  const { order, desk, sandbox } = await openStudio();
  await expect(
    order(["a kite"], { folder: join(await sandbox.write("file", "x"), "below") }),
  ).rejects.toThrow("cannot be saved");
  expect(await desk.list({ limit: 1 })).toMatchObject({ total: 0 });
});

test("keeps to the allowed folders, also through links and for folders that do not exist yet", async () => {
  const { desk, sandbox } = await openStudio({}, { settings: { allowedDirs: [] } });
  await sandbox.write("private/secret.txt", "secret");
  await mkdir(sandbox.output);
  await symlink(join(sandbox.root, "private"), join(sandbox.output, "link"), "junction");

  for (const path of [
    "../private/secret.txt",
    "link/secret.txt",
    "link/new/deeper",
    `${sandbox.output}-sibling`,
  ]) {
    await expect(desk.files.resolve(path), path).rejects.toThrow("outside the folders");
  }
  expect(await desk.files.resolve("..dots/new")).toBe(join(sandbox.output, "..dots/new"));
});
