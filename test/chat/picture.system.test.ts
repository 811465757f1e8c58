// With GALLERY_SCREENSHOTS set to a folder, this takes the manual's picture.
import { sampleImage } from "@longhaul/fakes/media";
import { testPage } from "@longhaul/testing/browser";
import { expect, test } from "vitest";
import { drawn, serve } from "./groups.ts";
import { photograph, showInHost } from "./host.ts";

const POSTERS = [
  [
    "PAT-01",
    "Patagonia at first light",
    "The End of the World",
    "Granite towers catch the first sun above the steppe. Giclée on cotton paper.",
  ],
  [
    "LOF-02",
    "Lofoten under the midnight sun",
    "Midnight in Lofoten",
    "The sun that never sets, low over a line of blue peaks.",
  ],
  ["ATL-03", "The High Atlas at dusk"],
  [
    "HOK-04",
    "Hokkaido on a still morning",
    "Northern Quiet",
    "Soft hills fade into mist. A calm print for a bedroom or a hall.",
  ],
];

const field = { type: "string" };
const STEPS = [
  {
    name: "poster",
    model: "gemini-3.1-flash-image",
    input: { prompt: "{{scene}}, in flat colours", aspect_ratio: "3:2" },
  },
  {
    name: "listing",
    model: "gemini-3.5-flash-lite",
    input: {
      prompt: "Write a shop listing for {{sku}}",
      attach: ["{{poster}}"],
      schema: { type: "object", properties: { title: field, blurb: field } },
    },
  },
];

function answer({ prompt }) {
  if (prompt.includes("Atlas")) return "unsafe";
  const [, , title, blurb] = POSTERS.find(([sku]) => prompt.endsWith(sku)) ?? [];
  return title && { answer: JSON.stringify({ title, blurb }) };
}

test("shows pictures beside their answers, an earlier take, a failure and the price of its redo", async (context) => {
  const page = await testPage(context, { deviceScaleFactor: 2 });
  const { sandbox, gemini, server } = await serve("mcp-jobs", {
    gemini: { imageScale: 0.25, override: answer },
  });
  const lines = POSTERS.map(([sku, scene]) => `${sku},${scene}`);
  const inputFile = await sandbox.write("Travel posters.csv", ["sku,scene", ...lines].join("\n"));
  const { job } = await server.ok("run_table", { inputFile, key: "sku", steps: STEPS, waitSeconds: 45 });
  const image = sampleImage("another take", { width: 316, height: 212 });
  gemini.options.override = (row) => answer(row) ?? { image, mimeType: "image/png" };
  await server.ok("retry_job", { id: job.id, rows: ["LOF-02"], waitSeconds: 45 });

  const host = await showInHost(page, server, "check_jobs", { ids: [job.id] }, { width: 792 });
  const { view } = host;
  await view.getByRole("checkbox", { name: "Mark ATL-03" }).check();
  await view.getByRole("button", { name: "Redo…" }).click();
  await view.getByRole("button", { name: "Buy and redo" }).waitFor();
  await expect.poll(() => drawn(view.locator(".rows img"))).toBe(4);
  expect(await view.locator(".row").first().locator(".field").allTextContents()).toEqual([
    `title ${POSTERS[0][2]}\n`,
    `blurb ${POSTERS[0][3]}\n`,
  ]);
  expect(await view.locator(".row").nth(1).locator(".badge").allTextContents()).toEqual(["Take 2", "Take 2"]);

  await page.mouse.move(0, 0);
  await page.addStyleTag({ content: "body { padding: 16px }" });
  for (const theme of ["light", "dark"]) {
    await host.restyle({ theme, styles: { variables: { "--font-sans": "Inter, system-ui" } } });
    await expect.poll(() => view.locator("html").getAttribute("data-theme")).toBe(theme);
    await photograph(page, `gallery-${theme}`);
  }
  expect(host.faults).toEqual([]);
});
