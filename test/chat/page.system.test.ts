import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { testPage } from "@longhaul/testing/browser";
import { expect, test } from "vitest";
import { CAPTION, CLIP, drawn, refusing, SHOTS, STILL, serve } from "./groups.ts";
import { photograph } from "./host.ts";

const MARKUP = `</script><!-- <img src=x onerror="document.title='ran'"> $& <b>bold</b>`;

async function open(page, path) {
  const faults = [];
  const folder = pathToFileURL(dirname(path)).href;
  page.on("request", (request) => request.url().startsWith(folder) || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  return faults;
}

test("a table's page is current while the work runs, and keeps its filter as it reloads", async (context) => {
  const page = await testPage(context);
  const { minimax, server } = await serve("mcp-jobs", {
    gemini: { imageScale: 0.4, override: refusing(SHOTS[2].scene) },
    minimax: { renderMs: Infinity },
  });
  const { job } = await server.ok("run_table", { rows: SHOTS, key: "shot", steps: [STILL, CLIP] });
  const pageOf = async () => (await server.ok("check_jobs", { ids: [job.id] })).items[0].results_page;
  await expect.poll(pageOf).toBeDefined();
  const faults = await open(page, await pageOf());
  // A reload may cut a look short.
  const texts = (selector) =>
    expect.poll(() =>
      page
        .locator(selector)
        .allTextContents()
        .catch(() => []),
    );
  await texts(".dot").toEqual(["Pending", "Pending", "Failed"]);
  await page.getByRole("button", { name: "Failed 1" }).click();

  await expect.poll(() => minimax.charges).toHaveLength(2);
  minimax.tasks.finish();
  await texts(".state").toEqual(["Partly done"]);
  await texts(".key").toEqual(["storm"]);
  await page.getByRole("button", { name: "All rows 3" }).click();
  await expect.poll(() => drawn(page.locator("img"))).toBe(2);
  await page.getByRole("button", { name: "quay, clip" }).click();
  await expect
    .poll(() => page.locator("dialog video").evaluate(({ duration }) => duration))
    .toBeGreaterThan(0);
  expect(await page.getByRole("link").textContent()).toBe("clip/quay.mp4");
  expect([faults, await page.getByRole("checkbox").count()]).toEqual([[], 0]);
});

test("a page beside a chosen output finds its step folders after a move, with takes, a film and text as text", async (context) => {
  const page = await testPage(context);
  const override = ({ prompt }) => (prompt.startsWith("Caption") ? { answer: MARKUP } : undefined);
  const { sandbox, server } = await serve("mcp-jobs", { gemini: { imageScale: 0.4, override } });
  const film = { name: "film", provider: "local", model: "join", input: { clips: "{{clip}}" } };
  const rows = [{ shot: "#1 <b>100%?", scene: "A kite" }, SHOTS[0]];
  const args = { rows, key: "shot", steps: [STILL, CLIP, CAPTION, film], outputFile: "shoot/day one.csv" };
  const { job } = await server.ok("run_table", { ...args, waitSeconds: 45 });
  await server.ok("retry_job", { id: job.id, rows: ["harbour:still"], waitSeconds: 45 });
  expect(job.results_page).toBe(job.results_table.replace(/csv$/, "html"));
  await cp(dirname(job.results_page), join(sandbox.root, "moved"), { recursive: true });

  const faults = await open(page, join(sandbox.root, "moved", "day one.html"));
  await page.setViewportSize({ width: 1_280, height: 1_000 });
  await expect.poll(() => drawn(page.locator("img"))).toBe(3);
  expect(await page.locator(".key").allTextContents()).toEqual(["film", rows[0].shot, "harbour"]);
  expect(await page.locator(".answer").allTextContents()).toEqual([MARKUP, MARKUP]);
  await expect
    .poll(() =>
      page
        .locator(".joins video")
        .first()
        .evaluate(({ duration }) => duration),
    )
    .toBeGreaterThan(0);
  expect([await page.locator("b").count(), await page.title(), faults]).toEqual([0, "table", []]);
  await photograph(page, "page");
});
