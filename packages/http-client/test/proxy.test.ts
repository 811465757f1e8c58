import { describe, expect, it } from "vitest";
import { proxyFor } from "../src/proxy.ts";
import { answer, clientFor, serve, serveProxy, stall } from "./loopback.ts";

describe("choosing a proxy", () => {
  it.each([
    ["https://a.test", { HTTPS_PROXY: "http://secure:1", HTTP_PROXY: "http://plain:1" }, "secure:1"],
    ["http://a.test", { HTTPS_PROXY: "http://secure:1" }, undefined],
    ["https://a.test", { http_proxy: "plain:1", HTTP_PROXY: "other:1" }, "plain:1"],
    ["https://a.test", { https_proxy: "", HTTPS_PROXY: " secure:1 " }, "secure:1"],
  ])("for %s under %j", (url, env, expected) => {
    expect(proxyFor(new URL(url), env)?.host).toBe(expected);
  });

  it.each([
    ["*", "https://a.test", true],
    ["b.test, A.test", "https://api.a.test", true],
    [".a.test", "https://a.test", true],
    ["*.a.test", "https://api.a.test", true],
    ["a.test", "https://nota.test", false],
    ["a.test:443", "https://a.test", true],
    ["a.test:443", "https://a.test:8443", false],
    ["::1", "http://[::1]:8080", true],
    ["[::1]:8080", "http://[::1]:8080", true],
    ["10.0.0.0/8", "http://10.1.2.3", true],
    ["10.0.0.0/8", "http://[::1]", false],
    ["10.0.0.0/8", "http://a.test", false],
  ])("NO_PROXY=%s names %s: %s", (list, url, direct) => {
    expect(proxyFor(new URL(url), { HTTP_PROXY: "proxy:1", NO_PROXY: list }) === undefined).toBe(direct);
  });

  it("does not repeat a malformed setting, which may hold a password", () => {
    const choose = () => proxyFor(new URL("http://a.test"), { HTTP_PROXY: "http://me:secret@" });
    expect(choose).toThrow(/^HTTP_PROXY or HTTPS_PROXY is not a valid URL$/);
  });
});

describe("through a proxy", () => {
  it("keeps the proxy's password from the provider and the key from the tunnel request", async () => {
    const api = await serve(answer(200, "hello"));
    const proxy = await serveProxy(api.port);
    const env = { HTTP_PROXY: proxy.url.replace("//", "//me:p%40ss@") };
    const client = clientFor("http://api.invalid", { env, credentials: { authorization: "secret" } });
    expect((await client.request({ url: "/" })).text).toBe("hello");
    expect((await client.request({ url: "/", json: {} })).text).toBe("hello");

    const tunnel = {
      target: "api.invalid:80",
      headers: { "proxy-authorization": `Basic ${btoa("me:p@ss")}` },
    };
    expect(proxy.tunnels).toMatchObject([tunnel, tunnel]);
    expect(JSON.stringify(proxy.tunnels)).not.toContain("secret");
    expect(api.seen[0].headers.authorization).toBe("secret");
    expect(api.seen[0].headers).not.toHaveProperty("proxy-authorization");
  });

  it.each([
    ["refuses", (socket) => socket.end("HTTP/1.1 407 No\r\n\r\n")],
    ["hangs up", (socket) => socket.end()],
    ["stalls", stall],
  ])("a paid call is unsent when the proxy %s", async (_, behave) => {
    const proxy = await serveProxy(behave);
    const client = clientFor("https://api.invalid", { env: { HTTPS_PROXY: proxy.url } });
    const message = expect.stringContaining("api.invalid through the proxy 127.0.0.1");
    const call = client.request({ url: "/", json: {}, timeoutMs: 1000 });
    await expect(call).rejects.toMatchObject({ sent: false, message });
  });

  it("guards the target and not the proxy, and leaves it names that do not resolve here", async () => {
    const cdn = await serve(answer(200));
    const proxy = await serveProxy(cdn.port);
    const client = clientFor(undefined, {
      env: { HTTP_PROXY: proxy.url.replace("127.0.0.1", "proxy.test") },
    });
    for (const url of [cdn.url, "http://inner.test"]) {
      await expect(client.request({ url })).rejects.toMatchObject({ kind: "blocked" });
    }
    await client.request({ url: "http://cdn.invalid" });
    expect(proxy.tunnels).toMatchObject([{ target: "cdn.invalid:80" }]);
  });

  it("times out while the guard's resolver is silent", async () => {
    const proxy = await serveProxy(stall);
    const client = clientFor(undefined, { env: { HTTP_PROXY: proxy.url }, lookup: () => {} });
    const call = client.request({ url: "http://cdn.test", safe: false, timeoutMs: 50 });
    await expect(call).rejects.toThrow("timed out");
  });
});
