import { execFile } from "node:child_process";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { sampleImage } from "@longhaul/fakes";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

test("the demo runs on the user's own prompts, image and sheet", { timeout: 240_000 }, async () => {
  const sandbox = await testSandbox();
  await sandbox.write("my photo.png", sampleImage("a harbour", { width: 400, height: 400 }));
  await sandbox.write("my.csv", "id;city\r\n007;Oslo\r\n008;Lima\r\n");
  const args = [
    "--import",
    "tsx",
    "scripts/demo/main.ts",
    "a paper boat",
    "a heron",
    "my photo.png",
    "my.csv",
  ];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    env: { ...sandbox.env, INIT_CWD: sandbox.root },
  });

  for (const line of [
    "Every provider is simulated",
    "2 videos saved, 2 charges",
    "2 rows answered, 2 requests charged",
    "2 images saved, 2 charges",
  ]) {
    expect(stdout).toContain(line);
  }
  expect(stdout.match(/^ +lh_\w+ +mcp-\S+ +succeeded/gm)).toHaveLength(4);
  expect((await sandbox.files()).map((path) => extname(path))).toEqual(
    expect.arrayContaining([".mp4", ".csv", ".png", ".html", ".glb"]),
  );
});
