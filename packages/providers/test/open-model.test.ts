import { type Call, explain, LonghaulError, Models, type Service } from "@longhaul/contracts";
import { describe, expect, test } from "vitest";
import { type ConnectedAccounts, type InputFiles, openModel } from "../src/models/index.ts";

const prompt = "A kite";
const HUB_MODEL = {
  latest_version: {
    openapi_schema: {
      components: {
        schemas: {
          Input: { properties: { prompt: { type: "string" }, image: { type: "string", format: "uri" } } },
        },
      },
    },
  },
  models: [],
};

/** Accounts with keys for these providers. Their client records each request and sends none. */
function accountsWith(...names: string[]): ConnectedAccounts & { asked: string[] } {
  const [models, asked] = [new Models(), [] as string[]];
  const http = {
    withSignal: () => http,
    async request({ url }: { url: string }) {
      asked.push(url);
      return { ok: true, status: 200, json: HUB_MODEL };
    },
  };
  const isConfigured = ({ name }: Service) => names.includes(name);
  const connect = (service: Service) => {
    if (!isConfigured(service)) throw new LonghaulError(`${service.key?.variable} is not set`);
    const urls = service.otherUrls ?? {};
    return { service, baseUrl: service.url.default, urls, http, models } as unknown as Call;
  };
  return { models, asked, isConfigured, connect };
}

function filesFor(isRemote = false): InputFiles {
  return {
    isRemote,
    async snapshot(name) {
      if (name === "missing.png") throw new LonghaulError(`${name} does not exist`);
      return { name, sha256: "0", bytes: 1, mimeType: "image/png" };
    },
  };
}

async function draftOf(provider: string, model: string, input: Record<string, unknown>, isRemote = false) {
  const opened = await openModel({ provider, model }, accountsWith(provider));
  return (await opened.draft(input, filesFor(isRemote))).draft;
}

describe("with no provider named", () => {
  test.each([
    ["gemini-3-pro-image", "gemini openai fal", "gemini-images"],
    ["gemini-9-flash-image", "gemini", "gemini-images"],
    ["gemini-9-flash", "gemini", "gemini-text"],
    ["gemini-3.8-flash", "gemini nexos", "gemini-text"],
    ["gpt-9", "openai compatible", "openai-chat"],
    ["claude-9", "anthropic compatible", "anthropic"],
    ["gpt-oss:20b", "openai compatible", "compatible"],
    ["gpt-image-9", "gemini openai nexos", "openai-images"],
    ["imagen-4", "gemini nexos", "nexos-images"],
    ["MiniMax-H3", "gateway minimax acedata", "minimax-v2"],
    ["MiniMax-H3", "gateway acedata", "acedata-minimax"],
    ["MiniMax-Hailuo-9", "minimax", "minimax-v1"],
    ["sora-2", "minimax acedata", "acedata-sora"],
    ["google/veo-3.1", "openrouter", "openrouter"],
    ["google/veo-3.1", "openrouter replicate", "replicate"],
    ["owner/name", "fal replicate gateway", "fal"],
    ["a".repeat(64), "replicate gateway", "replicate"],
  ])("%s, with keys for %s, goes to %s", async (model, keys, adapter) => {
    const opened = await openModel({ model }, accountsWith(...keys.split(" ")));
    expect((await opened.draft({ prompt }, filesFor())).provider.name).toContain(adapter);
  });

  test("an unknown name goes to the only gateway, with a notice", async () => {
    const opened = await openModel({ model: "wan-2.2" }, accountsWith("gateway", "minimax", "fal"));
    expect((await opened.draft({ prompt }, filesFor())).notices).toEqual([
      "No catalog lists wan-2.2, so it is taken to be one of the video models on Videos Gateway.",
    ]);
  });

  test.each([
    ["MiniMax-H3", "openrouter gateway", "Set MINIMAX_API_KEY or ACEDATACLOUD_API_TOKEN"],
    ["gpt-image-2.6-flare", "gemini", "Set OPENAI_API_KEY"],
    ["owner/name", "gemini", "Set FAL_KEY or REPLICATE_API_TOKEN"],
    ["fal-ai/flux/dev", "openrouter", "Set FAL_KEY in"],
    ["gpt-image-2.6-flare", "nexos gateway", 'restart it. If it is a model on Nexos, pass provider "nexos".'],
    ["dall-e-3", "", "Use gpt-image-2.6-flare instead"],
    ["wan-2.2", "gateway nexos", "one of nexos, gateway"],
    ["wan-2.2", "minimax", "Give its provider"],
    [" ", "fal", "left blank"],
  ])("%s, with keys for %j, is refused: %s", async (model, keys, remedy) => {
    expect(await openModel({ model }, accountsWith(...keys.split(" "))).catch(explain)).toContain(remedy);
  });
});

