import { createHash } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hasBearer, json, route, sha256, startFake, TaskStore } from "../src/index.ts";
import { bytesOf, running } from "./running.ts";

const content = { type: "text/plain", bytes: () => Buffer.from("0123456789") };

const shop = () =>
  running(
    startFake(({ charges }) => {
      const seedDefaults = { model: "m", prompt: "p" };
      const tasks = new TaskStore({ charges, newId: (n) => `t${n}`, results: () => [content], seedDefaults });
      return {
        env: { KEY: "secret" },
        authorized: (request) => hasBearer(request, "secret"),
        error: (status, problem) => json({ problem }, status),
        routes: [
          route("submit", "POST /buy", () => json({ id: tasks.buy(seedDefaults).id })),
          route("upload", "POST /models/:model:put/*rest", ({ params }) => json(params)),
        ],
        controls: { tasks },
      };
    }),
  );

describe("requests", () => {
  test("are routed, logged and counted", async () => {
    const fake = await shop();
    expect(await fake.json("/models/a%20b:put/c/d?x=1", { n: 1 })).toEqual({ model: "a b", rest: "c/d" });
    expect((await fake.call("/nowhere")).status).toBe(404);
    expect(fake.requests).toMatchObject([{ route: "upload", body: { n: 1 } }, { route: "unmatched" }]);
    expect([fake.count("upload"), fake.count("submit"), fake.count()]).toEqual([1, 0, 2]);
  });

  test("reach a further host only at its own origin", async () => {
    const error = (status) => json({}, status);
    const storage = { error, routes: [route("upload", "POST /put", () => json({}))] };
    const fake = await running(
      startFake(() => ({ env: {}, error, routes: [], hosts: { STORAGE: storage } })),
    );
    expect((await fake.call("/put", {})).status).toBe(404);
    expect((await fake.call(`${fake.env.STORAGE}/put`, {})).status).toBe(200);
  });

  test("with a wrong key cost nothing", async () => {
    const fake = await shop();
    expect((await fake.call("/buy", {}, { headers: { authorization: "Bearer no" } })).status).toBe(401);
    expect(fake.charges).toEqual([]);
  });

  test("are not hoarded when they are big", async () => {
    const fake = await shop();
    for (let sent = 0; sent < 12; sent++) await fake.json("/buy", "x".repeat(3 * 2 ** 20));
    await fake.json("/buy", "x".repeat(5 * 2 ** 20));
    expect([fake.count("submit"), fake.requests.length]).toEqual([13, 11]);
    expect(fake.requests.at(-1).body).toBeUndefined();
  });
});

describe("faults", () => {
  test.each([
    [{ kind: "reset" }, 0],
    [{ kind: "drop" }, 1],
    [{ kind: "garbage" }, 1],
    [{ kind: "truncate" }, 1],
    [{ kind: "oversized", bytes: 200_000 }, 1],
  ])("%o leaves no readable reply, with %i charged", async (fault, charged) => {
    const fake = await shop();
    fake.inject("submit", fault);
    await expect(fake.json("/buy", {})).rejects.toThrow();
    expect(fake.charges).toHaveLength(charged);
    expect(await fake.json("/buy", {})).toEqual({ id: `t${charged + 1}` });
  });

  test.each([
    [{ kind: "throttle", retryAfterSeconds: 7 }, 429, "7", { problem: "Too many requests" }, 0],
    [{ kind: "overload", retryAfterSeconds: 2 }, 529, "2", { problem: "Overloaded" }, 0],
    [{ kind: "no-credit" }, 402, null, { problem: "Insufficient credit" }, 0],
    [{ kind: "zero-quota" }, 402, null, { problem: "Insufficient credit" }, 0],
    [{ kind: "reply", status: 402 }, 402, null, { problem: "Injected fault" }, 0],
    [{ kind: "reply", status: 200, body: { odd: true } }, 200, null, { odd: true }, 0],
    [{ kind: "error", status: 503 }, 503, null, { problem: "Internal error" }, 1],
    [{ kind: "delay", ms: 5 }, 200, null, { id: "t1" }, 1],
  ])("%o answers %i", async (fault, ...expected) => {
    const fake = await shop();
    fake.inject("submit", fault);
    const reply = await fake.call("/buy", {});
    const seen = [reply.status, reply.headers.get("retry-after"), await reply.json(), fake.charges.length];
    expect(seen).toEqual(expected);
  });

  test.each([false, true])("a hold (before: %s) lasts until cleared", async (before) => {
    const fake = await shop();
    const hold = fake.inject("submit", { kind: "hold", before });
    const answered = vi.fn();
    const held = fake.json("/buy", {}).then(answered);
    await expect.poll(() => hold.hits).toBe(1);
    await fake.call("/nowhere");
    expect([answered.mock.calls.length, fake.charges.length]).toEqual([0, before ? 0 : 1]);
    hold.clear();
    await held;
    expect(answered).toHaveBeenCalledWith({ id: "t1" });
  });

  test("a stalled request is charged and ends only with the fake", async () => {
    const fake = await shop();
    fake.inject("submit", { kind: "stall" });
    const stalled = fake.call("/buy", {}).catch(() => "cut off");
    await expect.poll(() => fake.charges.length).toBe(1);
    await fake.close();
    expect(await stalled).toBe("cut off");
  });

  test("skip and times pick the requests, and the hook gets the rest", async () => {
    const fake = await shop();
    fake.inject("submit", { kind: "throttle" }, { skip: 1, times: 2 });
    fake.decideFaults(({ body }) => (body.unlucky ? { kind: "error" } : undefined));
    const statuses = [];
    for (const unlucky of [false, true, false, true])
      statuses.push((await fake.call("/buy", { unlucky })).status);
    fake.clearFaults();
    statuses.push((await fake.call("/buy", { unlucky: true })).status);
    expect(statuses).toEqual([200, 429, 429, 500, 200]);
  });
});

