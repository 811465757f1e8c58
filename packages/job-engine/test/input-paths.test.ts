import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { openStudio } from "./support/studio.ts";

/** A caller's files, and a folder in which the test makes up a user's. `allowed` is relative to that folder. */
async function userFiles(allowed?: string[]) {
  const { root, write } = await testSandbox();
  const allowedDirs = allowed?.map((name) => join(root, name));
  const { files } = (await openStudio({}, { settings: { allowedDirs } })).desk;
  return { root, write, files, read: (name) => files.readable(join(root, name), 1_000) };
}

describe("a path that does not exist", () => {
  test.each([
    ["Screenshot at 9.41.07\u202fPM.png", "Screenshot at 9.41.07 PM.png"],
    ["cafe\u0301/a\u00a0b.png", "caf\u00e9/a b.png"],
    ["Zoë’s – final.png", "Zoë's - final.png"],
    ["my frame.png", "my\\ frame.png"],
    ["kite.png", "kite.png\u200e "],
  ])("is read as its only look-alike, %j", async (name, typed) => {
    const { write, read } = await userFiles();
    const path = await write(name, "picture");
    expect((await read(typed)).normalize()).toBe(path.normalize());
  });

  test("finds a folder's look-alike too, and a path in quotes", async () => {
    const { root, write, files } = await userFiles();
    const path = await write("9\u202fPM/a.png", "picture");
    expect(await files.list(join(root, "9 PM"))).toEqual([path]);
    expect(await files.list(join(root, "9 PM/*.png"))).toEqual([path]);
    expect(await files.readable(`"${path}"`, 1_000)).toBe(path);
  });

  test("is refused at once when it is a file's content", async () => {
    const { files } = await userFiles();
    await expect(files.readable("iVBO/".repeat(1e6), 1_000)).rejects.toThrow("at most 4096 characters");
  });

  test("is refused with two look-alikes, and with none, and an exact name wins", async () => {
    const { write, read } = await userFiles();
    for (const name of ["9\u202fPM.png", "9\u00a0PM.png"]) await write(name, "picture");
    await expect(read("9 PM.png")).rejects.toThrow(/look like it: .*9\\u202fPM/);
    await expect(read("9PM.png")).rejects.toThrow("does not exist");
    await expect(read("$HOME/9PM.png")).rejects.toThrow("holds the placeholder $HOME");

    const exact = await write("9 PM.png", "picture");
    expect(await read("9 PM.png")).toBe(exact);
  });
});

describe("a credential", () => {
  const KEY = `${"-".repeat(5)}BEGIN OPENSSH PRIVATE KEY${"-".repeat(5)}\nmade up\n`;
  const REFUSAL = "taken for a credential";

  test("is known by its place or its name", async () => {
    const { write, read } = await userFiles();
    const names = [
      ...[".ssh/id_ed25519", ".ssh/config", ".aws/credentials", ".config/gcloud/a.db", "backup/id_rsa"],
      ...["shop/.env", "shop/.env.local", "shop/prod.env", "shop/TLS.PEM", "shop/.mcp.json"],
      ...[".netrc", ".npmrc", ".zshrc", ".bash_history", ".codex/auth.json", ".claude/.credentials.json"],
    ];
    for (const name of names) {
      await write(name, "made up");
      await expect(read(name), name).rejects.toThrow(REFUSAL);
    }
  });

  test("is known under another name, through a link and as a look-alike", async () => {
    const { root, write, read } = await userFiles();
    await write("deploy.key", KEY);
    await write("project-1234.json", JSON.stringify({ type: "service_account", private_key: KEY }, null, 2));
    await write(".aws/credentials", "made up");
    await symlink(join(root, ".aws"), join(root, "photos"), "junction");

    for (const name of ["deploy.key", "project-1234.json", "photos/credentials", ".aws /credentials"])
      await expect(read(name), name).rejects.toThrow(REFUSAL);
  });

  test("has a folder that is neither listed nor written to", async () => {
    const { root, write, files } = await userFiles();
    await write(".ssh/id_ed25519", KEY);
    await expect(files.list(join(root, ".ssh"))).rejects.toThrow(REFUSAL);
    await expect(files.writableFolder(join(root, ".ssh"))).rejects.toThrow(REFUSAL);
  });

  test("is not seen in ordinary files", async () => {
    const { write, read } = await userFiles();
    const names = ["talk.key", "environment.png", ".env/lib/logo.png", ".claude/images/1.png", "aws/ssh.csv"];
    for (const name of names) {
      const path = await write(name, `ticket\nMy file starts with ${KEY}`);
      expect(await read(name)).toBe(path);
    }
  });

  test("is read where the allowed folders name it, and not where they only hold it", async () => {
    const { write, read } = await userFiles([".", ".ssh", "shop/.env"]);
    for (const name of [".ssh/id_ed25519", "shop/.env"]) {
      const path = await write(name, KEY);
      expect(await read(name)).toBe(path);
    }
    for (const name of [".aws/credentials", "blog/.env", "deploy.key"]) {
      await write(name, KEY);
      await expect(read(name), name).rejects.toThrow(REFUSAL);
    }
  });
});
