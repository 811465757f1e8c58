import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { testPage } from "@longhaul/testing/browser";
import { expect, test } from "vitest";
import { onGemini, run } from "./setup.ts";

const MARKUP =
  '</title><img src=x onerror="document.title=\'ran\'"><script>document.title="ran"</script> &amp; co';

test("the contact sheet shows every image and reason, keeps prompts as text, and works where it is moved", async (context) => {
  const page = await testPage(context);
  const prompts = [MARKUP, "雪の灯台 #2, 100%", "a forbidden thing", "a kite"];
  const { sandbox, server } = await onGemini({
    override: ({ prompt }) => (prompt === prompts[2] ? "blocked" : undefined),
  });
  const moved = join(sandbox.root, "moved");
  await rename((await run(server, { prompts })).folder, moved);

  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(pathToFileURL(join(moved, "index.html")).href);
  await expect
    .poll(() => page.$$eval("img", (images) => images.map((image) => image.naturalWidth)))
    .toEqual([103, 103, 103]);
  expect(await page.locator(".caption").allTextContents()).toEqual(prompts);
  expect(await page.locator(".reason").textContent()).toContain("blocked the prompt");
  await expect.poll(() => page.title()).toBe(MARKUP);
  expect(await page.locator("script").count()).toBe(2);
  expect(requested.filter((url) => !url.startsWith(pathToFileURL(moved).href))).toEqual([]);
});

test("the contact sheet gives a long prompt whole on request", async (context) => {
  const page = await testPage(context);
  const prompts = ["kite", "boat"].map(
    (thing) => `A ${thing}. ${"Soft light from the left. ".repeat(150)}The end.`,
  );
  const { server } = await onGemini();
  await page.goto(pathToFileURL((await run(server, { prompts })).contact_sheet_path).href);
  await page.getByRole("button", { name: "Row 2" }).press("Enter");
  const prompt = page.getByRole("dialog").locator(".prompt");
  expect(await prompt.textContent()).toBe(prompts[1]);
  await page.getByRole("region", { name: "Details" }).press("End");
  const hiddenBelow = (text) =>
    text.getBoundingClientRect().bottom - text.parentElement.getBoundingClientRect().bottom;
  await expect.poll(() => prompt.evaluate(hiddenBelow)).toBeLessThan(1);
});
