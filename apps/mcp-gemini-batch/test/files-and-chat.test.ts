import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { answerFor } from "@longhaul/fakes/gemini";
import type { TestServer } from "@longhaul/testing";
import { describe, expect, test } from "vitest";
import { APP, type Batch, setUp } from "./setup.ts";

async function resource({ client }: TestServer, uri: string) {
  const [content] = (await client.readResource({ uri })).contents;
  return JSON.parse(content && "text" in content ? content.text : "");
}

describe("files", () => {
  test("are uploaded, read, listed a page at a time and deleted", async () => {
    const { sandbox, fake, server } = await setUp({ processingMs: 200 });
    const filePaths = [
      await sandbox.write("a.csv", "a"),
      await sandbox.write("b.ts", "b"),
      join(sandbox.root, "gone.txt"),
    ];
    const uploaded = await server.ok<{ successful: { uri: string }[] }>("upload_multiple_files", {
      filePaths,
    });
    expect(uploaded).toMatchObject({
      successful: [{ state: "ACTIVE" }, { state: "ACTIVE" }],
      failed: [{ originalPath: filePaths[2], error: expect.stringContaining("does not exist") }],
    });
    const [a, b] = uploaded.successful.map(({ uri }) => ({ fileUri: uri }));
    expect(await server.ok("get_file", a)).toMatchObject({
      displayName: "a.csv",
      mimeType: "text/csv",
      sizeBytes: 1,
    });
    expect(await server.ok("get_file", b)).toMatchObject({ mimeType: "text/plain" });

    const { cursor, count } = await server.ok("list_files", { pageSize: 1 });
    expect([count, fake.count("file-list")]).toEqual([1, 1]);
    expect(await server.ok("list_files", { pageSize: 1, cursor })).not.toHaveProperty("cursor");

    await server.ok("delete_file", a);
    expect(await server.fails("get_file", a)).toContain("upload the file again");
    expect(await server.fails("delete_file", { fileUri: "files/../batches/x" })).toContain(
      "not a Gemini file",
    );
    expect(await resource(server, "gemini://files/uploaded")).toMatchObject({
      count: 1,
      files: [{ displayName: "b.ts" }],
    });
  });

  test("are cleaned up only by the ledger that uploaded them, also after a listing and a restart", async () => {
    const { sandbox, fake, server } = await setUp();
    const filePath = await sandbox.write("a.txt", "a");
    const other = await sandbox.start(APP, { env: { LONGHAUL_HOME: join(sandbox.root, "other") } });
    await other.ok("upload_file", { filePath, displayName: "theirs" });
    await server.ok("upload_file", { filePath });
    await server.leave();

    const restarted = await sandbox.start(APP);
    expect(await restarted.ok("list_files")).toMatchObject({ count: 2, cachedCount: 1 });
    expect(await restarted.ok("cleanup_all_files")).toMatchObject({ deletedCount: 1, failedCount: 0 });
    expect(fake.uploads().map(({ displayName }) => displayName)).toEqual(["theirs"]);
  });

  test("of a team's shared project are reached only by the member who uploaded them", async () => {
    const { sandbox, fake } = await setUp();
    const env = { LONGHAUL_HTTP_TOKENS: "ada:token-of-ada,bob:token-of-bob" };
    const member = (name: string) =>
      sandbox.start(APP, { transport: "http", token: `token-of-${name}`, env });
    const [ada, bob] = await Promise.all([member("ada"), member("bob")]);
    const { fileUri } = await ada.ok("upload_file", { filePath: "data:text/plain;base64,aGk=" });

    expect(await ada.ok("list_files")).toMatchObject({ count: 1 });
    expect(await bob.ok("list_files")).toMatchObject({ count: 0 });
    for (const [tool, args] of Object.entries({
      get_file: { fileUri },
      delete_file: { fileUri },
      chat: { message: "Read it", fileUris: [fileUri] },
      batch_create: { inputFileUri: fileUri },
    })) {
      expect(await bob.fails(tool, args)).toContain("not one of your uploads");
    }
    expect([fake.uploads().length, fake.charges.length]).toEqual([1, 0]);
  });

  test("go on from the last chunk when a broken upload is repeated", async () => {
    const { sandbox, fake, server } = await setUp({ chunkBytes: 1024 });
    const filePath = await sandbox.write("a.txt", "a".repeat(3000));
    fake.inject("upload", { kind: "reset" }, { skip: 1 });
    await server.fails("upload_file", { filePath });
    expect(await server.ok("upload_file", { filePath })).toMatchObject({ sizeBytes: 3000 });
    expect([fake.count("upload-start"), fake.count("upload")]).toEqual([1, 4]);
  });
});