describe("the file host", () => {
  test("serves ranges from its own origin while the ETag matches", async () => {
    const fake = await shop();
    const link = fake.files.link("a.txt", content);
    expect(new URL(link).origin).not.toBe(fake.url);
    const etag = (await fetch(link)).headers.get("etag");
    const part = await fetch(link, { headers: { range: "bytes=4-", "if-range": etag } });
    expect([part.status, part.headers.get("content-range"), await part.text()]).toEqual([
      206,
      "bytes 4-9/10",
      "456789",
    ]);
    expect((await fetch(link, { headers: { range: "bytes=4-", "if-range": '"old"' } })).status).toBe(200);
    expect((await fetch(link, { headers: { range: "bytes=10-" } })).status).toBe(416);
  });

  test("expires old links only, and removes files for good", async () => {
    const { files } = await shop();
    const old = files.link("a.txt", content);
    files.expireLinks();
    expect((await fetch(old)).status).toBe(403);
    expect((await fetch(files.link("a.txt", content))).status).toBe(200);
    files.remove("a.txt");
    expect((await fetch(files.link("a.txt", content))).status).toBe(404);
  });

  test("a padded file that is cut short and resumed has the promised hash", async () => {
    const fake = await shop();
    const big = { ...content, padTo: 3_000_000 };
    const link = fake.files.link("big", big);
    fake.inject("download", { kind: "truncate", bytes: 1_000_001 });
    await expect(bytesOf(fetch(link))).rejects.toThrow();
    const hash = createHash("sha256");
    for (const range of ["bytes=0-1000000", "bytes=1000001-"])
      hash.update(await bytesOf(fetch(link, { headers: { range } })));
    expect(hash.digest("hex")).toBe(sha256(big));
  });
});

describe("tasks", () => {
  const order = { model: "m", prompt: "p" };

  test("follow the clock", async () => {
    const { tasks } = await shop();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    tasks.renderMs = 1000;
    const task = tasks.buy(order);
    const states = [199, 1, 799, 1].map((ms) => vi.advanceTimersByTime(ms) && task.state);
    expect(states).toEqual(["queued", "running", "running", "succeeded"]);
  });

  test("obey their controls, and seeds cost nothing", async () => {
    const { tasks, charges } = await shop();
    tasks.renderMs = Infinity;
    const [failing, odd] = [tasks.buy(order), tasks.buy(order), tasks.seed()];
    tasks.fail(failing.id, "no");
    tasks.reportStatus(odd.id, "pondering");
    expect([odd.status({}), odd.ended]).toEqual(["pondering", false]);
    tasks.finish();
    expect(tasks.all().map((task) => task.state)).toEqual(["failed", "succeeded", "succeeded"]);
    tasks.forget(odd.id);
    expect(() => tasks.finish(odd.id)).toThrow("no task t2");
    expect(charges.map((charge) => charge.id)).toEqual(["t1", "t2"]);
  });
});

describe("going offline", () => {
  const refused = { cause: { code: "ECONNREFUSED" } };

  test("answers what is under way, refuses the rest, and comes back with its state", async () => {
    const fake = await shop();
    const link = fake.files.link("a.txt", content);
    const hold = fake.inject("submit", { kind: "hold" });
    const held = fake.json("/buy", {});
    await expect.poll(() => hold.hits).toBe(1);

    fake.goOffline();
    hold.clear();
    expect(await held).toEqual({ id: "t1" });
    await expect(fake.call("/buy", {})).rejects.toMatchObject(refused);
    await expect(fetch(link)).rejects.toMatchObject(refused);

    await fake.goOnline();
    expect(await fake.json("/buy", {})).toEqual({ id: "t2" });
    expect(await (await fetch(link)).text()).toBe("0123456789");
  });

  test("leaves no idle connection to get through on, and may be repeated", async () => {
    const fake = await shop();
    for (const round of [1, 2]) {
      await fake.goOnline();
      await fake.goOnline();
      await fake.json("/buy", {});
      fake.goOffline();
      fake.goOffline();
      await expect(fake.call("/buy", {})).rejects.toThrow();
      expect(fake.count("submit")).toBe(round);
    }
  });
});
