import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { answer, clientFor, type Reply, redirect, scratchFile, serve, stall } from "./loopback.ts";

const video = randomBytes(3_000_000);
const other = randomBytes(2_000_000);
const tagged = { etag: '"1"' };

/** Honours Range, and hangs up after `limit` bytes. */
const ranged =
  (content: Buffer, headers = {}, limit = content.length): Reply =>
  (response, request) => {
    const from = Number(request.headers.range?.match(/\d+/)[0] ?? 0);
    const range = from && { "content-range": `bytes ${from}-${content.length - 1}/${content.length}` };
    response.writeHead(from ? 206 : 200, { "content-length": content.length - from, ...range, ...headers });
    response.write(content.subarray(from, from + limit), () => response.socket.end());
  };

async function download(replies: Reply[], options = {}) {
  const cdn = await serve(...replies);
  const to = await scratchFile();
  await writeFile(to, "left by an earlier attempt");
  const result = await clientFor(cdn.url)
    .download({ url: "/video?signature=secret", to, ...options })
    .catch((error) => error);
  const ranges = cdn.seen.map(({ headers }) => headers.range);
  return { result, saved: await readFile(to), seen: cdn.seen, ranges };
}

describe("a download", () => {
  it.each([
    ["a length", ranged(video, { "content-type": "video/mp4", connection: "close" })],
    ["chunks", answer(200, video, { "content-type": "video/mp4" })],
    [
      "neither",
      (response) =>
        response.socket.end(
          Buffer.concat([Buffer.from("HTTP/1.1 200 OK\r\ncontent-type: video/mp4\r\n\r\n"), video]),
        ),
    ],
  ])("saves a reply with %s", async (_, reply) => {
    const { result, saved } = await download([reply]);
    expect(result).toEqual({ bytes: video.length, contentType: "video/mp4" });
    expect(saved.equals(video)).toBe(true);
  });

  it.each([
    [401, "unauthorized", 1],
    [403, "gone", 1],
    [404, "gone", 1],
    [410, "gone", 1],
    [206, "interrupted", 1],
    [503, "interrupted", 3],
    [200, "interrupted", 3],
  ])("with status %i and no content is %s", async (status, reason, attempts) => {
    const { result, seen } = await download([answer(status)]);
    expect(result).toMatchObject({ name: "DownloadError", reason });
    expect(result.message).not.toContain("secret");
    expect(seen).toHaveLength(attempts);
  });

  it.each([
    ["promised", ranged(video, {}, 1)],
    ["real", answer(200, video)],
  ])("stops when its %s size is past the limit", async (_, reply) => {
    const { result, saved, seen } = await download([reply], { maxBytes: 1000 });
    expect(result.reason).toBe("too_large");
    expect(saved.length).toBeLessThanOrEqual(1000);
    expect(seen).toHaveLength(1);
  });

  it.each([{}, { connection: "close" }])(
    "is never called whole when it is cut short (%j)",
    async (headers) => {
      expect((await download([ranged(video, headers, 1000)])).result.reason).toBe("interrupted");
    },
  );

  it("gives up on a silent server", async () => {
    const { result } = await download([stall], { idleMs: 50 });
    expect(result).toMatchObject({ reason: "interrupted", message: expect.stringContaining("timed out") });
  });

  it("outlasts the idle limit while bytes keep coming", async () => {
    const trickle: Reply = async (response) => {
      for (let sent = 0; sent < 30; sent++) await sleep(100, response.write("x"));
      response.end();
    };
    expect((await download([trickle], { idleMs: 2000 })).result.bytes).toBe(30);
  });

  it("ends with its signal", async () => {
    const controller = new AbortController();
    const cancel: Reply = (response) => response.write("x", () => controller.abort());
    const { result, seen } = await download([cancel], { signal: controller.signal });
    expect(result).toMatchObject({ reason: "interrupted", message: expect.stringContaining("cancelled") });
    expect(seen).toHaveLength(1);
  });

  it("lets a file-system error through at once, also while the server is silent", async () => {
    const to = join(await scratchFile(), "missing", "video");
    const { result, seen } = await download([(response) => response.write("x")], { to, idleMs: 600_000 });
    expect(result).toMatchObject({ code: "ENOENT", syscall: "open" });
    expect(seen).toHaveLength(1);
  });
});

describe("a download that breaks off", () => {
  const half = ranged(video, tagged, 1_500_000);

  it("resumes for as long as it gains ground", async () => {
    const { saved, ranges, seen } = await download([ranged(video, tagged, 600_000)]);
    expect(ranges).toEqual([
      undefined,
      "bytes=600000-",
      "bytes=1200000-",
      "bytes=1800000-",
      "bytes=2400000-",
    ]);
    expect(seen[1].headers["if-range"]).toBe('"1"');
    expect(saved.equals(video)).toBe(true);
  });

  it("resumes after a stall, behind a redirect, by date where the tag is weak", async () => {
    const headers = { etag: 'W/"1"', "last-modified": "Thu, 01 Jan 2026 00:00:00 GMT" };
    const hang: Reply = (response) => response.writeHead(200, headers).write(video.subarray(0, 1000));
    const cdn = await serve(hang, ranged(video, headers));
    const { saved } = await download([redirect(cdn.url)], { idleMs: 1500 });
    expect(cdn.seen[1].headers).toMatchObject({ range: "bytes=1000-", "if-range": headers["last-modified"] });
    expect(saved.equals(video)).toBe(true);
  });

  it.each([
    ["has no validator", [ranged(video, {}, 1_500_000), ranged(other)]],
    ["ignores the range", [half, answer(200, other)]],
    ["rejects the range", [half, answer(416), ranged(other)]],
    ["changed its tag", [half, ranged(video, { etag: '"2"' }), ranged(other)]],
    ["changed its length", [half, ranged(other, tagged)]],
    [
      "resumes elsewhere",
      [half, ranged(video, { "content-range": "bytes 1-1500000/3000000" }), ranged(other)],
    ],
  ])("starts again when the server %s", async (_, replies) => {
    const { result, saved } = await download(replies);
    expect(result.bytes).toBe(other.length);
    expect(saved.equals(other)).toBe(true);
  });

  it("asks again when a range is only part of the rest", async () => {
    const part = answer(206, video.subarray(1_500_000, 2_000_000), {
      "content-range": "bytes 1500000-1999999/3000000",
    });
    const { saved, ranges } = await download([half, part, ranged(video, tagged)]);
    expect(ranges.at(-1)).toBe("bytes=2000000-");
    expect(saved.equals(video)).toBe(true);
  });
});
