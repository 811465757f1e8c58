import { readFile } from "node:fs/promises";
import { sampleImage } from "@longhaul/fakes";
import { expect, test } from "vitest";
import { bearer, buy, deployment, statusWith, TOKEN, upload } from "./support.ts";

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

test("serves a result by a link in both halves, in ranges, and never as a page", async () => {
  const server = await (await deployment()).replica();
  const { data, text } = await server.call("hailuo_generate_video", { prompt: "A kite", wait_seconds: 45 });
  const [[link], video] = [data.job.links, await readFile(data.job.files[0])];
  const range = (bytes, more) => fetch(link, { headers: { range: `bytes=${bytes}`, ...more } });
  expect(text).toContain(link);

  const whole = await fetch(link);
  expect(await bytesOf(whole)).toEqual(video);
  expect(Object.fromEntries(whole.headers)).toMatchObject({
    "content-type": "video/mp4",
    "content-disposition": "attachment",
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
  });
  expect(await bytesOf(await range("10-19"))).toEqual(video.subarray(10, 20));
  expect(await bytesOf(await range("-5"))).toEqual(video.subarray(-5));
  expect((await range(`${video.length}-`)).status).toBe(416);
  expect((await range("0-1", { "if-range": whole.headers.get("etag") })).status).toBe(206);
  expect((await range("0-1", { "if-range": '"earlier"' })).status).toBe(200);
});

test("honours a link after a restart, and none that is altered or has expired", async () => {
  const { replica } = await deployment();
  const first = await replica({ built: true });
  const { id, links } = await buy(first, { wait_seconds: 45 });
  await first.kill();
  const second = await replica({ env: { LONGHAUL_LINK_SECONDS: "1" } });
  const statusOf = async (path) => (await fetch(new URL(path, second.url), { method: "HEAD" })).status;
  const { pathname } = new URL(links[0]);

  expect(await statusOf(pathname)).toBe(200);
  for (const altered of [
    pathname.replace("/files/", "/files/9"),
    pathname.replace(/\.[\w-]+\./, ".."),
    pathname.replace(/[^/]+$/, "other.mp4"),
    pathname.replace(/[^/]+$/, "..%2F..%2F..%2Fledger%2Fledger.db"),
  ])
    expect(await statusOf(altered)).toBe(403);
  const [brief] = (await second.ok("hailuo_get_task", { task_id: id })).job.links;
  await expect.poll(() => statusOf(brief)).toBe(403);
});

test("without authentication, keeps local paths and adds links over HTTP only", async () => {
  const { sandbox, replica } = await deployment({ settings: { LONGHAUL_HTTP_TOKENS: "" } });
  const job = await buy(await replica(), { wait_seconds: 45, output_dir: `${sandbox.root}/clips` });

  expect(job.files).toEqual(await sandbox.files(`${sandbox.root}/clips`));
  expect(await bytesOf(await fetch(job.links[0]))).toEqual(await readFile(job.files[0]));
  expect(await buy(await sandbox.start("mcp-hailuo"))).not.toHaveProperty("links");
});

test("takes an input as an upload within the limit, and not as a path on the server", async () => {
  const { sandbox, fake, replica } = await deployment({ settings: { LONGHAUL_MAX_INPUT_MB: "1" } });
  const server = await replica();
  const picture = sampleImage("a kite", { width: 400, height: 400 });
  const from = (first_image_url) => ({ prompt: "It flies", first_image_url });

  const path = await sandbox.write("kite.png", picture);
  expect(await server.fails("hailuo_generate_video_from_image", from(path))).toContain("PUT /uploads/");
  expect(fake.charges).toEqual([]);

  const { file } = await (await upload(server, TOKEN.ada, "kite.png", picture)).json();
  await server.ok("hailuo_generate_video_from_image", from(file));
  expect(JSON.stringify(fake.requests)).toContain(Buffer.from(picture).toString("base64"));

  const oversized = { ...bearer(TOKEN.ada), "content-length": 1e6 + 1 };
  expect(await statusWith(server, "/uploads/big.png", oversized, "PUT")).toBe(413);
  expect((await upload(server, TOKEN.ada, "..%2Fup.png", picture)).status).toBe(400);
});
