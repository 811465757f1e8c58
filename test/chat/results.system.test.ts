import { createRequire } from "node:module";
import { join } from "node:path";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { testPage } from "@longhaul/testing/browser";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { showInHost } from "./host.ts";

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

test("shows a batch's images in a grid, and one of them large", async (context) => {
  const page = await testPage(context);
  const sandbox = await testSandbox();
  await sandbox.use(
    startGemini({ imageScale: 0.1, override: ({ prompt }) => (prompt === "kite 0" ? "blocked" : undefined) }),
  );
  const server = await sandbox.start("mcp-imagen-batch");
  const prompts = Array.from({ length: 15 }, (_, index) => `kite ${index + 1}`).concat("kite 0");
  const { view, faults } = await showInHost(page, server, "start_image_batch", { prompts });
  await expect.poll(() => view.locator(".state").textContent()).toBe("Partly done");
  expect(await view.locator(".standing").textContent()).toContain("15 succeeded, 1 failed");
  expect(await view.locator(".error").count()).toBeGreaterThan(0);

  const drawn = () =>
    view.locator(".tiles img").evaluateAll((all) => all.filter((image) => image.naturalWidth).length);
  await expect.poll(drawn).toBe(12);
  await view.getByRole("button", { name: "Show more files (3)" }).press("Enter");
  await expect.poll(drawn).toBe(15);
  await view.getByRole("button", { name: "kite 7" }).press("Enter");
  expect(await view.locator("figure img").getAttribute("alt")).toBe("kite 7");
  expect(faults).toEqual([]);
});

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
  expect(await view.locator("html").evaluate(({ scrollWidth }) => scrollWidth)).toBe(360);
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

// With GALLERY_SCREENSHOTS set to a folder, this also takes the manual's picture.
test("shows the jobs of four servers together, in both themes and at both widths", async (context) => {
  const folder = process.env.GALLERY_SCREENSHOTS;
  const page = await testPage(context, { deviceScaleFactor: folder ? 2 : 1 });
  const sandbox = await testSandbox();
  await sandbox.use(startGemini({ imageScale: 0.3, override: answering(REVIEWS) }));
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

  const host = await showInHost(page, jobs, "list_jobs", {}, { width: 1_000 });
  const { view } = host;
  const states = ["Done", "Running", "Awaiting payment", "Done", "Done"];
  await expect.poll(() => view.locator(".state").allTextContents()).toEqual(states);
  await expect
    .poll(() => view.locator("video, .tiles img, .invoice img, tbody tr").count())
    .toBe(1 + 6 + 1 + 3);

  await page.addStyleTag({ content: "@media (min-width: 600px) { body { padding: 18px } }" });
  for (const width of [1_000, 360]) {
    await page.setViewportSize({ width, height: 1_900 });
    for (const theme of ["light", "dark"]) {
      await host.restyle({ theme, styles: { variables: { "--font-sans": "Inter, system-ui" } } });
      await expect.poll(() => view.locator("html").getAttribute("data-theme")).toBe(theme);
      expect(await view.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth)).toBe(0);
      if (folder) await page.locator("body").screenshot({ path: join(folder, `${theme}-${width}.png`) });
    }
  }
  expect(host.faults).toEqual([]);
});
