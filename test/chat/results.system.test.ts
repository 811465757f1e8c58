import { appendFile, readFile, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { testPage } from "@longhaul/testing/browser";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { photograph, showInHost } from "./host.ts";

const jsQR = createRequire(import.meta.url)("jsqr");

const REVIEWS = {
  "Arrived a day early, and the fit is perfect": "positive",
  "The zip broke on the second wash": "negative",
  "Warm enough, though the colour is duller than pictured": "mixed",
};

async function buySheet(sandbox, answers) {
  const lines = Object.keys(answers).map((review, index) => `${1041 + index},"${review}"`);
  const inputFile = await sandbox.write("reviews.csv", ["order,review", ...lines].join("\n"));
  const server = await sandbox.start("mcp-gemini-batch");
  const { job } = await server.ok("batch_process", {
    inputFile,
    prompt: "Classify the sentiment of {{review}}",
  });
  return { server, batchName: job.id };
}

function answering(answers) {
  return ({ prompt }) => {
    const [, answer] = Object.entries(answers).find(([review]) => prompt.endsWith(review)) ?? [];
    return answer && { answer };
  };
}

async function scan(image) {
  const { pixels, side } = await image.evaluate(async (element) => {
    await element.decode();
    const side = element.width * 2;
    const canvas = new OffscreenCanvas(side, side).getContext("2d");
    canvas.drawImage(element, 0, 0, side, side);
    const { data } = canvas.getImageData(0, 0, side, side);
    return {
      side,
      pixels: Array.from({ length: side * side }, (_, at) => (data[at * 4] > 127 ? 1 : 0)).join(""),
    };
  });
  return jsQR(
    new Uint8ClampedArray(side * side * 4).map((_, at) => 255 * pixels[at >> 2]),
    side,
    side,
  )?.data;
}

test("shows the first rows of a sheet, with answers as text", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  const answers = Object.fromEntries([..."abcdefg"].map((letter) => [`row ${letter}`, `<b>${letter}</b>`]));
  await sandbox.use(startGemini({ override: answering(answers) }));
  const { server, batchName } = await buySheet(sandbox, answers);
  const { view } = await showInHost(page, server, "batch_get_status", { batchName }, { width: 360 });

  await expect.poll(() => view.locator("tbody tr").count()).toBe(5);
  const firstRow = await view.locator("tbody tr").first().locator("td").allTextContents();
  expect(firstRow.slice(0, 3)).toEqual(["1041", "row a", "<b>a</b>"]);
  expect(await view.locator("caption").textContent()).toBe("The first 5 rows");
  const answer = await view.getByRole("cell", { name: "<b>a</b>" }).boundingBox();
  expect(answer.x + answer.width).toBeLessThanOrEqual(360);
  expect(await view.locator(".sheet").evaluate((sheet) => sheet.scrollWidth - sheet.clientWidth)).toBe(0);
  await photograph(page, "sheet-360");
});

test("a sheet's preview follows a retry", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  const fake = await sandbox.use(
    startGemini({ override: ({ index }) => (index === 1 ? "error" : { answer: "fine" }) }),
  );
  const { server, batchName } = await buySheet(sandbox, REVIEWS);
  await server.ok("batch_get_status", { batchName, waitSeconds: 45 });
  Object.assign(fake.options, { override: () => ({ answer: "mended" }), batchMs: Infinity });
  const { view } = await showInHost(page, server, "batch_retry_failed", { batchName });
  const answers = () => view.locator("td[data-column=answer]").allTextContents();
  await expect.poll(answers).toEqual(["fine", "", "fine"]);

  await expect.poll(() => fake.batches).toHaveLength(2);
  fake.batches[1].end();
  await expect.poll(answers).toEqual(["fine", "mended", "fine"]);
});

test.for([1_400_000, 1_200_000, 599_999])(
  "downloads all of a file that has grown to %i bytes",
  async (bytes, context) => {
    const page = await testPage(context);
    const sandbox = await testSandbox();
    await sandbox.use(startGemini());
    const { server, batchName } = await buySheet(sandbox, REVIEWS);
    const host = await showInHost(page, server, "batch_get_status", { batchName, waitSeconds: 45 });
    const path = host.data.job.files.find((each) => each.endsWith(".csv"));
    await host.view.locator("td").first().waitFor();
    await appendFile(path, Buffer.alloc(bytes - (await stat(path)).size, "1,more,rows,\n"));

    await host.view.getByRole("button", { name: /^Download .*csv$/ }).click();
    await expect.poll(() => host.asked("downloadFile")).toHaveLength(1);
    const [{ resource }] = host.asked("downloadFile")[0].contents;
    expect(resource.blob === (await readFile(path, "base64"))).toBe(true);
  },
);

