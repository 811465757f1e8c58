import { readFileSync } from "node:fs";
import { referenceFile } from "@longhaul/testing";
import { expect, test } from "vitest";
import { type Batch, setUp } from "./setup.ts";

/** The replies of a recording of real traffic, as faults that make the fake give them word for word. */
function replies(name: string) {
  const path = referenceFile(`samples/gemini-recordings/${name}.json`);
  const exchanges = path && JSON.parse(readFileSync(path, "utf8"));
  return exchanges?.map(({ response }) => ({ kind: "reply", ...response }));
}

test("follows and saves a real inline batch", async ({ skip }) => {
  const [created, running, ...finished] =
    replies("batch-inline") ?? skip("No recordings are beside the checkout");
  const { sandbox, fake, server, wait } = await setUp();
  fake.inject("submit", created);
  fake.inject("poll", running);
  fake.inject("poll", finished.at(-1), { times: Infinity });

  const started = await server.ok<Batch>("batch_create", { inputFileUri: "files/elsewhere" });
  expect(await wait(started)).toMatchObject({
    job: { state: "succeeded", provider_id: created.body.name },
    stats: { totalRequestCount: 2, successfulRequestCount: 2, failedRequestCount: 0 },
    completionTime: "2026-08-19T14:40:30.652367187Z",
    results: [{ answer: "4" }, { answer: "Jupiter" }],
  });
  expect(await sandbox.files()).toHaveLength(1);
});

test("completes a real upload", async ({ skip }) => {
  const [started, finished] = replies("file-upload") ?? skip("No recordings are beside the checkout");
  const { sandbox, fake, server } = await setUp();
  const address = new URL(started.headers["x-goog-upload-url"]);
  const headers = { ...started.headers, "x-goog-upload-url": fake.url + address.pathname + address.search };
  fake.inject("upload-start", { ...started, headers, body: "" });
  fake.inject("upload", finished);

  const uploaded = await server.ok("upload_file", { filePath: await sandbox.write("sample.pdf", "%PDF-") });
  expect(uploaded).toMatchObject({ fileUri: finished.body.file.uri, sizeBytes: 18_810, state: "ACTIVE" });
});
