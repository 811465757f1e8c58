import { randomBytes } from "node:crypto";
import { readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { APP, type Sats, VIDEO, withSats4Ai } from "./harness.ts";

test("refuses a missing, oversized or mistaken file before there is an invoice", async () => {
  const { sandbox, fake, server } = await withSats4Ai();
  const book = await sandbox.write("big.epub", "PK");
  await truncate(book, 51e6);
  const jpeg = Buffer.from("ffd8ffe000104a46494600", "hex");
  const table = await sandbox.write("rows.csv", "id,name\n1,kite\n");
  const cases = [
    [
      "transcribe_audio",
      { audioPath: await sandbox.write("a.mp3", jpeg) },
      /a\.mp3 is not a recording.*image\/jpeg/,
    ],
    ["transcribe_audio", { audioBase64: jpeg.toString("base64") }, /not a recording/],
    ["transcribe_audio", { audioPath: table }, /rows\.csv is not a recording/],
    ["animate_image", { ...VIDEO, imagePath: table }, /rows\.csv is not an image/],
    ["generate_3d_model", { imageBase64: btoa("%PDF-1.4") }, /not an image.*application\/pdf/],
    ["epub_to_audiobook", { epubPath: await sandbox.write("a.epub", jpeg) }, /a\.epub is not a book/],
    ["animate_image", { ...VIDEO, imagePath: "~/my frame.jpg" }, /my frame\.jpg does not exist/],
    ["animate_image", { ...VIDEO, imageBase64: "/photos/frame.jpg" }, /not base64.*imagePath/],
    ["animate_image", VIDEO, /exactly one of imagePath and imageBase64/],
    ["generate_3d_model", { prompt: "A mug", imageBase64: "AAAA" }, /exactly one/],
    ["epub_to_audiobook", { epubPath: book }, /51 MB, over the limit of 50 MB/],
    ["epub_to_audiobook", { epubBase64: "AAAA" }, /fileName/],
    ["generate_video", { ...VIDEO, prompt: " " }, /prompt is empty/],
    ["generate_video", { ...VIDEO, extra: { duration: 15 } }, /extra cannot set duration/],
    ["generate_video", { ...VIDEO, outputDir: join(book, "clips") }, /cannot be saved in/],
  ] as const;
  for (const [tool, args, cause] of cases) expect(await server.fails(tool, args)).toMatch(cause);
  expect(fake.count()).toBe(0);
});

test("refuses a 40 MB recording under a cap of 25 MB, and sends the whole of one that fits", async () => {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startSats4Ai({ autoPay: true }));
  const limits = await sandbox.write(
    "models.json",
    JSON.stringify({ sats4ai: [{ id: "transcribe_audio", maxFileBytes: 25e6 }] }),
  );
  const server = await sandbox.start(APP, { env: { LONGHAUL_MODELS_FILE: limits } });
  const long = await sandbox.write("long.mp3", "x");
  await truncate(long, 40e6);
  expect(await server.fails("transcribe_audio", { audioPath: long })).toMatch(
    /40 MB, over the limit of 25 MB.*split/,
  );
  expect(fake.count()).toBe(0);

  const recording = randomBytes(3_000_001);
  const { requestId } = await server.ok<Sats>("transcribe_audio", {
    audioPath: await sandbox.write("short.mp3", recording),
  });
  expect(await server.ok("await_result", { requestId })).toMatchObject({ status: "completed" });
  expect(
    fake.tasks.all().map(({ order }) => order.args.audioBase64 === recording.toString("base64")),
  ).toEqual([true]);
  expect((await readFile(join(sandbox.home, "ledger.db"))).length).toBeLessThan(recording.length / 10);
});

test("takes a book whose first letters are those of an image's signature", async () => {
  const { sandbox, server } = await withSats4Ai();
  const epubPath = await sandbox.write("cars.txt", "BMW began with aircraft engines.");
  expect(await server.ok("epub_to_audiobook", { epubPath })).toMatchObject({
    job: { state: "awaiting_payment" },
    next: expect.stringContaining("await_result"),
  });
});

test("takes a file by its content, as it was when the job was asked for", async () => {
  const { sandbox, fake, server } = await withSats4Ai();
  const { requestId, invoice } = await server.ok<Sats>("transcribe_audio", {
    audioPath: await sandbox.write("a.mp3", "first"),
  });
  expect(await server.ok("transcribe_audio", { audioBase64: btoa("first") })).toMatchObject({
    requestId,
    repeated: true,
  });

  await sandbox.write("a.mp3", "second");
  fake.pay(invoice);
  await server.ok("await_result", { requestId });
  expect(fake.tasks.all()[0]?.order.args.audioBase64).toBe(btoa("first"));
});

test("prices an EPUB by its words and not its markup, and says when a book cannot be counted", async () => {
  const { sandbox, fake, server } = await withSats4Ai();
  const zip = new ZipFile();
  for (const name of ["one", "two"])
    zip.addBuffer(
      Buffer.from(
        `<html><head><style>p{}</style></head><body>\n<p class="a">${"é".repeat(40_000)}</p>\n</body></html>`,
      ),
      `text/${name}.xhtml`,
    );
  zip.addBuffer(Buffer.from("p { margin: 0 }"), "style.css");
  zip.end();
  const epubPath = await sandbox.write("Tale.EPUB", await buffer(zip.outputStream));

  expect(await server.ok("epub_to_audiobook", { epubPath })).toMatchObject({ amountSats: 800 });
  expect(fake.payments[0]?.order.characterCount).toBe(80_000);
  const pdf = { epubPath: await sandbox.write("tale.pdf", "%PDF-1.4") };
  expect(await server.ok("epub_to_audiobook", pdf)).toMatchObject({
    notices: [expect.stringContaining("characterCount")],
  });
  expect(await server.ok("epub_to_audiobook", { ...pdf, characterCount: 70_000 })).toMatchObject({
    amountSats: 700,
  });
});