test("a named provider must exist and have a key", async () => {
  const open = (provider: string) => openModel({ provider, model: "x" }, accountsWith()).catch(explain);
  expect(await open("sats4ai")).toMatch(/no model provider "sats4ai". Use one of .*minimax.*fal/);
  expect(await open("minimax")).toContain("MINIMAX_API_KEY");
});

test.each([
  ["gemini", "text", 1],
  ["minimax", "video", 1],
  ["nexos", "image", 0],
])(
  "an unknown name on %s is a %s model, with a notice where it has other kinds",
  async (provider, kind, notices) => {
    const opened = await openModel({ provider, model: "mystery" }, accountsWith(provider));
    expect(opened.kind).toBe(kind);
    expect((await opened.draft({ prompt }, filesFor())).notices).toHaveLength(notices);
  },
);

test("the schema gives every input's type, and marks the files", async () => {
  const { schema, kind } = await openModel({ model: "MiniMax-H3" }, accountsWith("minimax"));
  expect(kind).toBe("video");
  expect(schema).toMatchObject({
    required: ["prompt"],
    properties: {
      prompt: { type: "string" },
      first_frame: { type: "string", format: "uri" },
      reference_images: { type: "array", items: { type: "string", format: "uri" } },
      duration: { type: "integer" },
      audio: { type: "boolean" },
    },
  });
});

test.each([
  [
    { promt: prompt },
    /prompt is required; promt is not one of its inputs. Its inputs are prompt, first_frame/,
  ],
  [{ prompt: " " }, /prompt: it is blank/],
  [{ prompt, duration: "long" }, /duration: .*expected number/],
  [{ prompt, last_frame: "missing.png" }, /^last_frame: missing.png does not exist/],
])("refuses %j by the input's name", async (input, message) => {
  expect(await draftOf("minimax", "MiniMax-H3", input).catch(explain)).toMatch(message);
});

test("reads an input as it reads a tool's arguments: blank options are left out, and strings decoded", async () => {
  const careless = { prompt, duration: "6", first_frame: "", reference_images: [""], resolution: " " };
  expect(await draftOf("minimax", "MiniMax-H3", careless)).toEqual(
    await draftOf("minimax", "MiniMax-H3", { prompt, duration: 6 }),
  );
});

test("a file URL reaches the caller's files for every kind, alone or in a list", async () => {
  const name = "file:///step/1";
  expect(
    await draftOf("gemini", "gemini-3-pro-image", { prompt, reference_images: name, size: null }),
  ).toMatchObject({ references: [{ name }] });
  expect(
    await draftOf("minimax", "MiniMax-H3", { prompt, first_frame: name, reference_images: [name] }),
  ).toMatchObject({ firstFrame: { name }, references: { image: [{ name }] } });
  expect(await draftOf("gemini", "tuned", { prompt, attach: name })).toMatchObject({ attach: [{ name }] });
  expect(await draftOf("replicate", "a/b", { prompt, image: name })).toMatchObject({
    files: [{ file: { name } }],
  });
});

test("a remote caller's link is passed on only to a provider that fetches it from the public web", async () => {
  const input = { prompt, first_frame: "https://example.com/a.png" };
  expect(await draftOf("minimax", "MiniMax-H3", input, true)).toMatchObject({
    firstFrame: input.first_frame,
  });
  expect(await draftOf("gateway", "wan", input)).toMatchObject({ firstFrame: input.first_frame });
  expect(await draftOf("gateway", "wan", input, true)).toMatchObject({
    firstFrame: { name: input.first_frame },
  });
  await expect(
    draftOf("minimax", "MiniMax-H3", { prompt, first_frame: "mm_file://1" }, true),
  ).rejects.toThrow("may be anyone's");
});

test("a hub's schema is fetched once, however many runs are drafted", async () => {
  const accounts = accountsWith("replicate");
  const opened = await openModel({ model: "a/b" }, accounts);
  for (let row = 0; row < 2_000; row += 1) await opened.draft({ prompt: `Row ${row}` }, filesFor());
  await expect(opened.draft({ prompt: 1 }, filesFor())).rejects.toThrow("prompt takes string");
  expect(accounts.asked).toEqual(["/models/a/b"]);
});
