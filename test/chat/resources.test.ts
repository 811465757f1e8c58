import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { startMinimax } from "@longhaul/fakes/minimax";
import { launch } from "@longhaul/testing";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

const NOT_FOUND = /not found/i;

async function withVideo({ videoBytes, args, ...options } = {}) {
  const sandbox = await testSandbox();
  await sandbox.use(startMinimax({ videoBytes }));
  const server = await sandbox.start("mcp-hailuo", options);
  const { data, raw } = await server.call("hailuo_generate_video", {
    prompt: "A kite",
    wait_seconds: 45,
    ...args,
  });
  const read = async (uri) => (await server.client.readResource({ uri })).contents[0];
  return { sandbox, server, job: data.job, links: linksIn(raw), read };
}

function linksIn({ content }) {
  return content.filter(({ type }) => type === "resource_link");
}

const ways = ["stdio", "http"].flatMap((transport) =>
  ["legacy", "modern"].map((era) => ({ transport, era })),
);

test.each(ways)("links a job and its file for a $era client over $transport", async (way) => {
  const { server, job, links, read } = await withVideo(way);
  const saved = await readFile(job.files[0]);
  const [toJob, toFile] = links;
  expect(links).toMatchObject([
    { uri: `longhaul://jobs/${job.id}` },
    { name: basename(job.files[0]), mimeType: "video/mp4", size: saved.length },
  ]);
  expect(JSON.parse((await read(toJob.uri)).text)).toMatchObject({
    job: { id: job.id, state: "succeeded", files: job.files },
    resources: [{ uri: toFile.uri }],
  });
  expect(await read(toFile.uri)).toMatchObject({ mimeType: "video/mp4", blob: saved.toString("base64") });
  expect((await server.client.listResources()).resources).toContainEqual(
    expect.objectContaining({ uri: toJob.uri, title: "A kite" }),
  );
});

test.each([
  ["2024-11-05", 0],
  ["2025-03-26", 0],
  ["2025-06-18", 2],
])("gives a client of %s %i links", async (protocolVersion, count) => {
  const { sandbox, job } = await withVideo();
  const { child, output, exited } = launch("mcp-hailuo", [], { env: sandbox.env });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const replies = () => output.stdout.split("\n").slice(0, -1);
  const clientInfo = { name: "old", version: "0" };
  send({ id: 1, method: "initialize", params: { protocolVersion, capabilities: {}, clientInfo } });
  send({ id: 2, method: "tools/call", params: { name: "hailuo_get_task", arguments: { task_id: job.id } } });
  await expect.poll(replies).toHaveLength(2);
  child.stdin.end();
  await exited;

  const { result } = JSON.parse(replies()[1]);
  expect(result.structuredContent.job.id).toBe(job.id);
  expect(linksIn(result)).toHaveLength(count);
});

test("spends no room on links in a long list", async () => {
  const { server } = await withVideo();
  const prompts = ["a", "b", "c", "d", "e", "f"];
  const group = await server.call("hailuo_generate_videos", { prompts, wait_seconds: 45 });
  expect(linksIn(group.raw)).toHaveLength(5);
  const task_ids = group.data.items.map(({ id }) => id);
  expect(linksIn((await server.call("hailuo_get_tasks_batch", { task_ids })).raw)).toEqual([]);
});

test("gives a large file in pieces, and does not link it", async () => {
  const { job, links, read } = await withVideo({ videoBytes: 12_000_001 });
  expect(links).toHaveLength(1);
  const [{ uri }] = JSON.parse((await read(links[0].uri)).text).resources;
  await expect(read(uri)).rejects.toThrow(`${uri}/pieces/0 to /20`);

  const pieces = await Promise.all(Array.from({ length: 21 }, (_, index) => read(`${uri}/pieces/${index}`)));
  const joined = Buffer.from(pieces.map(({ blob }) => blob).join(""), "base64");
  expect(joined.equals(await readFile(job.files[0]))).toBe(true);
  for (const index of [21, -1, 0.5, "x"])
    await expect(read(`${uri}/pieces/${index}`)).rejects.toThrow(NOT_FOUND);
});

test("reads a file whose name needs escaping", async () => {
  const { job, links, read } = await withVideo({ args: { prompt: "風筝 в небе, 100%" } });
  expect(links[1].uri).toContain("%");
  expect((await read(links[1].uri)).blob).toBe(await readFile(job.files[0], "base64"));
});

test("reads only files that the ledger has for that job", async () => {
  const { sandbox, server, job, links, read } = await withVideo();
  const neighbour = join(dirname(job.files[0]), "notes.txt");
  await writeFile(neighbour, "private");
  await sandbox.write("outside.txt", "private");
  const other = await server.ok("hailuo_generate_video", { prompt: "Another", wait_seconds: 45 });

  const names = ["notes.txt", neighbour, "../outside.txt", basename(other.job.files[0])].map(
    encodeURIComponent,
  );
  for (const name of [...names, "%", "%00"])
    await expect(read(`longhaul://jobs/${job.id}/files/${name}`), name).rejects.toThrow(NOT_FOUND);
  await expect(read("longhaul://jobs/lh_000000000000000000")).rejects.toThrow(NOT_FOUND);
  await rm(job.files[0]);
  await expect(read(links[1].uri)).rejects.toThrow(NOT_FOUND);
});

test("puts the gallery on the tools that start, check and list jobs", async () => {
  const { server } = await withVideo();
  const { tools } = await server.client.listTools();
  expect(tools.filter(({ _meta }) => _meta?.ui).map(({ name }) => name)).toEqual([
    "hailuo_generate_video",
    "hailuo_generate_video_from_image",
    "hailuo_generate_videos",
    "hailuo_get_task",
    "hailuo_get_tasks_batch",
    "hailuo_list_tasks",
    "hailuo_retry_task",
  ]);
});

test("puts the gallery on a purchase that is marked destructive, and not on a cancel", async () => {
  const { tools } = await (await (await testSandbox()).start("mcp-jobs")).client.listTools();
  const hasGallery = (wanted) => tools.find(({ name }) => name === wanted)._meta?.ui !== undefined;
  expect(["ai_call", "cancel_job"].map(hasGallery)).toEqual([true, false]);
});
