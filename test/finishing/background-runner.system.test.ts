import { readFile, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { startMinimax } from "@longhaul/fakes/minimax";
import { isRunning, killRunners } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { expectGone, listed, QUICK, runnersEver, saved } from "./support.ts";

const APP = "mcp-hailuo";
const MUST_STAY_OPEN = "The host must stay open";

async function rendering(settings = {}, prepare = async (_sandbox) => {}) {
  const sandbox = await builtSandbox({
    ...QUICK,
    LONGHAUL_RECEIPT_MS: undefined,
    ...settings,
  });
  const fake = await sandbox.use(startMinimax({ renderMs: Infinity }));
  await prepare(sandbox);
  const server = await sandbox.start(APP);
  const reply = await server.call("hailuo_generate_video", { prompt: "a kite" });
  await expect.poll(() => fake.charges).toHaveLength(1);
  const finishes = async () => {
    fake.tasks.finish();
    await expect.poll(() => saved(sandbox, ".mp4")).toHaveLength(1);
    expect(fake.charges).toHaveLength(1);
  };
  return { sandbox, fake, server, reply, id: reply.data.job.id, finishes };
}

const pids = (sandbox) => sandbox.runners().map(({ pid }) => pid);

test("servers with the same settings share one runner, and one with others has its own", async () => {
  const { sandbox, reply } = await rendering();
  expect(reply.text).not.toContain(MUST_STAY_OPEN);
  await (await sandbox.start(APP)).ok("hailuo_generate_video", { prompt: "a canoe" });
  expect(runnersEver(sandbox, APP)).toHaveLength(1);

  const other = await sandbox.start(APP, { env: { LONGHAUL_MAX_IN_FLIGHT: "7" } });
  await other.ok("hailuo_generate_video", { prompt: "an owl" });
  await expect.poll(() => pids(sandbox)).toHaveLength(2);
});

test("of runners that start at the same moment, one stays", async () => {
  const { sandbox, finishes } = await rendering();
  await sandbox.crash();
  const runs = Array.from({ length: 3 }, () => sandbox.run(APP, ["background-runner"]));
  let ended = 0;
  for (const run of runs) run.then(() => ended++);
  await expect.poll(() => ended).toBe(2);
  expect(pids(sandbox)).toHaveLength(1);
  await finishes();
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 0, 0]);
});

test("a server that is open replaces a runner that was killed, without being called", async () => {
  const { sandbox, finishes } = await rendering();
  await killRunners(sandbox.home);
  await finishes();
  expect(runnersEver(sandbox, APP)).toHaveLength(2);
});

test("after a reboot the next start of a server resumes the work, and with no work it starts nothing", async () => {
  const { sandbox, finishes, id } = await rendering();
  await sandbox.crash();
  await sandbox.start(APP);
  await finishes();
  await expectGone(runnersEver(sandbox, APP));

  const server = await sandbox.start(APP);
  await server.ok("hailuo_get_task", { task_id: id });
  await server.leave();
  expect(runnersEver(sandbox, APP)).toHaveLength(2);
  expect(pids(sandbox)).toEqual([]);
});

test("a runner leaves when its ledger is gone, even with a request in flight, and makes no new one", async () => {
  const { sandbox, fake, server } = await rendering({ LONGHAUL_RECEIPT_MS: "200" });
  const stalled = fake.inject("submit", { kind: "stall" });
  await server.ok("hailuo_generate_video", { prompt: "a canoe" });
  await expect.poll(() => stalled.hits).toBe(1);
  const before = pids(sandbox);
  await rm(sandbox.home, { recursive: true, maxRetries: 5 });
  await expectGone(before);
  await server.leave();
  expect(await sandbox.files(sandbox.home)).toEqual([]);
});

test("doctor and list show the runner and its log", async () => {
  const { sandbox } = await rendering();
  const [{ pid, log }] = sandbox.runners();
  for (const [app, command] of [
    [APP, "doctor"],
    ["mcp-jobs", "list"],
  ]) {
    const { stdout } = await sandbox.run(app, [command]);
    for (const fact of [`process ${pid}`, log]) expect(stdout).toContain(fact);
  }
  expect((await listed(sandbox)).background).toMatchObject([{ server: APP, pid, log }]);
  expect(await readFile(log, "utf8")).toContain(`"pid":${pid}`);
});

test("stop waits for a paid request, and the runner stays stopped until a server is asked about a job", async () => {
  const { sandbox, fake, server, id } = await rendering({ LONGHAUL_RECEIPT_MS: "200" });
  const held = fake.inject("submit", { kind: "hold" });
  await server.ok("hailuo_generate_video", { prompt: "a canoe" });
  await expect.poll(() => held.hits).toBe(1);
  const [pid] = pids(sandbox);

  const stopping = sandbox.run("mcp-jobs", ["stop"]);
  await expect.poll(() => sandbox.runners()).toMatchObject([{ leaving: true }]);
  expect(await isRunning(pid)).toBe(true);
  held.clear();
  expect(await stopping).toMatchObject({ code: 0, stdout: expect.stringContaining("2 unfinished jobs") });
  await expectGone([pid]);
  fake.tasks.finish();
  // The open server looks for a runner every two seconds.
  await sleep(2_500);
  expect((await listed(sandbox)).items.map(({ state }) => state)).toEqual(["running", "running"]);
  expect((await sandbox.run("mcp-jobs", ["stop"])).stdout).toContain("No background runner");
  expect(runnersEver(sandbox, APP)).toEqual([pid]);

  await server.ok("hailuo_get_task", { task_id: id });
  await expect.poll(() => saved(sandbox, ".mp4")).toHaveLength(2);
});

