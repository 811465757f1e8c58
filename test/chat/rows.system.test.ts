import { testPage } from "@longhaul/testing/browser";
import { expect, test } from "vitest";
import { CLIP, drawn, kites, refusing, SHOTS, STILL, serve } from "./groups.ts";
import { photograph, showInHost } from "./host.ts";

const texts = ({ view }, selector) => expect.poll(() => view.locator(selector).allTextContents());
const purchases = (host) =>
  host.asked("callTool").filter(({ arguments: args }) => !args.dryRun && !args.dry_run);
const pagesRead = (host) => host.asked("readResource").filter(({ uri }) => /\/rows\/\w+\/\d+$/.test(uri));

/** Presses Tab until the control has the focus, which shows that a keyboard reaches it. */
async function tabTo(page, control, key = "Tab") {
  await control.waitFor();
  for (let presses = 0; presses < 40; presses += 1) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The keyboard does not reach ${control}`);
}

async function showImages(context, args, options = {}) {
  const page = await testPage(context);
  const served = await serve("mcp-imagen-batch", options);
  const { session_id } = await served.server.ok("start_image_batch", args);
  const host = await showInHost(
    page,
    served.server,
    "get_batch_status",
    { session_id, wait_seconds: 45 },
    options,
  );
  return { ...served, page, host, view: host.view, session_id };
}

const looks = [360, 760].flatMap((width) => ["light", "dark"].map((theme) => ({ width, theme })));

test.for(looks)(
  "a table fills in, and a failed row is found and redone by keyboard, at $width px in $theme",
  async (look, context) => {
    const page = await testPage(context);
    const { gemini, minimax, server } = await serve("mcp-jobs", {
      gemini: { imageScale: 0.4, override: refusing(SHOTS[2].scene) },
      minimax: { renderMs: Infinity },
    });
    const host = await showInHost(
      page,
      server,
      "run_table",
      { rows: SHOTS, key: "shot", steps: [STILL, CLIP] },
      look,
    );
    const { view } = host;
    const button = (name) => view.getByRole("button", { name });
    const press = async (control, key, move) =>
      tabTo(page, control, move).then(() => page.keyboard.press(key));
    const check = async (moment) => {
      expect(
        await view
          .locator("html, .rows")
          .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth)),
      ).toEqual([0, 0]);
      await photograph(page, `table-${moment}-${look.width}-${look.theme}`);
    };

    await texts(host, ".key").toEqual(["harbour", "quay", "storm"]);
    await texts(host, ".dot").toEqual(["Pending", "Pending", "Failed"]);
    await expect.poll(() => drawn(view.locator(".rows img"))).toBe(2);
    await expect.poll(() => minimax.charges).toHaveLength(2);
    minimax.tasks.finish(minimax.charges.find(({ prompt }) => prompt.includes("harbour")).id);
    await texts(host, ".dot").toEqual(["Done", "Pending", "Failed"]);
    await expect
      .poll(() => view.locator(".rows video").evaluate(({ readyState }) => readyState))
      .toBeGreaterThan(1);
    await check("filling");
    minimax.tasks.finish();
    await texts(host, ".state").toEqual(["Partly done"]);
    await texts(host, ".price").toEqual([
      expect.stringMatching(/^\$0\.4/),
      expect.stringMatching(/^\$0\.4/),
      "",
    ]);

    await press(button("Failed 1"), "Enter");
    await texts(host, ".key").toEqual(["storm"]);
    await texts(host, ".reason").toEqual([expect.stringMatching(/^still: .*The prompt was refused/)]);
    await press(view.getByRole("checkbox", { name: "Mark storm" }), "Space");
    await press(button("Redo…"), "Enter");
    await texts(host, ".quote strong").toEqual([expect.stringMatching(/^About \$0\.4/)]);
    await check("quoted");
    expect([purchases(host), gemini.charges.length, minimax.charges.length]).toEqual([[], 2, 2]);

    gemini.options.override = undefined;
    minimax.tasks.renderMs = 0;
    await press(button("Buy and redo"), "Enter");
    await texts(host, ".dot").toEqual(["Done", "Done", "Done"]);
    await texts(host, ".state").toEqual(["Done"]);
    expect([purchases(host).length, gemini.charges.length, minimax.charges.length]).toEqual([1, 3, 3]);
    expect(host.asked("updateModelContext").at(-1).content[0].text).toMatch(
      new RegExp(`${host.data.job.id} redone \\(storm:still, storm:clip\\).*About \\$0\\.4`),
    );
    await check("done");
    expect(await view.locator("html").getAttribute("data-theme")).toBe(look.theme);
    expect(host.faults).toEqual([]);
  },
);

test("a row can be redone again and again, each time after a price, and its takes stay", async (context) => {
  const { page, host, view, gemini } = await showImages(context, { prompts: kites(3) });
  for (const take of [2, 3]) {
    await view.getByRole("checkbox", { name: "Mark 2" }).check();
    await view.getByRole("button", { name: "Redo…" }).dblclick({ delay: 30 });
    const buy = view.getByRole("button", { name: "Buy and redo" });
    await buy.hover();
    // The second half of a double click that began elsewhere.
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(purchases(host)).toHaveLength(take - 2);

    await buy.dblclick();
    await texts(host, ".badge").toEqual([`Take ${take}`]);
    await texts(host, ".state").toEqual(["Done"]);
    expect([purchases(host).length, gemini.charges.length]).toEqual([take - 1, take + 2]);
  }
  await expect.poll(() => drawn(view.locator(".before img"))).toBe(1);
  await view.getByRole("button", { name: "Row 2" }).click();
  await texts(host, "dialog .path").toEqual([expect.stringMatching(/2-kite-2 \(3\)\.png$/)]);
  await view.getByRole("button", { name: "Take 1", exact: true }).click();
  await texts(host, "dialog .path").toEqual([expect.stringMatching(/2-kite-2\.png$/)]);
  await expect.poll(() => drawn(view.locator("dialog img"))).toBe(1);
  expect(
    host
      .asked("updateModelContext")
      .at(-1)
      .content[0].text.match(/In the gallery/g),
  ).toHaveLength(2);
});

test("a price is withdrawn when the marks change, and one above the threshold buys under a ceiling", async (context) => {
  const args = { prompts: kites(3), max_cost_usd: 1 };
  const { host, view, gemini } = await showImages(context, args, {
    settings: { LONGHAUL_CONFIRM_USD: "0.01" },
  });
  await view.getByRole("checkbox", { name: "Mark 1" }).check();
  await view.getByRole("button", { name: "Redo…" }).click();
  await view.getByRole("button", { name: "Buy and redo" }).waitFor();
  await view.getByRole("checkbox", { name: "Mark 3" }).check();
  await texts(host, ".quote").toEqual([]);

  await view.getByRole("button", { name: "Redo…" }).click();
  await texts(host, ".quote .remark").toEqual([
    "2 requests, with a ceiling of $0.09. Earlier takes are kept.",
  ]);
  await view.getByRole("button", { name: "Buy and redo" }).click();
  await expect.poll(() => gemini.charges).toHaveLength(5);
  expect(purchases(host)).toMatchObject([{ arguments: { rows: ["1", "3"], max_cost_usd: 0.09 } }]);
});

test("a redo that would pass the daily cap says so, and offers nothing to buy", async (context) => {
  const settings = { LONGHAUL_DAILY_BUDGET_USD: "0.08" };
  const { view } = await showImages(context, { prompts: kites(2) }, { settings });
  await view.getByRole("checkbox", { name: "Mark 1" }).check();
  await view.getByRole("button", { name: "Redo…" }).click();
  await view.getByText("would pass the cap of $0.08").waitFor();
  expect(await view.locator(".quote").getByRole("button").count()).toBe(0);
});

test("a row that may have been billed is bought again only if its box is ticked", async (context) => {
  const page = await testPage(context);
  const { gemini, server } = await serve("mcp-imagen-batch");
  gemini.inject("submit", { kind: "drop" }, { skip: 1 });
  const host = await showInHost(page, server, "start_image_batch", { prompts: kites(2) });
  const { view } = host;
  await texts(host, ".cell.blank").toEqual(["Row 2: Outcome unknown"]);
  await view.getByRole("button", { name: "Redo…" }).click();
  await texts(host, ".redo .error").toEqual([expect.stringContaining("may have been billed")]);
  const box = view.getByRole("checkbox", { name: /already have been billed/ });
  expect([await box.isChecked(), await view.getByRole("button", { name: "Buy and redo" }).count()]).toEqual([
    false,
    0,
  ]);

  await box.check();
  await view.getByRole("button", { name: "Buy and redo" }).click();
  await texts(host, ".state").toEqual(["Done"]);
});

test("each tile of an economy batch says which row it is", async (context) => {
  const prompts = ["a cat", "a dog", "an owl"];
  const { host } = await showImages(context, { prompts, economy: true });
  await texts(host, ".who").toEqual(["1a cat", "2a dog", "3an owl"]);
});

test("each video of a list, and its error, says which row it is", async (context) => {
  const page = await testPage(context);
  const { minimax, server } = await serve("mcp-hailuo", { minimax: { renderMs: Infinity } });
  const host = await showInHost(page, server, "hailuo_generate_videos", {
    prompts: ["a cat", "a dog", "an owl"],
  });
  await expect.poll(() => minimax.charges).toHaveLength(3);
  minimax.tasks.finish();
  minimax.tasks.fail(minimax.charges.find(({ prompt }) => prompt === "a dog").id, "No dogs");
  await texts(host, ".state").toEqual(["Partly done"]);
  await texts(host, ".who").toEqual(["1a cat", "2a dog", "3an owl"]);
  await texts(host, ".row:has(.reason)").toEqual([expect.stringMatching(/^2a dog.*No dogs/)]);
  await expect.poll(() => host.view.locator(".rows video").count()).toBe(2);
  await photograph(page, "videos");

  await host.view.getByRole("button", { name: "Redo…" }).click();
  await host.view.getByRole("button", { name: "Buy and redo" }).click();
  await expect.poll(() => minimax.charges.slice(3)).toMatchObject([{ prompt: "a dog" }]);
});

test("a batch with no image shows the reason, and not the source of its page", async (context) => {
  const { host, view } = await showImages(
    context,
    { prompts: kites(2) },
    { gemini: { override: () => "blocked" } },
  );
  await texts(host, ".reason").toEqual(Array(2).fill(expect.stringContaining("blocked the prompt")));
  await view.getByRole("button", { name: "Open index.html" }).waitFor();
  expect(await view.locator("main").textContent()).not.toContain("doctype");
});

test("tiles that could not be read during an outage load after it", async (context) => {
  const { host, view } = await showImages(context, { prompts: kites(24) });
  await expect.poll(() => drawn(view.locator(".rows img"))).toBe(12);
  host.isAway = ({ uri }) => uri.includes("/pieces/");
  await view.getByRole("button", { name: "Next page" }).click();
  await texts(host, ".words").toEqual(Array(12).fill("No preview"));
  host.isAway = () => false;
  await expect.poll(() => drawn(view.locator(".rows img"))).toBe(12);
  await texts(host, ".words").toEqual([]);
});

test.for([360, 760])(
  "an enlarged image is in view, with the focus and its path, until Escape, at %i px",
  async (width, context) => {
    const gemini = { imageScale: 0.2, override: refusing("kite 3") };
    const { page, host, view } = await showImages(
      context,
      { prompts: kites(14) },
      { gemini, width, height: 520 },
    );
    await view.locator(".rows img").first().waitFor();
    for (const row of [1, 12]) {
      const tile = view.getByRole("button", { name: `Row ${row}:` });
      await tile.press("Enter");
      const dialog = view.getByRole("dialog", { name: `Row ${row}` });
      await expect.poll(() => drawn(dialog.locator("img"))).toBe(1);
      const { y, height } = await dialog.boundingBox();
      expect([y >= 0, y + height <= 520]).toEqual([true, true]);
      expect(await dialog.evaluate((element) => element.contains(document.activeElement))).toBe(true);
      expect(await dialog.locator(".path").innerText()).toMatch(
        new RegExp(`^${host.data.folder}.*kite-${row}\\.png$`),
      );
      await photograph(page, `viewer-${row}-${width}`);

      await page.keyboard.press("Escape");
      await dialog.waitFor({ state: "detached" });
      expect(await tile.evaluate((element) => element === document.activeElement)).toBe(true);
    }
    await page.setViewportSize({ width, height: 1_200 });
    await photograph(page, `grid-${width}`);
  },
);

test("a thousand rows are read a page at a time, and pictures only as they come into view", async (context) => {
  const gemini = {
    imageScale: 0.01,
    override: ({ prompt }) => (prompt === "kite 777" ? "blocked" : undefined),
  };
  const args = { prompts: kites(1_000), economy: true, max_cost_usd: 50 };
  const { host, view } = await showImages(context, args, { gemini, width: 360 });
  await texts(host, ".state").toEqual(["Partly done"]);
  await expect.poll(() => drawn(view.locator(".rows img"))).toBeGreaterThan(0);
  expect(await view.locator(".row").count()).toBe(12);
  expect(host.asked("readResource").filter(({ uri }) => uri.includes("/pieces/")).length).toBeLessThan(12);

  await view.getByRole("combobox", { name: "Rows shown" }).selectOption("997–1000");
  await texts(host, ".key").toEqual(["997", "998", "999", "1000"]);
  await view.getByRole("button", { name: "Failed 1" }).click();
  await texts(host, ".who").toEqual(["777kite 777"]);
});

test("a page of rows is read again only when it can have changed", async (context) => {
  const page = await testPage(context);
  const { minimax, server } = await serve("mcp-hailuo", {
    minimax: { renderMs: Infinity },
    settings: { LONGHAUL_MAX_IN_FLIGHT: "20" },
  });
  const host = await showInHost(page, server, "hailuo_generate_videos", {
    prompts: kites(14),
    max_cost_usd: 10,
  });
  await expect.poll(() => minimax.charges).toHaveLength(14);
  const finish = (prompt) =>
    minimax.tasks.finish(minimax.charges.find((charge) => charge.prompt === prompt).id);
  for (const prompt of kites(12)) finish(prompt);
  await texts(host, ".dot").toEqual(Array(12).fill("Done"));
  const polled = async () => {
    const cardsRead = () => host.asked("readResource").filter(({ uri }) => uri.includes("/cards/")).length;
    await expect.poll(cardsRead).toBeGreaterThan(cardsRead() + 1);
  };
  await polled();

  const before = pagesRead(host).length;
  finish("kite 13");
  await texts(host, ".standing").toEqual([expect.stringContaining("13 succeeded")]);
  await polled();
  expect(pagesRead(host)).toHaveLength(before);
});
