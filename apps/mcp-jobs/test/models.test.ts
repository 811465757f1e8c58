import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { sampleImage, sha256 } from "@longhaul/fakes";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { APP, HUBS, hashesOf, type Started, statusOf, withHub } from "./harness.ts";

const prompt = "A kite";

describe.each(HUBS)("$provider", (hub) => {
  const { provider } = hub;

  test("finds a model, describes it, runs it and saves every file", async () => {
    const { sandbox, fake, server } = await withHub(hub, 0, { LOG_LEVEL: "debug" });
    expect(await server.ok("find_models", { query: "four images" })).toMatchObject({
      models: [{ provider, id: hub.images }],
    });
    const { text } = await server.call("describe_model", { model: hub.images });
    expect(text).toContain("prompt (string, required)");
    expect(text).toContain(`${hub.count} (integer 1..4, default 1)`);
    expect(text).toMatch(/"square" \| "portrait"|"1:1" \| "16:9"/);
    expect(await server.fails("describe_model", { model: "demo/nothing" })).toContain("lists no model");

    const input = JSON.stringify({ prompt, [hub.count]: 3 });
    const { job } = await server.ok<Started>("submit_job", {
      provider,
      model: hub.images,
      input,
      waitSeconds: "45",
      fileName: "CON: take 1?",
      outputDir: "~/pics",
    });
    expect(hashesOf(job.files.slice(0, 3))).toEqual(fake.charges[0]?.results.map(sha256));
    expect(job.files[0]).toBe(`${sandbox.root}/pics/CON_ take 1_-1.png`);
    expect(
      await server.ok("submit_job", { model: hub.images, input: { [hub.count]: 3, prompt } }),
    ).toMatchObject({ repeated: true });
    expect(fake.charges).toHaveLength(1);

    const key = fake.env.FAL_KEY ?? fake.env.REPLICATE_API_TOKEN ?? "";
    expect(server.output.stdout + server.output.stderr).not.toContain(key);
    expect(
      fake.requests.filter(({ route, headers }) => route === "download" && headers.authorization),
    ).toEqual([]);
    expect(await sandbox.run(APP, ["doctor"])).toMatchObject({
      stdout: expect.stringMatching(new RegExp(`ok +${provider}`, "i")),
    });
  });

  test("saves what is not a file, as text or JSON", async () => {
    const { server } = await withHub(hub);
    const written = await server.ok<Started>("submit_job", {
      model: "demo/scribe",
      input: { prompt: "https://example.com/a" },
      waitSeconds: 45,
    });
    expect(written.job.files.map((path) => readFileSync(path, "utf8"))).toEqual([
      expect.stringContaining("A reply to: https://example.com/a"),
    ]);

    const poster = await server.ok<Started>("submit_job", {
      model: hub.undocumented,
      input: { prompt },
      waitSeconds: 45,
    });
    expect(poster).toMatchObject({
      job: { files: [expect.stringMatching(/\.png$/)] },
      notices: expect.arrayContaining([expect.stringContaining("not checked")]),
    });
  });

  test("refuses input that the schema rules out, before purchase", async () => {
    const { fake, server } = await withHub(hub);
    const refusal = await server.fails("submit_job", {
      model: hub.images,
      input: { promt: prompt, [hub.count]: 9 },
    });
    for (const problem of [
      "prompt is required",
      "promt is not one of its inputs",
      `${hub.count} takes integer 1..4`,
      "Nothing was billed",
    ])
      expect(refusal).toContain(problem);
    for (const model of ["../../predictions", "demo/sketch?x=1", "https://example.com/a/b"])
      expect(await server.fails("submit_job", { model, input: { prompt } })).toContain("is not the id of");
    expect(fake.count("submit")).toBe(0);

    expect(await server.fails("submit_job", { model: "demo/retired", input: { prompt } })).toContain("404");
    expect(
      await server.ok("submit_job", { model: hub.images, input: { prompt, unlisted: 1 }, skipCheck: true }),
    ).toHaveProperty("job");
  });

  test("runs a model whose schema does not come", async () => {
    const { fake, server } = await withHub(hub);
    fake.inject("models", { kind: "stall" });
    expect(
      await server.ok("submit_job", { model: hub.images, input: { prompt }, waitSeconds: 45 }),
    ).toMatchObject({
      job: { state: "succeeded" },
      notices: expect.arrayContaining([expect.stringContaining("did not come in time")]),
    });
  });

  test("uploads a local file, fails on a missing one, and never reads a path in a prompt", async () => {
    const { sandbox, fake, server } = await withHub(hub);
    const frame = sampleImage("A frame");
    const secret = await sandbox.write("secret.txt", "private");
    const args = {
      model: hub.video,
      input: { prompt: secret, [hub.frame]: "my frame.jpg" },
      waitSeconds: 45,
    };
    expect(await server.fails("submit_job", args)).toMatch(
      /my frame\.jpg does not exist.*Nothing was billed/,
    );
    expect(fake.count("submit")).toBe(0);

    await sandbox.write("output/my frame.jpg", frame);
    const { job } = await server.ok<Started>("submit_job", args);
    expect(job.files.map((path) => basename(path))).toEqual([expect.stringMatching(/\.mp4$/)]);
    expect(fake.uploads).toMatchObject([{ filename: "my frame.jpg", type: "image/png" }]);
    expect(Buffer.from(fake.uploads[0]?.bytes ?? []).equals(frame)).toBe(true);
    expect(fake.tasks.all()[0]?.order.input).toMatchObject({
      prompt: secret,
      [hub.frame]: fake.uploads[0]?.url,
    });
  });

  test("reports a failure with its cause, and confirms a cancel", async () => {
    const { fake, server } = await withHub(hub, Infinity);
    const submit = async (take: number) =>
      (await server.ok<Started>("submit_job", { model: hub.images, input: { prompt }, take })).job;
    const [failing, unwanted] = [await submit(1), await submit(2)];
    fake.tasks.fail(failing.provider_id, "Out of memory");
    await server.ok("cancel_job", { id: unwanted.id });

    expect(await statusOf(server, failing.id, 45)).toMatchObject({
      state: "failed",
      error: expect.stringContaining("Out of memory"),
    });
    expect(await statusOf(server, unwanted.id, 45)).toMatchObject({ state: "cancelled" });
    expect(fake.count("submit")).toBe(2);
  });

  test("adopts work made elsewhere when it is waited on", async () => {
    const { fake, server } = await withHub(hub);
    const { id, results } = fake.tasks.seed();
    const { files } = await statusOf(server, provider === "fal" ? `${hub.images}/requests/${id}` : id, 45);
    expect(hashesOf(files.slice(0, 1))).toEqual(results.map(sha256));
  });
});

test("names the other provider for a model that the default one lacks", async () => {
  const sandbox = await testSandbox();
  const [fal, replicate] = HUBS;
  await sandbox.use(fal.start());
  await sandbox.use(replicate.start());
  const server = await sandbox.start(APP);
  const [model, advice] = [replicate.video, 'pass provider "replicate"'];
  expect(await server.fails("describe_model", { model })).toContain(advice);
  expect(await server.fails("describe_model", { model, provider: "fal" })).not.toContain(advice);
  const args = { model, input: { prompt }, waitSeconds: 45 };
  expect((await server.call("submit_job", { ...args, dryRun: true })).text).toContain(advice);
  expect((await server.call("submit_job", args)).text).toContain(advice);
  expect(await server.fails("submit_job", { ...args, model: "demo/poster" })).toContain(advice);
});
