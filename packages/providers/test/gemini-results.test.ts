import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { startGemini } from "@longhaul/fakes/gemini";
import { HttpClient } from "@longhaul/http-client";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, onTestFinished, test } from "vitest";
import { downloadResults } from "../src/gemini/results.ts";

async function downloadOf(body) {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startGemini());
  fake.inject("download", { kind: "reply", status: 200, body });
  const http = new HttpClient({ baseUrl: fake.url, env: {} });
  onTestFinished(() => http.close());
  const path = join(sandbox.root, "results.jsonl");
  await downloadResults({ batch: "batches/one", file: "files/batch-one" }, path, { http });
  return readFile(path, "utf8");
}

test("a page that comes in place of a batch's results is a download to try again", async () => {
  await expect(downloadOf("\n<html>Sign in</html>")).rejects.toMatchObject({ reason: "interrupted" });
});

test.each(["", '{"key":"1","resp\n'])(
  "results that are empty or spoilt in a row are kept: %j",
  async (body) => {
    expect(await downloadOf(body)).toBe(body);
  },
);
