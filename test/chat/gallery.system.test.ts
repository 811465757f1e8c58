import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { startMinimax } from "@longhaul/fakes/minimax";
import { testPage } from "@longhaul/testing/browser";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { showInHost } from "./host.ts";

const MARKUP = `<img src=x onerror="document.title='ran'"> & <b>a kite</b></script>`;

async function hailuo(options = {}) {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startMinimax({ renderMs: Infinity, ...options }));
  return { sandbox, fake, server: await sandbox.start("mcp-hailuo") };
}

function stateIn({ view }) {
  return expect.poll(() => view.locator(".state").allTextContents());
}

test("a card goes from running to a playing video, with its prompt as text", async (context) => {
  const page = await testPage(context);
  const { fake, server } = await hailuo();
  const host = await showInHost(page, server, "hailuo_generate_video", { prompt: MARKUP });
  const { view } = host;
  await stateIn(host).toEqual(["Running"]);
  expect(await view.locator(".cost").textContent()).toMatch(/^about \$\d/);
  expect(await view.locator("time").count()).toBe(1);
  expect(await view.getByRole("progressbar").count()).toBe(1);

  fake.tasks.finish();
  await stateIn(host).toEqual(["Done"]);
  const video = view.locator("video");
  await expect.poll(() => video.evaluate(({ readyState }) => readyState)).toBeGreaterThan(1);
  await video.press("Space");
  await expect.poll(() => video.evaluate(({ currentTime }) => currentTime)).toBeGreaterThan(0.2);

  expect(await view.getByRole("heading").textContent()).toBe(MARKUP);
  expect(await view.locator("img, b").count()).toBe(0);
  expect(host.asked("callTool")).toEqual([]);
  expect(host.faults).toEqual([]);
});

test("opens and downloads a result, and gives its path where the host refuses", async (context) => {
  const page = await testPage(context);
  const { server } = await hailuo({ renderMs: 0, videoBytes: 1_500_001 });
  const host = await showInHost(page, server, "hailuo_generate_video", {
    prompt: "A kite",
    wait_seconds: 45,
  });
  const [path] = host.data.job.files;
  await host.view.getByRole("button", { name: `Download ${basename(path)}` }).press("Enter");
  await expect.poll(() => host.asked("downloadFile")).toHaveLength(1);
  const [{ resource }] = host.asked("downloadFile")[0].contents;
  expect(resource.blob === (await readFile(path, "base64"))).toBe(true);

  host.refuses = true;
  await host.view
    .getByRole("button", { name: /^Open/ })
    .and(host.view.locator(":not([aria-busy=true])"))
    .click();
  expect(await host.view.getByRole("alert").textContent()).toContain(path);
  expect(host.asked("openLink")).toMatchObject([{ url: pathToFileURL(path).href }]);
});

test("fetches a large video only when asked", async (context) => {
  const page = await testPage(context);
  const { server } = await hailuo({ renderMs: 0, videoBytes: 12_000_000 });
  const host = await showInHost(page, server, "hailuo_generate_video", {
    prompt: "A kite",
    wait_seconds: 45,
  });
  const pieces = () => host.asked("readResource").filter(({ uri }) => uri.includes("/pieces/"));
  const play = host.view.getByRole("button", { name: "Play (12.0 MB)" });
  await play.hover();
  expect(pieces()).toHaveLength(0);
  await play.click();
  await expect
    .poll(() => host.view.locator("video").evaluate(({ currentTime }) => currentTime))
    .toBeGreaterThan(0);
  expect(pieces()).toHaveLength(21);
});

test("cancels by keyboard, after asking, and tells the model", async (context) => {
  const page = await testPage(context);
  const { fake, server } = await hailuo();
  const host = await showInHost(page, server, "hailuo_generate_video", { prompt: "A kite" });
  await host.view.getByRole("button", { name: "Cancel" }).waitFor();
  for (const key of ["Tab", "Enter", "Enter"]) await page.keyboard.press(key);
  expect(host.asked("callTool")).toEqual([]);

  await page.keyboard.press("Enter");
  await host.view.getByRole("button", { name: "Keep" }).waitFor();
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await stateIn(host).toEqual(["Cancelled"]);
  expect(fake.tasks.all()).toMatchObject([{ state: "cancelled" }]);
  await expect.poll(() => JSON.stringify(host.asked("updateModelContext"))).toContain(host.data.job.id);
});

