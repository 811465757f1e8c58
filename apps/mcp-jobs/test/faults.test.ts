import { sha256 } from "@longhaul/fakes";
import { startFal } from "@longhaul/fakes/fal";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { describe, expect, test } from "vitest";
import { APP, hashesOf, type Started, statusOf, VIDEO, withFake } from "./harness.ts";

const input = { prompt: "A kite" };
const renderMs = Infinity;

const PROVIDERS = [
  {
    name: "Sats4AI",
    start: () => startSats4Ai({ renderMs, autoPay: true }),
    tool: "generate_video",
    args: VIDEO,
  },
  {
    name: "fal",
    start: () => startFal({ renderMs }),
    tool: "submit_job",
    args: { model: "workflows/demo/poster", input },
  },
  {
    name: "Replicate",
    start: () => startReplicate({ renderMs }),
    tool: "submit_job",
    args: { model: "demo/sketch", input },
  },
];

describe.each(PROVIDERS)("$name", ({ start, tool, args }) => {
  async function runningJob() {
    const setting = await withFake<Awaited<ReturnType<typeof start>>>(start());
    const { job } = await setting.server.ok<Started>(tool, args);
    await expect.poll(() => statusOf(setting.server, job.id)).toMatchObject({ state: "running" });
    return { ...setting, id: job.id };
  }

  test("outlasts a 503, an unfamiliar status, a wait that ran out and one that was cancelled", async () => {
    const { fake, server, id } = await runningJob();
    const outage = fake.inject("poll", { kind: "reply", status: 503 }, { times: 4 });
    await expect.poll(() => outage.hits).toBe(4);
    fake.tasks.reportStatus(undefined, "warming_up");
    const polls = fake.count("poll");
    await expect.poll(() => fake.count("poll")).toBeGreaterThan(polls + 1);
    expect(await statusOf(server, id, 0.2)).toMatchObject({ id, state: "running" });
    await expect(
      server.call("check_jobs", { ids: [id], waitSeconds: 45 }, { timeout: 200 }),
    ).rejects.toThrow();

    fake.tasks.finish();
    expect(await statusOf(server, id, 45)).toMatchObject({ id, state: "succeeded" });
    expect(fake.charges).toHaveLength(1);
  });

  test("retries only the download, and says meanwhile that the result is not yet saved", async () => {
    const { fake, server, id } = await runningJob();
    const resets = fake.inject("download", { kind: "reset" }, { times: Infinity });
    fake.tasks.finish();
    await expect.poll(() => resets.hits).toBeGreaterThan(0);
    expect(await statusOf(server, id)).toMatchObject({
      state: "collecting",
      files: [],
      note: expect.stringContaining("not yet saved"),
    });

    resets.clear();
    expect(hashesOf((await statusOf(server, id, 45)).files)).toEqual(fake.charges[0]?.results.map(sha256));
    expect(fake.count("submit")).toBe(1);
  });

  test("leaves when stdin closes, and saves the result unasked at the next start, from a fresh link", async () => {
    const { sandbox, fake, server } = await runningJob();
    expect(await server.leave()).toBe(0);
    await sandbox.endRunners();
    fake.tasks.finish();
    fake.inject("download", { kind: "reply", status: 404 });

    await sandbox.start(APP);
    await expect
      .poll(async () => (await sandbox.files()).filter((path) => !path.endsWith(".part")))
      .toHaveLength(1);
    expect(fake.charges).toHaveLength(1);
  });

  test("calls a result that is really gone expired, and does not buy it again", async () => {
    const { fake, server, id } = await runningJob();
    fake.inject("download", { kind: "reply", status: 404 }, { times: Infinity });
    fake.tasks.finish();
    expect(await statusOf(server, id, 45)).toMatchObject({ state: "expired" });
    expect(await server.ok(tool, args)).toMatchObject({ repeated: true });
    expect(fake.charges).toHaveLength(1);
  });
});
