import { readFile } from "node:fs/promises";
import { sha256 } from "@longhaul/fakes";
import { expect, test } from "vitest";
import { APP, drain, ended, hashOf, numbered, onGemini, onOpenAi, status } from "./setup.ts";

test("returns the first image while the rest are under way, then each of them once", async () => {
  const { fake, server } = await onOpenAi();
  const rest = fake.inject("submit", { kind: "hold" }, { skip: 1, times: Infinity });
  const { data, text } = await server.call("start_image_batch", { prompts: numbered(12) });
  expect(data).toMatchObject({
    session_id: data.job.id,
    pending_count: 11,
    has_more: true,
    width: 103,
    height: 103,
  });
  expect(await hashOf(data.first_image_path)).toBe(sha256(fake.charges[0].results[0]));
  for (const fact of [data.session_id, data.first_image_path, data.next]) expect(text).toContain(fact);

  await expect.poll(() => rest.hits).toBe(10);
  const early = await server.ok("get_next_image", { session_id: data.session_id, timeout: 0.3 });
  expect(early).toMatchObject({ has_more: true, pending_count: 11 });
  expect(early).not.toHaveProperty("file_path");
  expect(fake.charges).toHaveLength(11);

  rest.clear();
  const replies = await drain(server, data.session_id);
  expect(replies.map(({ pending_count }) => pending_count)).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  for (const { prompt, file_path } of replies) {
    expect(await hashOf(file_path)).toBe(
      sha256(fake.charges.find((charge) => charge.prompt === prompt).results[0]),
    );
  }
  expect(new Set([data, ...replies].map(({ prompt }) => prompt)).size).toBe(12);
  expect(await server.ok("get_next_image", { session_id: data.session_id, timeout: 300 })).toMatchObject({
    has_more: false,
  });
  expect(await status(server, data.session_id)).toMatchObject({
    status: "succeeded",
    completed_count: 12,
    errors: [],
  });
});

test("hands images over in the order they finish", async () => {
  const { fake, server } = await onOpenAi();
  const slow = fake.inject("submit", { kind: "hold" }, { skip: 1 });
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(3) });
  await expect.poll(async () => (await status(server, session_id)).completed_count).toBe(2);
  slow.clear();
  await ended(server, session_id);
  expect((await drain(server, session_id)).map(({ prompt }) => prompt)).toEqual([
    fake.charges[2].prompt,
    fake.charges[1].prompt,
  ]);
});

test("a cancelled wait leaves the batch alive and skips no image", async () => {
  const { fake, server } = await onOpenAi();
  const second = fake.inject("submit", { kind: "hold" }, { skip: 1 });
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(2) });
  await expect(server.ok("get_next_image", { session_id }, { timeout: 300 })).rejects.toThrow(/timed out/);
  expect((await server.ok("list_image_batches")).items).toMatchObject([{ id: session_id, state: "running" }]);

  second.clear();
  await ended(server, session_id);
  expect(await drain(server, session_id)).toMatchObject([{ number: 2 }]);
});

test("an image that a call had taken before it was cancelled goes to the next", async () => {
  const { server } = await onOpenAi();
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(2) });
  await ended(server, session_id);

  const leaving = new AbortController();
  const cancelled = server.ok("get_next_image", { session_id, preview: true }, { signal: leaving.signal });
  leaving.abort();
  await expect(cancelled).rejects.toThrow();
  await expect.poll(async () => (await server.ok("get_next_image", { session_id })).number).toBe(2);
});

test("a repeated start gives the same first image and uses up no other", async () => {
  const { fake, server } = await onGemini();
  const first = await server.ok("start_image_batch", { prompt: "a kite", count: 3 });
  const again = await server.ok("start_image_batch", { prompt: "a kite", count: 3, size: "1024x1024" });
  expect(again).toMatchObject({ repeated: true, first_image_path: first.first_image_path, pending_count: 2 });
  expect(await drain(server, first.session_id)).toHaveLength(2);
  expect(fake.charges).toHaveLength(3);
});

test("two processes share 20 images: each is bought once and handed over once", async () => {
  const { sandbox, fake, server } = await onOpenAi({ renderMs: 100 });
  const other = await sandbox.start(APP);
  const { session_id, number } = await server.ok("start_image_batch", { prompts: numbered(20) });
  const replies = (await Promise.all([server, other, other].map((each) => drain(each, session_id)))).flat();

  expect([number, ...replies.map((reply) => reply.number)].sort((a, b) => a - b)).toEqual(
    numbered(20).map((_, index) => index + 1),
  );
  expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(numbered(20).sort());
  expect(fake.peakConcurrency()).toBeLessThanOrEqual(10);
  for (const each of [server, other]) expect((await ended(each, session_id)).completed_count).toBe(20);
});

test("a preview is a small JPEG, both in the reply and on disk", async () => {
  const { server } = await onGemini({ imageScale: 1, imageBytes: 6e6 });
  const { data, text, raw } = await server.call("generate_image", { prompt: "a kite", preview: true });
  const block = raw.content.find(({ type }) => type === "image");
  expect(block.data.length).toBeLessThan(100_000);
  expect(block.data).toMatch(/^\/9j\//);
  expect(await readFile(data.preview_path, "base64")).toBe(block.data);
  expect(text).toContain(data.preview_path);
  expect(JSON.stringify(data).length).toBeLessThan(2_000);

  const { session_id } = data;
  expect((await server.call("preview_image", { session_id })).raw.content).toContainEqual(block);
  expect(await server.fails("preview_image", { session_id, number: 2 })).toContain("no image 2");
});

test("an image that cannot be previewed is still handed over", async () => {
  const image = Buffer.from("RIFF\x10\0\0\0WEBPVP8 ????", "latin1");
  const { server } = await onGemini({ override: () => ({ image, mimeType: "image/png" }) });
  expect(await server.ok("generate_image", { prompt: "a kite", preview: true })).toMatchObject({
    file_path: expect.stringMatching(/\.webp$/),
    preview_error: expect.stringContaining("No preview"),
  });
});

test.each(["get_next_image", "get_batch_status", "preview_image", "cancel_image_batch", "retry_image_batch"])(
  "%s says that it does not know an id",
  async (tool) => {
    const { server } = await onOpenAi();
    expect(await server.ok(tool, { session_id: "nobody" })).toMatchObject({ not_found: ["nobody"] });
  },
);