describe("chat", () => {
  test("sends its history across a restart, its files, and a temperature of 0", async () => {
    const { sandbox, fake, server } = await setUp();
    const { fileUri } = await server.ok("upload_file", { filePath: await sandbox.write("a.txt", "a") });
    const { conversationId } = await server.ok("start_conversation");
    const first = await server.ok("chat", { message: "One", conversationId, fileUris: [fileUri] });
    expect(first).toMatchObject({
      response: answerFor("One"),
      filesProcessed: 1,
      finishReason: "STOP",
      cost: { basis: "reported" },
    });
    await server.leave();

    const restarted = await sandbox.start(APP);
    await restarted.ok("chat", { message: "Two", conversationId, temperature: 0 });
    expect(fake.requests.at(-1)?.body).toMatchObject({
      contents: [
        { role: "user", parts: [{ fileData: { fileUri, mimeType: "text/plain" } }, { text: "One" }] },
        { role: "model", parts: [{ text: answerFor("One"), thoughtSignature: expect.any(String) }] },
        { role: "user", parts: [{ text: "Two" }] },
      ],
      generationConfig: { temperature: 0 },
    });
    expect(await resource(restarted, "gemini://conversations/active")).toMatchObject({
      conversations: [{ id: conversationId, messageCount: 4 }],
    });
    for (const id of [conversationId, "unknown"]) await restarted.ok("clear_conversation", { id });
    expect(await resource(restarted, "gemini://conversations/active")).toEqual({ conversations: [] });
  });

  test("buys nothing with an unknown file or over the cap, and is never deduplicated", async () => {
    const { fake, server } = await setUp({}, { LONGHAUL_DAILY_BUDGET_USD: "0.005" });
    expect(await server.fails("chat", { message: "Hi", fileUris: ["files/unknown"] })).toContain(
      "Nothing was billed",
    );
    expect(await server.fails("chat", { message: "Hi", model: "gemini-4-argon" })).toContain(
      "would pass the cap",
    );
    for (const _time of [1, 2]) await server.ok("chat", { message: "Hi" });
    expect(fake.charges).toHaveLength(2);
  });

  test("saves a long reply to a file, and says when one is blocked or may have been billed", async () => {
    const { fake, server } = await setUp({
      answerLength: 60_000,
      override: ({ prompt }) => (prompt === "Bad" ? "blocked" : undefined),
    });
    const { data, text } = await server.call<{ responseFile: string }>("chat", { message: "Long" });
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(25_000);
    expect(await readFile(data.responseFile, "utf8")).toHaveLength(60_000);

    expect((await server.call("chat", { message: "Bad" })).text).toContain("blocked the prompt (SAFETY)");
    fake.inject("submit", { kind: "drop" });
    expect(await server.fails("chat", { message: "Lost" })).toContain("may have been billed");
  });
});

describe("images", () => {
  test("two of four are saved, two fail with their reasons, and only a retry buys those again", async () => {
    const { sandbox, fake, server } = await setUp({
      override: ({ index }) => [undefined, "blocked" as const, "text-only" as const][index],
    });
    const done = await server.ok<Batch>("generate_images", {
      prompt: "A kite",
      numImages: 4,
      aspectRatio: "16:9",
    });
    const image = { mimeType: "image/png", aspectRatio: "16:9" };
    expect(done).toMatchObject({
      job: { state: "partial" },
      images: [image, image],
      usage: { imagesGenerated: 2 },
    });
    expect(done.items?.filter(({ error }) => error)).toHaveLength(2);
    expect([(await sandbox.files()).length, fake.charges.length]).toEqual([2 + 2, 4]);

    await server.ok("batch_retry_failed", { batchName: done.job.id, waitSeconds: 45 });
    expect([(await sandbox.files()).length, fake.charges.length]).toEqual([4 + 2, 6]);
  });

  test("are edited from a path or from an upload", async () => {
    const { fake, server } = await setUp();
    const [filePath] = (await server.ok<Batch>("generate_images", { prompt: "A kite" })).job.files;
    const { fileUri } = await server.ok("upload_file", { filePath });
    for (const [inputImageUri, part] of [
      [filePath, "inlineData"],
      [fileUri, "fileData"],
    ]) {
      await server.ok("generate_images", { prompt: "Make it red", inputImageUri });
      expect(JSON.stringify(fake.requests.at(-1)?.body)).toContain(part);
    }
  });
});

test("every model on offer is one that Gemini serves", async () => {
  const { fake, server } = await setUp();
  const { models } = await resource(server, "gemini://models/available");
  const listed = await fetch(`${fake.url}/v1beta/models`, {
    headers: { "x-goog-api-key": fake.env.GEMINI_API_KEY ?? "" },
  });
  const served = await listed.text();
  for (const { name } of models) expect(served).toContain(`"models/${name}"`);
  expect(models[0]).toMatchObject({
    name: "gemini-3.5-flash-lite",
    batchPrice: { input: 0.15, output: 1.25 },
  });
});