test("cancel ends the named jobs, and neither starts a runner nor buys what else is queued", async () => {
  const { sandbox, fake, server, id } = await rendering({
    LONGHAUL_MAX_IN_FLIGHT: "1",
    LONGHAUL_RECEIPT_MS: "200",
  });
  const [dropped, kept] = [
    await server.ok("hailuo_generate_videos", { prompts: ["a canoe", "an owl"] }),
    await server.ok("hailuo_generate_video", { prompt: "a fox" }),
  ].map(({ job }) => job);
  expect(kept.waiting).toMatchObject({ for: "turn" });
  await expect.poll(async () => (await listed(sandbox)).items.at(-1).state).toBe("running");
  await sandbox.crash();

  const patient = { LONGHAUL_RECEIPT_MS: undefined };
  expect(await sandbox.run("mcp-jobs", ["cancel", id, "lh_mistyped"], patient)).toMatchObject({ code: 1 });
  expect(fake.count("cancel")).toBe(0);
  expect(await sandbox.run("mcp-jobs", ["cancel", id, dropped.id], patient)).toMatchObject({ code: 0 });
  expect((await listed(sandbox)).items).toMatchObject([
    { id: kept.id, state: "queued" },
    { id: dropped.id, counts: { cancelled: 2 } },
    { id, state: "cancelled" },
  ]);
  expect([fake.charges.length, pids(sandbox)]).toEqual([1, []]);
});

test("a terminal without keys lists work without alarm, and records a cancel that goes out later", async () => {
  const { sandbox, fake, server, id } = await rendering();
  const terminal = async (...args) =>
    (await sandbox.run("mcp-jobs", args, { MINIMAX_API_KEY: undefined })).stdout;
  expect(await terminal("list")).not.toContain("MINIMAX_API_KEY");
  await terminal("stop");
  expect(await terminal("list")).toContain("No background runner is at work");

  expect(await terminal("cancel", id)).toContain("The cancel is recorded");
  expect(fake.count("cancel")).toBe(0);
  expect((await server.ok("hailuo_get_task", { task_id: id, wait_seconds: 45 })).job.state).toBe("cancelled");
});

test.each([
  ["it is switched off", { LONGHAUL_BACKGROUND: "off" }, undefined, "LONGHAUL_BACKGROUND is off"],
  [
    "its folder cannot be made",
    {},
    (sandbox) => sandbox.write("ledger/background", "a file"),
    "could not be started",
  ],
  [
    "it dies as it starts",
    {},
    async (sandbox) => {
      const script = await sandbox.write(
        "die.cjs",
        'if (process.argv[2] === "background-runner" && !process.execArgv.includes("-e")) process.exit(1);',
      );
      sandbox.env.NODE_OPTIONS = `--require ${JSON.stringify(script)}`;
    },
    "ended as it started",
  ],
])(
  "where %s, the server does the work, and both halves say that the host must stay open",
  async (_name, settings, prepare, why) => {
    const { sandbox, server, id, finishes } = await rendering(settings, prepare);
    const { text, data } = await server.call("hailuo_get_task", { task_id: id });
    for (const half of [text, data.notices.join()])
      for (const words of [MUST_STAY_OPEN, why]) expect(half).toContain(words);
    expect(pids(sandbox)).toEqual([]);

    await finishes();
    expect((await server.call("hailuo_get_task", { task_id: id, wait_seconds: 45 })).text).not.toContain(
      MUST_STAY_OPEN,
    );
  },
);

test("inside Electron, the runner is started with the Node on PATH", async () => {
  const { sandbox, reply } = await rendering({}, async (sandbox) => {
    const asElectron =
      'if (!process.argv.includes("background-runner")) { process.versions.electron = "40"; process.execPath = "/no/helper"; }';
    sandbox.env.NODE_OPTIONS = `--require ${JSON.stringify(await sandbox.write("electron.cjs", asElectron))}`;
  });
  expect(reply.text).not.toContain(MUST_STAY_OPEN);
  expect(pids(sandbox)).toHaveLength(1);
});

test("an HTTP server needs no runner", async () => {
  const sandbox = await builtSandbox();
  await sandbox.use(startMinimax({ renderMs: Infinity }));
  const server = await sandbox.start(APP, { transport: "http" });
  const { text, data } = await server.call("hailuo_generate_video", { prompt: "a kite" });
  expect([data.job.state, pids(sandbox)]).toEqual(["running", []]);
  expect(text).not.toContain(MUST_STAY_OPEN);
});
