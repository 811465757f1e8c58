import { startGemini } from "@longhaul/fakes/gemini";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { KILLABLE } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import {
  APP,
  drain,
  ended,
  hashOf,
  manifestOf,
  numbered,
  onGemini,
  onNexos,
  onOpenAi,
  pictures,
  run,
  status,
} from "./setup.ts";

test("SIGKILL halfway through 20: none is bought twice or lost, and those in flight are unknown", async () => {
  const { sandbox, fake, server } = await onOpenAi({}, { LONGHAUL_MAX_IN_FLIGHT: "4" }, KILLABLE);
  const inFlight = fake.inject("submit", { kind: "stall" }, { skip: 10, times: 4 });
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(20) });
  await expect
    .poll(async () => [inFlight.hits, (await status(server, session_id)).completed_count])
    .toEqual([4, 10]);
  const saved = await pictures(sandbox);
  const hashes = await Promise.all(saved.map(hashOf));
  await sandbox.crash();

  const restarted = await sandbox.start(APP);
  const result = await ended(restarted, session_id);
  expect(result).toMatchObject({ status: "partial", completed_count: 16, unknown_count: 4, failed_count: 0 });
  expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(numbered(20).sort());
  expect(await Promise.all(saved.map(hashOf))).toEqual(hashes);
  expect(await sandbox.files()).toHaveLength(16 + 3);
  const unknown = (await manifestOf(result)).filter(({ state }) => state === "unknown");
  expect(unknown.map(({ prompt }) => prompt).sort()).toEqual(
    fake.charges
      .slice(10, 14)
      .map(({ prompt }) => prompt)
      .sort(),
  );
  expect(await drain(restarted, session_id)).toHaveLength(15);
});

test("a reply that is lost is unknown, and is bought again only with include_unknown", async () => {
  const { fake, server } = await onOpenAi();
  fake.inject("submit", { kind: "drop" });
  const { session_id, errors } = await run(server, { prompts: numbered(3) });
  expect(errors).toEqual([expect.stringMatching(/^Image 1 is unknown, and may have been billed/)]);

  const skipped = await server.ok("retry_image_batch", { session_id });
  expect(skipped).toMatchObject({
    retried_count: 0,
    notices: ["Nothing was sent again.", expect.stringContaining("include_unknown")],
  });
  expect(fake.count("submit")).toBe(3);
  await server.ok("retry_image_batch", { session_id, include_unknown: true });
  expect(await ended(server, session_id)).toMatchObject({ status: "succeeded", unknown_count: 0 });
  expect(fake.count("submit")).toBe(4);
});

test("with no background runner, closing stdin lets the images in flight be saved, and the next start finishes the rest", async () => {
  const { sandbox, fake, server } = await onOpenAi(
    { renderMs: 300 },
    { LONGHAUL_MAX_IN_FLIGHT: "2", LONGHAUL_BACKGROUND: "off" },
    { built: true },
  );
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(7) });
  expect(await server.leave()).toBe(0);
  expect(await ended(await sandbox.start(APP), session_id)).toMatchObject({
    status: "succeeded",
    completed_count: 7,
  });
  expect(fake.charges).toHaveLength(7);
});

test.each([
  ["a bad Gemini key", () => onGemini(), { GEMINI_API_KEY: "wrong-key" }, {}, /GEMINI_API_KEY/],
  ["a bad OpenAI key", () => onOpenAi(), { OPENAI_API_KEY: "wrong-key" }, {}, /OPENAI_API_KEY/],
  ["no billing at Gemini", () => onGemini({ noBilling: true }), {}, {}, /billing/],
  ["no balance at OpenAI", () => onOpenAi({ credits: 0 }), {}, {}, /Top up/],
  ["no balance at Nexos", () => onNexos({ credits: 0 }), {}, {}, /Top up/],
  ["a dead model at Gemini", () => onGemini(), {}, { model: "gemini-0-image" }, /another model/],
  ["a dead model at Nexos", () => onNexos(), {}, { model: "imagen-4" }, /another model/],
])("%s costs one request of 50, and is an error", async (_cause, start, env, args, remedy) => {
  const { sandbox, fake } = await start();
  const server = await sandbox.start(APP, { env: { ...env, LONGHAUL_HOME: `${sandbox.home}-own` } });
  const text = await server.fails("start_image_batch", { prompts: numbered(50), ...args });
  expect(text).toMatch(remedy);
  expect(text).toContain("Nothing was billed");
  expect(fake.count("submit")).toBe(1);
});

