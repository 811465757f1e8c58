import { execFile } from "node:child_process";
import { getEventListeners } from "node:events";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { answer, clientFor, reset, serve, stall } from "./loopback.ts";

describe("what is sent", () => {
  it.each([
    ["/v1", "/videos", "/v1/videos"],
    ["/v1/", "videos", "/v1/videos"],
    ["/mcp", "", "/mcp"],
    ["", "/models/a:generate", "/models/a:generate"],
    ["/v1?version=2", "/videos?a=%7e", "/v1/videos?a=%7e&version=2"],
    ["", "//other.invalid/a", "//other.invalid/a"],
  ])("joins the base %j and %j", async (base, url, expected) => {
    const api = await serve(answer(200));
    await clientFor(api.url + base).request({ url });
    expect(api.seen).toMatchObject([{ method: "GET", url: expected }]);
  });

  it("encodes the query", async () => {
    const api = await serve(answer(200));
    await clientFor(api.url).request({ url: "/", query: { id: ["a&b", "é"], page: 0, none: undefined } });
    expect(api.seen[0].url).toBe("/?id=a%26b&id=%C3%A9&page=0");
  });

  it("posts JSON, and lets a header win in any letter case", async () => {
    const api = await serve(answer(200));
    const client = clientFor(api.url, { credentials: { Authorization: "old" } });
    await client.request({ url: "/", json: { prompt: "猫" }, headers: { AUTHORIZATION: "new" } });
    const headers = { authorization: "new", "content-type": "application/json" };
    expect(api.seen).toMatchObject([{ method: "POST", headers, body: Buffer.from('{"prompt":"猫"}') }]);
  });

  it("posts a form that a standard parser reads back", async () => {
    const api = await serve(answer(200));
    const file = { name: 'a "猫"\r\n.png', mimeType: "image/png", content: Uint8Array.of(0, 13, 10, 255) };
    const form = { prompt: "one\ntwo", empty: "", none: undefined, "image[]": [file, file] };
    await clientFor(api.url).request({ url: "/", form });

    const [{ headers, body }] = api.seen;
    const parsed = await new Response(body, { headers }).formData();
    const image = parsed.get("image[]") as File;
    expect(headers["content-length"]).toBe(String(body.length));
    expect([...parsed.keys()]).toEqual(["prompt", "empty", "image[]", "image[]"]);
    expect(parsed.get("prompt")).toBe("one\ntwo");
    expect([image.name, image.type]).toEqual([file.name, "image/png"]);
    expect(new Uint8Array(await image.arrayBuffer())).toEqual(file.content);
  });

  it("opens a streamed body again for a retry", async () => {
    const api = await serve(answer(503), answer(200));
    async function* open() {
      yield* [Buffer.from("abc"), Buffer.from("def")];
    }
    await clientFor(api.url).request({ method: "PUT", url: "/", body: { bytes: 6, open }, safe: true });
    const upload = { headers: { "content-length": "6" }, body: Buffer.from("abcdef") };
    expect(api.seen).toMatchObject([upload, upload]);
  });

  it("reports a streamed body that is shorter than it said", async () => {
    const api = await serve(answer(200));
    async function* open() {
      yield Buffer.from("abc");
    }
    const call = clientFor(api.url).request({ url: "/", body: { bytes: 6, open } });
    await expect(call).rejects.toThrow("length does not match");
  });
});

describe("what comes back", () => {
  it.each([
    [200, '\uFEFF{"a":1}', { ok: true, json: { a: 1 } }],
    [204, "", { ok: true, text: "", json: undefined }],
    [400, "<html>", { ok: false, text: "<html>", json: undefined }],
  ])("is a response for status %i", async (status, body, expected) => {
    const api = await serve(answer(status, body, { "X-Id": ["1", "2"] }));
    const response = await clientFor(api.url).request({ url: "/" });
    expect(response).toMatchObject({ status, headers: { "x-id": "1, 2" }, ...expected });
    expect(api.seen).toHaveLength(1);
  });

  it.each([
    ["promised", (response) => response.writeHead(200, { "content-length": 101 }).flushHeaders()],
    ["endless", (response) => response.write("x".repeat(101))],
  ])("is refused once when its %s size is past the limit", async (_, reply) => {
    const api = await serve(reply);
    const call = clientFor(api.url).request({ url: "/", maxBytes: 100 });
    await expect(call).rejects.toMatchObject({ sent: true, kind: "too_large" });
    await expect.poll(() => api.sockets[0].destroyed).toBe(true);
    expect(api.seen).toHaveLength(1);
  });
});

