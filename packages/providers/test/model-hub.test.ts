import type { Call, Output, UserFiles } from "@longhaul/contracts";
import { DownloadError } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { hub as fal } from "../src/fal/index.ts";
import { draftRun, type ModelHub } from "../src/model-hub/index.ts";
import { saveOutput } from "../src/model-hub/outputs.ts";
import { checkInput, dereference, summarise } from "../src/model-hub/schema.ts";

const files = { snapshot: async (name: string) => ({ name, sha256: "", bytes: 1 }) } as UserFiles;

/** A connection that only notes what it is asked to send. */
function recordingCall(urls: Record<string, string> = {}) {
  const sent: { url: string; json?: unknown }[] = [];
  const http = {
    withSignal: () => http,
    request: async (request: { url: string }) => ({ ok: sent.push(request) > 0, json: { request_id: "r1" } }),
  };
  const inputs = { dataUrl: async () => "data:image/png;base64,AAAA" };
  return { sent, call: { http, inputs, urls, baseUrl: "http://127.0.0.1:1" } as unknown as Call };
}

test.each([
  [{ image_url: "~/a.png", imageUrls: ["https://example.com/a.png", "b.JPG"] }, ["b.JPG", "~/a.png"]],
  [{ loras: [{ path: "C:\\loras\\a.safetensors" }, { path: "owner/repo" }] }, ["C:\\loras\\a.safetensors"]],
  [{ subject: "./declared", other: "file:///tmp/a" }, ["file:///tmp/a", "./declared"]],
  [{ prompt: "/etc/hosts", image_prompt: "a.png", system_prompt: "file:///etc/hosts" }, []],
  [{ messages: [{ content: "/etc/hosts" }], file_name: "out.png", output: "/etc/hosts" }, []],
  [{ video: "auto", voice: "en-US-v1.5", image_size: "1.5", reference: "see the brief." }, []],
])("takes as files only what is plainly meant as one: %j", async (input, expected) => {
  const schema = { properties: { subject: { type: "string", format: "uri" } }, additionalProperties: true };
  const hub: ModelHub = { ...fal, describe: async (id) => ({ id, schema }) };
  const { run } = await draftRun(hub, { model: "a/b", input }, files, recordingCall().call);
  expect(run.files.map(({ file }) => file.name)).toEqual(expected);
});

test("with only fal's queue moved, a file goes inline and no other host is asked", async () => {
  const { provider } = fal;
  const { sent, call } = recordingCall(provider.service.otherUrls);
  const { run, notices } = await draftRun(
    fal,
    { model: "a/b/c", input: { image_url: "a.png" } },
    files,
    call,
  );
  const purchase = { id: "job", request: run, prepared: undefined };
  await provider.prepare?.(purchase, { ...call, checkpoint: async () => undefined });

  expect(await provider.submit(purchase, call)).toMatchObject({ handle: { path: "/a/b/requests/r1" } });
  expect(sent).toMatchObject([{ url: "/a/b/c", json: { image_url: "data:image/png;base64,AAAA" } }]);
  expect(notices).toEqual([expect.stringContaining("FAL_API_URL")]);
});

test("reads a schema that refers to itself, allows null, or has a pattern that only Python knows", async () => {
  const $ref = "#/Input";
  const properties = {
    left: { $ref },
    right: { $ref },
    seed: { type: "integer", nullable: true },
    tag: { pattern: "(?P<a>x)(?P=a)" },
  };
  const schema = dereference({ $ref }, { Input: { properties } }) ?? {};

  expect(summarise(schema).map(({ name }) => name)).toEqual(Object.keys(properties));
  await expect(checkInput("m", { seed: null, tag: "y", left: { seed: 1 } }, schema)).resolves.toBeUndefined();
  await expect(checkInput("m", { left: { seed: "one" } }, schema)).rejects.toThrow("left takes");
});

const LINK = "https://files.example/a.png";

test.each([
  [
    [LINK, LINK, "data:image/png;base64,AAAA"],
    ["file-0", "file-1"],
  ],
  [["See", " it"], ["text"]],
  [
    ["See ", LINK],
    ["file-0", "output"],
  ],
  [{ image: { url: LINK, width: 8 }, prompt: "A kite", nsfw: null }, ["file-0"]],
  [{ image: { url: LINK }, seed: 7 }, ["file-0", "output"]],
  [{ text: LINK }, ["output"]],
  [{ mesh: "http://blocked.example/a", preview: LINK }, ["file-1", "output"]],
])("saves an output's files, and loses nothing else in it: %j", async (output, roles) => {
  const saved: string[] = [];
  const save = async (file: Output) => {
    if ("url" in file && file.url.includes("blocked"))
      throw new DownloadError("A private address", "blocked");
    return String(saved.push(file.role));
  };
  await saveOutput(output, { request: { model: "a/b", input: { prompt: "A kite" }, files: [] }, save });
  expect(saved).toEqual(roles);
});