test("a balance that runs out stops the batch, and a retry after a top-up finishes it", async () => {
  const { fake, server } = await onOpenAi({ credits: 3 }, { LONGHAUL_MAX_IN_FLIGHT: "1" });
  const { session_id, ...stopped } = await run(server, { prompts: numbered(10) });
  expect(stopped).toMatchObject({ status: "partial", completed_count: 3, failed_count: 7 });
  expect(fake.count("submit")).toBe(4);

  fake.options.credits = undefined;
  expect(await server.ok("retry_image_batch", { session_id })).toMatchObject({ retried_count: 7 });
  const result = await ended(server, session_id);
  expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(numbered(10).sort());
  expect((await manifestOf(result)).map(({ file }) => file)).toEqual(
    numbered(10).map((_, index) => `${String(index + 1).padStart(2, "0")}-kite-${index + 1}.png`),
  );
});

test("a rate limit is waited out, and nothing is sent twice", async () => {
  const { fake, server } = await onOpenAi();
  fake.inject("submit", { kind: "throttle" }, { skip: 1, times: 2 });
  expect(await run(server, { prompts: numbered(4) })).toMatchObject({ status: "succeeded" });
  expect(fake.charges).toHaveLength(4);
});

test.each([false, true])(
  "a block and a text-only reply fail with reasons, and leave no file (economy: %s)",
  async (economy) => {
    const outcomes = { "kite 1": "blocked", "kite 3": "text-only" };
    const { sandbox, fake, server } = await onGemini({ override: ({ prompt }) => outcomes[prompt] });
    expect(await run(server, { prompts: numbered(4), economy })).toMatchObject({
      status: "partial",
      completed_count: 2,
      errors: [
        expect.stringMatching(/^Image 1 failed: .*blocked the prompt/),
        expect.stringMatching(/^Image 3 failed: .*with text/),
      ],
      items: [{ state: "failed" }, { state: "succeeded" }, { state: "failed" }, { state: "succeeded" }],
    });
    expect(await sandbox.files()).toHaveLength(2 + 3);
    expect(fake.count("submit")).toBe(economy ? 1 : 4);
  },
);

test("moderation fails one image, not the batch", async () => {
  const { server } = await onOpenAi({ blocks: (prompt) => prompt === "kite 1" });
  const { number, session_id } = await server.ok("start_image_batch", { prompts: numbered(2) });
  expect(number).toBe(2);
  expect((await ended(server, session_id)).errors).toEqual([expect.stringContaining("moderation_blocked")]);
});

test("a retry that fails again is not bought a third time without a higher take", async () => {
  const { fake, server } = await onGemini({
    override: ({ prompt }) => (prompt === "kite 2" ? "unsafe" : undefined),
  });
  const { session_id } = await run(server, { prompts: numbered(2) });
  await server.ok("retry_image_batch", { session_id });
  await ended(server, session_id);
  expect(await server.ok("retry_image_batch", { session_id })).toMatchObject({
    repeated: true,
    retried_count: 0,
    next_take: 2,
  });
  expect(fake.charges).toHaveLength(3);
});

test("cancelling buys no unsent image, keeps those in flight, and a retry buys the rest", async () => {
  const { fake, server } = await onOpenAi({}, { LONGHAUL_MAX_IN_FLIGHT: "2" });
  const inFlight = fake.inject("submit", { kind: "hold" }, { skip: 1, times: 2 });
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(10) });
  await expect.poll(() => inFlight.hits).toBe(2);
  expect(await server.ok("cancel_image_batch", { session_id })).toMatchObject({
    cancelled_count: 7,
    pending_count: 2,
  });

  inFlight.clear();
  expect(await ended(server, session_id)).toMatchObject({
    status: "partial",
    completed_count: 3,
    next: expect.stringContaining("only if the user asks"),
  });
  expect(fake.count("submit")).toBe(3);
  expect(await server.ok("retry_image_batch", { session_id, wait_seconds: 45 })).toMatchObject({
    retried_count: 7,
    status: "succeeded",
  });
  expect(fake.count("submit")).toBe(10);
});

test("Imagen 4 is refused on Gemini with its date and successor, and goes to Nexos where that has a key", async () => {
  const { sandbox, fake, server } = await onNexos({ models: ["imagen-4"] });
  const gemini = await sandbox.use(startGemini());
  await sandbox.use(startOpenAiImages());
  await server.leave();
  const all = await sandbox.start(APP);
  for (const model of [
    "imagen-4",
    "imagen-4-ultra",
    "imagen-4.0-fast-generate-001",
    "imagen-4.0-generate-preview",
  ]) {
    const text = await all.fails("start_image_batch", { prompts: numbered(50), model, provider: "gemini" });
    expect(text).toMatch(/2026-08-17.*gemini-nano-banana-2\.1/);
  }
  expect(
    await all.fails("generate_image", { prompt: "a kite", model: "dall-e-3", provider: "openai" }),
  ).toMatch(/2026-05-12.*gpt-image-2\.6/);
  expect(gemini.count()).toBe(0);

  const { notices } = await all.ok("generate_image", { prompt: "a kite", model: "imagen-4" });
  expect(notices).toContainEqual(expect.stringContaining("retired on 2026-08-17"));
  expect(fake.charges).toMatchObject([{ model: "imagen-4" }]);
});
