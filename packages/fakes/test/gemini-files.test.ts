import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { ask, connect, MODEL } from "./gemini-client.ts";

it("takes a file of several chunks from the official SDK", async () => {
  const { fake, upload } = await connect();
  const text = "0123456789".repeat(900_000);
  expect(await upload(text)).toMatchObject({
    sizeBytes: "9000000",
    state: "ACTIVE",
    sha256Hash: btoa(createHash("sha256").update(text).digest("hex")),
  });
  expect(fake.count("upload")).toBe(2);
});

it("holds an upload to its offsets, granularity and length, and says where to resume", async () => {
  const { send } = await connect({ chunkBytes: 4 });
  const started = await send("/upload/v1beta/files", {
    method: "POST",
    body: JSON.stringify({ file: { display_name: "six" } }),
    headers: {
      "x-goog-upload-protocol": "resumable",
      "x-goog-upload-command": "start",
      "x-goog-upload-header-content-length": "6",
    },
  });
  const chunk = (command: string, offset = 0, body = "") =>
    fetch(started.headers.get("x-goog-upload-url") ?? "", {
      method: "POST",
      body,
      headers: { "x-goog-upload-command": command, "x-goog-upload-offset": String(offset) },
    });

  expect((await chunk("upload", 0, "abc")).status).toBe(400);
  expect((await chunk("upload", 0, "abcd")).headers.get("x-goog-upload-status")).toBe("active");
  expect((await chunk("upload", 0, "abcd")).status).toBe(400);
  expect((await chunk("query")).headers.get("x-goog-upload-size-received")).toBe("4");
  expect((await chunk("upload, finalize", 4, "e")).status).toBe(400);
  const finished = await (await chunk("upload, finalize", 4, "ef")).json();
  expect(finished).toMatchObject({ file: { displayName: "six", sizeBytes: "6" } });
  expect(await (await chunk("query")).json()).toEqual(finished);
});

it("lists in pages, and answers 403 for a file that is deleted or expired", async () => {
  const { fake, sdk, upload, call } = await connect();
  const names = [];
  for (const text of "abcd") names.unshift((await upload(text)).name ?? "");
  const [deleted = "", kept = ""] = names;
  await sdk.files.delete({ name: deleted });

  const listed = [];
  for await (const { name } of await sdk.files.list({ config: { pageSize: 2 } })) listed.push(name);
  expect(listed).toEqual(names.slice(1));
  expect((await call("GET", deleted)).body.error).toMatchObject({ code: 403, status: "PERMISSION_DENIED" });
  expect((await sdk.files.get({ name: kept })).name).toBe(kept);
  fake.options.fileLifetimeMs = 0;
  expect((await call("GET", kept)).status).toBe(403);
});

it("lets a prompt use a file only once it is active", async () => {
  const { fake, upload, call } = await connect({ processingMs: Infinity });
  const { uri, state } = await upload("notes");
  const request = ask("", { contents: [{ parts: [{ fileData: { fileUri: uri } }, { text: "Sum up" }] }] });
  const generate = () => call("POST", `models/${MODEL}:generateContent`, request);

  expect(state).toBe("PROCESSING");
  expect((await generate()).body.error.status).toBe("FAILED_PRECONDITION");
  fake.options.processingMs = 0;
  expect((await generate()).status).toBe(200);
});
