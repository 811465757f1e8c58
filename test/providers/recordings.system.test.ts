import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { startGemini } from "@longhaul/fakes/gemini";
import { sampleImage } from "@longhaul/fakes/media";
import { startOpenAi } from "@longhaul/fakes/openai";
import { startReplicate } from "@longhaul/fakes/replicate";
import { referenceFile } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { ALWAYS } from "./support.ts";

const FOLDER = referenceFile("samples/recordings");
const SDXL = "stability-ai/sdxl";
const CORGI = { prompt: "a studio photo of a rainbow colored corgi", width: 512, height: 512, seed: 42_069 };
const PICTURE = sampleImage("a corgi");

/** A recording's replies, as faults that make the fake give them. Only their links differ, which lead to the fake. */
function repliesIn(file, fake) {
  const picture = fake.files.link("out-0.png", { type: "image/png", bytes: () => PICTURE });
  const text = readFileSync(join(FOLDER, file), "utf8")
    .replace(/https:\/\/[\w.]*replicate\.delivery[^"]*/g, picture)
    .replaceAll("https://api.replicate.com", fake.url);
  return JSON.parse(text).map(({ response }) => ({ kind: "reply", ...response }));
}

const sdxl = ({ body }) => ({ provider: "replicate", model: `${SDXL}:${body.version}`, input: CORGI });

async function finished(server, { job }) {
  return (await server.ok("check_jobs", { ids: [job.id], waitSeconds: 40 })).items[0];
}

function polledIds({ requests }) {
  return [
    ...new Set(requests.flatMap(({ route, path }) => (route === "poll" ? path.split("/").at(-1) : []))),
  ];
}

function badKey(start, args, variable) {
  async function replay([refusal], { fake, server }) {
    fake.inject("submit", refusal, ALWAYS);
    const { text } = await server.call("submit_job", { ...args, input: { prompt: "a kite" } });
    expect([text, fake.count("submit")]).toEqual([expect.stringContaining(`Check ${variable}`), 1]);
  }
  return { start, replay };
}

const onReplicate = (replay) => ({ start: startReplicate, replay });

const RECORDINGS = {
  "gemini-bad-key.json": badKey(startGemini, { model: "gemini-3.5-flash-lite" }, "GEMINI_API_KEY"),
  "openai-bad-key.json": badKey(startOpenAi, { model: "gpt-6-luna" }, "OPENAI_API_KEY"),
  "replicate-bad-token.json": badKey(
    startReplicate,
    { provider: "replicate", model: "demo/sketch" },
    "REPLICATE_API_TOKEN",
  ),

  "gemini-429.json": {
    start: startGemini,
    async replay([refusal], { fake, server }) {
      fake.inject("submit", refusal);
      const { job } = await server.ok("submit_job", {
        model: "gemini-3.5-flash-lite",
        input: { prompt: "a kite" },
        waitSeconds: 0,
      });
      const current = async () => (await server.ok("check_jobs", { ids: [job.id], waitSeconds: 0 })).items[0];
      await expect.poll(current).toMatchObject({ state: "queued", waiting: { for: "provider" } });
      expect(fake.charges).toEqual([]);
    },
  },

  "replicate-run.json": onReplicate(async ([created, version, ...polls], { fake, server }) => {
    fake.inject("models", { kind: "reply", status: 200, body: { latest_version: null } });
    fake.inject("models", version);
    fake.inject("submit", created);
    for (const poll of polls) fake.inject("poll", poll, poll === polls.at(-1) ? ALWAYS : {});
    const job = await finished(server, await server.ok("submit_job", sdxl(created)));

    expect([job.state, polledIds(fake)]).toEqual(["succeeded", [created.body.id]]);
    expect(await Promise.all(job.files.map((path) => readFile(path)))).toEqual([Buffer.from(PICTURE)]);
    expect([fake.count("models"), fake.count("poll")]).toEqual([2, polls.length + 1]);
  }),

  "replicate-cancel.json": onReplicate(async ([, model, , created, cancelled], { fake, server }) => {
    fake.inject("models", model);
    fake.inject("submit", created);
    fake.inject("cancel", cancelled);
    fake.decideFaults(({ route }) =>
      route === "poll" ? (fake.count("cancel") ? cancelled : created) : undefined,
    );
    const started = await server.ok("submit_job", { ...sdxl(created), waitSeconds: 0 });
    await expect.poll(() => fake.count("poll")).toBeGreaterThan(0);
    await server.ok("cancel_job", { id: started.job.id });

    expect([(await finished(server, started)).state, polledIds(fake)]).toEqual([
      "cancelled",
      [created.body.id],
    ]);
  }),

  "replicate-official-model.json": onReplicate(async ([created], { fake, server }) => {
    fake.inject("submit", created);
    fake.inject("poll", created, ALWAYS);
    const model = "meta/meta-llama-3-8b-instruct";
    const { job } = await server.ok("submit_job", {
      provider: "replicate",
      model,
      input: created.body.input,
      waitSeconds: 0,
    });
    await expect.poll(() => fake.count("poll")).toBeGreaterThan(0);

    const { items } = await server.ok("check_jobs", { ids: [job.id], waitSeconds: 0 });
    expect([items[0].state, polledIds(fake)]).toEqual(["running", [created.body.id]]);
  }),

  "replicate-model.json": onReplicate(async ([described, empty], { fake, server }) => {
    const describe = async (model) =>
      (await server.call("describe_model", { provider: "replicate", model })).text;
    fake.inject("models", described, { times: 2 });
    expect(await describe(SDXL)).toMatch(/scheduler.*K_EULER/);
    const input = { ...CORGI, scheduler: "fastest" };
    expect(await server.fails("submit_job", { provider: "replicate", model: SDXL, input })).toContain(
      "scheduler takes",
    );

    fake.inject("models", empty);
    expect(await describe("mattt/empty")).toMatch(/no schema/i);
  }),

  // Its other exchanges read, list and delete files, which Longhaul never does.
  "replicate-files.json": onReplicate(async ([uploaded], { sandbox, fake, server }) => {
    fake.inject("upload", uploaded);
    const input = { prompt: "a kite", image: await sandbox.write("kite.png", PICTURE) };
    const job = await finished(
      server,
      await server.ok("submit_job", { provider: "replicate", model: "demo/motion", input }),
    );

    expect([job.state, fake.tasks.all()[0].order.input.image]).toEqual(["succeeded", uploaded.body.urls.get]);
  }),
};

const files = FOLDER ? readdirSync(FOLDER).filter((name) => name.endsWith(".json")) : Object.keys(RECORDINGS);

test.for(files)("the real traffic in %s replays through the built server", async (file, { skip }) => {
  if (!FOLDER) skip("No recordings are beside the checkout");
  const { start, replay } = RECORDINGS[file] ?? expect.fail("This recording has no replay yet");
  const sandbox = await builtSandbox();
  const fake = await sandbox.use(start());
  await replay(repliesIn(file, fake), { sandbox, fake, server: await sandbox.start("mcp-jobs") });
});