describe("a safe call", () => {
  it("is repeated after a reset and a transient status, and each attempt is reported", async () => {
    const api = await serve(reset, answer(408), answer(200));
    const statuses = [];
    const client = clientFor(api.url, { onResponse: ({ status }) => statuses.push(status) });
    expect((await client.request({ url: "/" })).ok).toBe(true);
    expect(statuses).toEqual([undefined, 408, 200]);
  });

  it("returns the third failure", async () => {
    const api = await serve(answer(500), answer(429), answer(503), answer(200));
    expect((await clientFor(api.url).request({ url: "/" })).status).toBe(503);
  });

  it("waits as long as it is asked to", async () => {
    const api = await serve(answer(429, "", { "retry-after": "1" }), answer(200));
    const times = [];
    await clientFor(api.url, { onResponse: () => times.push(performance.now()) }).request({ url: "/" });
    expect(times[1] - times[0]).toBeGreaterThan(950);
  });

  it("leaves a long wait to the caller", async () => {
    const api = await serve(answer(429, "", { "retry-after": "6" }), answer(200));
    expect(await clientFor(api.url).request({ url: "/" })).toMatchObject({ status: 429, retryAfterMs: 6000 });
  });

  it("counts as sent when any attempt was", async () => {
    const api = await serve(() => api.stop());
    const call = clientFor(api.url).request({ url: "/" });
    await expect(call).rejects.toMatchObject({ sent: true, message: expect.stringContaining("refused") });
  });

  it("reuses connections", async () => {
    const api = await serve(answer(200));
    const client = clientFor(api.url);
    for (let call = 0; call < 10; call++) await client.request({ url: "/" });
    expect(api.sockets.length).toBeLessThanOrEqual(2);
  });
});

describe("the client's lifetime", () => {
  it("ends the calls of a derived client, and only those, with its signal", async () => {
    const api = await serve(stall, answer(200));
    const client = clientFor(api.url);
    const controller = new AbortController();
    const call = client
      .withSignal(controller.signal)
      .withSignal(new AbortController().signal)
      .request({ url: "/" });
    await expect.poll(() => api.seen).toHaveLength(1);
    controller.abort();
    await expect(call).rejects.toMatchObject({ sent: true, kind: "cancelled" });
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
    expect((await client.request({ url: "/" })).ok).toBe(true);
  });

  it("lets a paid call finish after close, and ends or refuses every other", async () => {
    const held = [];
    const api = await serve((response) => held.push(response));
    const client = clientFor(api.url);
    const paid = client.request({ url: "/", json: {} });
    const poll = client.request({ url: "/" });
    await expect.poll(() => held).toHaveLength(2);
    await client.close();
    await expect(poll).rejects.toMatchObject({ kind: "cancelled" });
    await expect(client.request({ url: "/", json: {} })).rejects.toMatchObject({ sent: false });
    for (const response of held) response.end("receipt");
    expect((await paid).text).toBe("receipt");
  });

  it("loads undici on first use, without fetch, and lets an idle process exit", async () => {
    const api = await serve(answer(200));
    const script = `
      import { createRequire } from "node:module";
      import { HttpClient } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
      const loaded = (part) => Object.keys(createRequire(import.meta.url).cache).some((file) => part.test(file));
      const client = new HttpClient({ baseUrl: "${api.url}", env: {} });
      const before = loaded(/undici/);
      await client.request({ url: "/" });
      console.log(JSON.stringify([before, loaded(/undici/), loaded(/undici.+fetch.index/)]));`;
    const flags = ["--import", "tsx", "--input-type=module", "--eval", script];
    const { stdout } = await promisify(execFile)(process.execPath, flags, { timeout: 60_000 });
    expect(JSON.parse(stdout)).toEqual([false, true, false]);
  });
});
