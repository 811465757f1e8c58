import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { TestContext } from "vitest";

/** Without these, Chromium calls Google's hosts at every start. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

/** A page in headless Chromium, which is closed when the test ends. Skips the test where there is no Chromium. */
export async function testPage(
  { skip, onTestFinished }: TestContext,
  options?: BrowserContextOptions,
): Promise<Page> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) return skip("There is no chromium on PATH");
  const browser = await chromium.launch({
    executablePath,
    args: [...OFFLINE, "--disable-gpu", "--no-first-run"],
  });
  onTestFinished(() => browser.close());
  return browser.newPage(options);
}
