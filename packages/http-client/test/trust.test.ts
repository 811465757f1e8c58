import { describe, expect, it } from "vitest";
import { isPrivateAddress } from "../src/address.ts";
import { answer, clientFor, redirect, scratchFile, serve } from "./loopback.ts";

const credentials = { "x-api-key": "secret" };

describe("credentials", () => {
  it("are decided anew at every hop", async () => {
    const second = await serve(answer(200));
    const stranger = await serve(redirect(second.url));
    const api = await serve(redirect("/moved"), redirect(stranger.url));
    const client = clientFor(api.url, { credentials, trustedOrigins: [`${second.url}/any/path`] });
    await client.request({ url: "/", headers: { "x-session": "secret", accept: "video/mp4" } });

    const own = { headers: { ...credentials, "x-session": "secret" } };
    expect(api.seen).toMatchObject([own, own]);
    expect(stranger.seen[0].headers.accept).toBe("video/mp4");
    expect(JSON.stringify(stranger.seen)).not.toContain("secret");
    expect(second.seen).toMatchObject([{ headers: credentials }]);
  });

  it("go with a download from the provider, and not with one from elsewhere", async () => {
    const [api, cdn] = [await serve(answer(200, "a")), await serve(answer(200, "b"))];
    const client = clientFor(api.url, { credentials });
    for (const url of ["/content", cdn.url]) await client.download({ url, to: await scratchFile() });
    expect([...api.seen, ...cdn.seen].map(({ headers }) => headers["x-api-key"])).toEqual([
      "secret",
      undefined,
    ]);
  });
});

describe("redirects", () => {
  it.each([
    [302, "GET", ""],
    [303, "GET", ""],
    [307, "POST", "ids"],
    [308, "POST", "ids"],
  ])("turn a safe POST after %i into a %s", async (status, method, body) => {
    const api = await serve(redirect("/next", status), answer(200));
    await clientFor(api.url).request({ url: "/", body: "ids", safe: true });
    expect(api.seen[1]).toMatchObject({ url: "/next", method, body: Buffer.from(body) });
  });

  it("end when they loop", async () => {
    const api = await serve(redirect("/"));
    await expect(clientFor(api.url).request({ url: "/" })).rejects.toThrow("redirects too many times");
    expect(api.seen).toHaveLength(11);
  });
});

describe("the address guard", () => {
  const blocked = { name: "DownloadError", reason: "blocked" };

  it.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "cdn.test"])(
    "refuses %s without connecting, directly and after a redirect",
    async (host) => {
      const inner = await serve(answer(200, "private"));
      const url = `http://${host}:${inner.port}/`;
      const api = await serve(redirect(url));
      const client = clientFor(api.url, { allowPrivate: false });
      const to = await scratchFile();
      await expect(client.download({ url, to })).rejects.toMatchObject(blocked);
      await expect(client.download({ url: "/", to })).rejects.toMatchObject(blocked);
      await expect(client.request({ url, json: {} })).rejects.toMatchObject({ kind: "blocked", sent: false });
      await expect(client.request({ url: "/" })).rejects.toMatchObject({ kind: "blocked", sent: true });
      expect(inner.sockets).toEqual([]);
    },
  );

  it("does not extend the trust in a host to its other ports", async () => {
    const [api, inner] = [await serve(answer(200)), await serve(answer(200))];
    const client = clientFor(`http://api.test:${api.port}`, { allowPrivate: false });
    expect((await client.request({ url: "/" })).ok).toBe(true);
    await expect(client.request({ url: `http://api.test:${inner.port}` })).rejects.toThrow("private address");
  });

  it.each([
    ["http://127.0.0.1", undefined, "allowed"],
    ["http://gateway.test", undefined, "allowed"],
    ["http://unknown.invalid", undefined, "blocked"],
    [undefined, undefined, "blocked"],
    [undefined, true, "allowed"],
  ])("with the base %s and allowPrivate %s finds loopback %s", async (base, allowPrivate, expected) => {
    const cdn = await serve(answer(200));
    const call = clientFor(base, { allowPrivate }).request({ url: `http://cdn.test:${cdn.port}` });
    expect(await call.then(() => "allowed").catch(({ kind }) => kind)).toBe(expected);
  });

  it("refuses other schemes, also after a redirect", async () => {
    const to = await scratchFile();
    const api = await serve(redirect(`file://${to}`));
    for (const url of ["/", `file://${to}`, "data:,a"]) {
      await expect(clientFor(api.url).download({ url, to })).rejects.toMatchObject(blocked);
    }
  });
});

describe("isPrivateAddress", () => {
  it.each([
    ...["0.0.0.0", "10.0.0.1", "100.64.0.1", "127.8.8.8", "169.254.1.1", "172.31.255.255", "192.168.0.1"],
    ...["198.18.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fd00::1", "fec0::1"],
    ...["::ffff:10.0.0.1", "::a00:1", "64:ff9b::a00:1", "2002:a00:1::", "ff02::1", "nonsense"],
  ])("holds for %s", (address) => {
    expect(isPrivateAddress(address)).toBe(true);
  });

  it.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
    "does not hold for %s",
    (address) => {
      expect(isPrivateAddress(address)).toBe(false);
    },
  );
});
