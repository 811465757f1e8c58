import { readFile } from "node:fs/promises";
import { startGemini } from "@longhaul/fakes/gemini";
import { redactor } from "@longhaul/job-engine";
import { describe, expect, test } from "vitest";
import { ADAPTERS } from "./adapters.ts";
import { ALWAYS, reply, withFake } from "./support.ts";

const KEY_VARIABLE = /_(KEY|TOKEN)$/;
const keyOf = ({ env }) => Object.entries(env).find(([name]) => KEY_VARIABLE.test(name))[1];

/** The key whole, and then again and again, so that every cut falls inside it. */
const quoting = (key) => `Bad key ${key}. ${key.repeat(200)}`;

async function expectNoTrace({ sandbox, fake }, { said }) {
  const start = keyOf(fake).slice(0, 6);
  expect(said).toContain("Bad key [key]");
  expect(said).not.toContain(start);
  for (const path of await sandbox.files(sandbox.root))
    expect((await readFile(path, "latin1").catch(() => "")).includes(start), path).toBe(false);
}

describe("a key reaches no reply, file or ledger", () => {
  const apiKey = "AIzaQ7-not-a-real-key";
  const GEMINI = Object.keys(ADAPTERS).filter((name) => name.startsWith("gemini"));

  test.each([...GEMINI.map((name) => [name, false]), ["gemini-batch-v1beta", true]])(
    "from a row's error at %s (inline results: %s)",
    async (name, inlineResults) => {
      const override = () => ({ error: { code: 3, message: quoting(apiKey) } });
      const shop = await withFake(startGemini({ apiKey, override, inlineResults }));
      await expectNoTrace(shop, await shop.run(ADAPTERS[name].call));
    },
  );

  test.each(["minimax-v2", "acedata-sora", "videos-gateway", "fal-queue", "replicate-v1"])(
    "from a failed task at %s",
    async (name) => {
      const shop = await withFake(ADAPTERS[name].start({ renderMs: Infinity }));
      const id = await shop.order(ADAPTERS[name].call);
      shop.fake.tasks.fail(undefined, quoting(keyOf(shop.fake)));
      await expectNoTrace(shop, await shop.ended(id));
    },
  );

  test.each([
    [200, (text) => text],
    [400, (message) => ({ error: { message } })],
  ])("from a download that answers %d", async (status, bodyOf) => {
    const { start, call } = ADAPTERS["videos-gateway"];
    const shop = await withFake(start());
    shop.fake.inject("download", reply(status, bodyOf(quoting(keyOf(shop.fake)))), ALWAYS);
    await expectNoTrace(shop, await shop.run(call));
  });
});

test.each(["", "x"])("a provider's words are cut on a character, at an offset of %j", async (offset) => {
  const override = () => ({ error: { code: 3, message: offset + "🪁".repeat(400) } });
  const { run } = await withFake(startGemini({ override }));
  for (const name of ["gemini-text-v1beta", "gemini-text-batch-v1beta", "gemini-image-batches-v1beta"]) {
    const { said } = await run(ADAPTERS[name].call);
    expect(said).toContain("🪁…");
    expect(said).not.toMatch(/\p{Surrogate}|\ufffd|\\ud83e/u);
  }
});

test("a word that a keyless server's manual gives as its key is not blanked", () => {
  const service = { key: { variable: "KEY" } };
  expect(redactor([service], { KEY: "ollama" })("Run ollama serve")).toBe("Run ollama serve");
  expect(redactor([service], { KEY: "llamas" })("Run llamas")).toBe("Run [key]");
});
