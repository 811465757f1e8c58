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
  expect(await page.locator("figcaption p").allTextContents()).toEqual(prompts);
  expect(await page.locator(".failed").textContent()).toContain("blocked the prompt");
  expect([await page.title(), await page.locator("script").count()]).toEqual([MARKUP, 0]);
  expect(requested.filter((url) => !url.startsWith(pathToFileURL(moved).href))).toEqual([]);
});