test("shows the refund of a paid job that failed, with its deadline", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startSats4Ai({ autoPay: true, renderMs: Infinity }));
  const server = await sandbox.start("mcp-jobs");
  const { view, data } = await showInHost(page, server, "generate_video", { prompt: "A kite", duration: 5 });
  await expect.poll(() => fake.charges).toHaveLength(1);
  fake.tasks.fail(undefined, "Render failed");

  const link = await view.getByRole("textbox", { name: "Lightning refund link" }).inputValue();
  expect(link).toBe(fake.payments[0].refund.lnurl_withdraw);
  expect(await scan(view.getByRole("img", { name: /refund/ }))).toBe(`lightning:${link}`.toUpperCase());
  const { refund } = await server.ok("check_job_status", { requestId: data.requestId });
  expect(await view.locator(".invoice").textContent()).toContain(
    `1,250 sats backClaim the refund with a Lightning wallet by ${refund.claimBy}.`,
  );
  await photograph(page, "refund");
});

test("shows an invoice's QR code until it is paid, and then the sound that it bought", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startSats4Ai());
  const server = await sandbox.start("mcp-jobs");
  const epubPath = await sandbox.write("tale.txt", "Once upon a time.");
  const { view, data } = await showInHost(page, server, "epub_to_audiobook", { epubPath }, { theme: "dark" });
  expect(await scan(view.getByRole("img", { name: /QR code/ }))).toBe(
    `lightning:${data.invoice}`.toUpperCase(),
  );

  fake.pay(data.invoice);
  await expect.poll(() => view.locator("audio").evaluate(({ duration }) => duration)).toBeGreaterThan(0);
  expect(await view.locator(".invoice").count()).toBe(0);
});

test("shows the jobs of four servers together, in both themes and at both widths", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  await sandbox.use(startGemini({ imageScale: 0.1, override: answering(REVIEWS) }));
  await sandbox.use(startSats4Ai());
  const minimax = await sandbox.use(startMinimax({ renderMs: Infinity }));
  const [hailuo, imagen, jobs] = await Promise.all(
    ["mcp-hailuo", "mcp-imagen-batch", "mcp-jobs"].map((app) => sandbox.start(app)),
  );

  await buySheet(sandbox, REVIEWS);
  const places = ["Patagonia", "Lofoten", "the Atlas", "Hokkaido", "the Dolomites", "Zion"];
  const prompts = places.map((place) => `A travel poster of ${place}, in flat colours`);
  await imagen.ok("start_image_batch", { prompts });
  await jobs.ok("generate_video", {
    prompt: "A paper boat drifts down a rainy street at night",
    duration: 5,
  });
  await hailuo.ok("hailuo_generate_video", {
    prompt: "A lighthouse in a winter storm, seen from a fishing boat",
  });
  await hailuo.ok("hailuo_generate_video", { prompt: "A slow pan over misty hills as the sun comes up" });
  minimax.tasks.finish(minimax.charges[1].id);

  const host = await showInHost(page, jobs, "list_jobs", {}, { width: 1_000, height: 1_900 });
  const { view } = host;
  const states = ["Done", "Running", "Awaiting payment", "Done", "Done"];
  await expect.poll(() => view.locator(".state").allTextContents()).toEqual(states);
  await expect
    .poll(() => view.locator("video, .rows img, .invoice img, tbody tr").count())
    .toBe(1 + 6 + 1 + 3);

  for (const width of [1_000, 360]) {
    await page.setViewportSize({ width, height: 1_900 });
    for (const theme of ["light", "dark"]) {
      await host.restyle({ theme });
      await expect.poll(() => view.locator("html").getAttribute("data-theme")).toBe(theme);
      expect(await view.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth)).toBe(0);
    }
  }
  expect(host.faults).toEqual([]);
});
