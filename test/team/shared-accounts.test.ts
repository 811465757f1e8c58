import { once } from "node:events";
import { createServer } from "node:http";
import { sampleImage } from "@longhaul/fakes";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, deployment, TOKEN, upload } from "./support.ts";

const PICTURE = sampleImage("a kite", { width: 1280, height: 720 });
const uploaded = async (server, name, body) =>
  (await (await upload(server, TOKEN.ada, name, body)).json()).file;

async function serve(app, starting) {
  const { sandbox, replica } = await deployment();
  const fake = await sandbox.use(starting);
  return { fake, replica, ada: await replica({}, app) };
}

test("a Gemini upload is attached by its owner, and by nobody else however the request spells it", async () => {
  const { fake, ada } = await serve("mcp-gemini-batch", startGemini());
  const { fileUri } = await ada.ok("upload_file", { filePath: await uploaded(ada, "kite.png", PICTURE) });
  const bob = await clientOf(ada, TOKEN.bob);
  const asking = (part) => ({
    requests: [{ contents: [{ parts: [{ text: "What is it?" }, part] }] }],
    dryRun: true,
  });

  for (const part of [
    { fileData: { fileUri, mimeType: "image/png" } },
    { file_data: { file_uri: fileUri.replace(/.*\/files/, "files"), mime_type: "image/png" } },
  ]) {
    expect(await ada.ok("batch_create", asking(part))).toHaveProperty("quote");
    expect((await bob.call("batch_create", asking(part))).content[0].text).toContain(
      "not one of your uploads",
    );
  }
  const onTheWeb = { fileData: { fileUri: "https://video.example/watch?v=1", mimeType: "video/mp4" } };
  expect((await bob.call("batch_create", asking(onTheWeb))).structuredContent).toHaveProperty("quote");
  expect((await bob.call("list_files", {})).structuredContent.files).toEqual([]);
  expect((await ada.ok("list_files")).files).toMatchObject([{ uri: fileUri }]);
  expect(fake.charges).toEqual([]);
});

test("an owner can still check the payments that she made, herself or through a job", async () => {
  const { ada } = await serve("mcp-jobs", startSats4Ai());
  for (const { paymentId } of [
    await ada.ok("create_payment", { toolName: "generate_video", duration: 5 }),
    await ada.ok("generate_video", { prompt: "A kite", duration: 5 }),
  ])
    expect(await ada.ok("check_payment_status", { paymentId })).toMatchObject({ status: "pending" });
});

test("an upload's reference is a file in a model's input", async () => {
  const { fake, ada } = await serve("mcp-jobs", startFal());
  const input = { prompt: "It flies", image_url: await uploaded(ada, "kite.png", PICTURE) };
  const { job } = await ada.ok("submit_job", {
    model: "demo/motion/v2/image-to-video",
    input,
    waitSeconds: 45,
  });
  expect(job.state).toBe("succeeded");
  expect(JSON.stringify(fake.requests)).not.toContain("upload:");
});

test("a link for a gateway is fetched only from where the caller may read", async () => {
  const files = createServer((_request, response) => response.end(PICTURE));
  await once(files.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => files.close().closeAllConnections());
  const origin = `http://127.0.0.1:${files.address().port}`;
  const { fake, ada, replica } = await serve("mcp-sora", startVideosGateway());
  const args = { prompt: "It flies", image_urls: [`${origin}/kite.png`] };

  expect(await ada.fails("sora_generate_video_from_image", args)).toContain("private address");
  expect(fake.charges).toEqual([]);
  const allowing = await replica({ env: { LONGHAUL_INPUT_ORIGINS: origin } }, "mcp-sora");
  await allowing.ok("sora_generate_video_from_image", args);
  expect(fake.charges).toHaveLength(1);
});

test("a file in the team's MiniMax account cannot be named", async () => {
  const ada = await (await deployment()).replica();
  const args = { prompt: "It flies", first_image_url: "mm_file://123" };
  expect(await ada.fails("hailuo_generate_video_from_image", args)).toContain("may be anyone's");
});