test.for([360, 760])("a double click anywhere on Cancel only asks, at %i px", async (width, context) => {
  const page = await testPage(context);
  const { server } = await hailuo();
  const host = await showInHost(page, server, "hailuo_generate_video", { prompt: "A kite" }, { width });
  const button = (name) => host.view.getByRole("button", { name, exact: true });
  const box = await button("Cancel").boundingBox();
  for (const x of [box.x + 1, box.x + box.width - 1]) {
    const y = box.y + box.height / 2;
    await page.mouse.dblclick(x, y, { delay: 30 });
    await button("Cancel job").waitFor();
    // A second click that is too slow to count as a double one lands on Keep.
    await page.mouse.click(x, y);
    await button("Cancel").waitFor();
  }
  expect(host.asked("callTool")).toEqual([]);
});

test("continues a list past its first page, with the same filter", async (context) => {
  const page = await testPage(context);
  const { server } = await hailuo();
  const prompts = ["a boat", ...Array.from({ length: 22 }, (_, at) => `kite ${at}`)];
  for (const prompt of prompts) await server.ok("hailuo_generate_video", { prompt });
  const { view, data } = await showInHost(page, server, "hailuo_list_tasks", { text: "kite" });
  expect(data.items).toHaveLength(20);
  await view.locator(".cost").first().waitFor();
  await view.getByRole("button", { name: "Show more jobs (10)" }).click();
  await expect.poll(() => view.getByRole("heading").allTextContents()).toEqual(prompts.slice(1).reverse());
  expect(await view.getByRole("button", { name: /Show more/ }).count()).toBe(0);
});

test("says when the server is away, and catches up when another takes over", async (context) => {
  const page = await testPage(context);
  const { sandbox, fake, server } = await hailuo();
  const host = await showInHost(page, server, "hailuo_generate_video", { prompt: "A kite" });
  await host.view.locator(".cost").waitFor();
  await server.leave();
  await host.view.getByText("The server is not answering").waitFor();

  fake.tasks.finish();
  host.server = await sandbox.start("mcp-hailuo");
  await stateIn(host).toEqual(["Done"]);
  expect(await host.view.locator(".banner").count()).toBe(0);
});

test("follows the host's theme, and pages a long list within 360 px", async (context) => {
  const page = await testPage(context);
  const { server } = await hailuo({ renderMs: 0 });
  const buy = (_, index) =>
    server.ok("hailuo_generate_video", { prompt: `${index}${"w".repeat(150)}`, wait_seconds: 45 });
  await Promise.all(Array.from({ length: 14 }, buy));
  const host = await showInHost(page, server, "hailuo_list_tasks", {}, { width: 360 });
  const { view } = host;
  await view.getByRole("button", { name: "Show more jobs (2)" }).press("Enter");
  await expect.poll(() => view.locator("figure").count()).toBe(14);
  expect(await view.locator("html").evaluate(({ scrollWidth }) => scrollWidth)).toBe(360);

  const surface = () =>
    view
      .getByRole("article")
      .first()
      .evaluate((card) => getComputedStyle(card).backgroundColor);
  expect(await surface()).toBe("rgb(255, 255, 255)");
  await host.restyle({ theme: "dark" });
  await expect.poll(surface).toBe("rgb(29, 31, 36)");
  await host.restyle({
    theme: "dark",
    styles: { variables: { "--color-background-primary": "rgb(1, 2, 3)" } },
  });
  await expect.poll(surface).toBe("rgb(1, 2, 3)");
});

test("shows the result as it came in a host that passes nothing on", async (context) => {
  const page = await testPage(context);
  const { server } = await hailuo({ renderMs: 0 });
  const args = { prompt: "A kite", wait_seconds: 45 };
  const host = await showInHost(page, server, "hailuo_generate_video", args, { capabilities: {} });
  await host.view.getByText(host.data.job.files[0]).waitFor();
  expect(await host.view.getByRole("button").count()).toBe(0);
  expect(host.requests).toEqual([]);
});

test.for([
  [{ dry_run: true }, "Dry run"],
  [{ duration: 999 }, "Nothing was billed"],
])("shows the words of a result without a job: %j", async ([args, words], context) => {
  const page = await testPage(context);
  const { server } = await hailuo();
  const { view } = await showInHost(page, server, "hailuo_generate_video", { prompt: "A kite", ...args });
  await expect.poll(() => view.locator(".message").textContent()).toContain(words);
});
