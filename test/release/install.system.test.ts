// What a user installs, from one packing, in folders outside the checkout. It needs the npm registry.
import { mkdtempSync, realpathSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { sampleImage } from "@longhaul/fakes";
import { answerFor, startGemini } from "@longhaul/fakes/gemini";
import { launch } from "@longhaul/testing";
import { builtSandbox, describeServer } from "@longhaul/testing/suite";
import { execa } from "execa";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packBundle, packTarballs } from "../../scripts/release/pack.ts";
import { membersOf, publicMembers, ROOT, readJson, tarballName } from "../../scripts/release/workspace.ts";
import { expectCleanStdout, expectMainJob, expectToOutliveHost, MAIN_JOBS } from "./main-jobs.ts";

const SLOW = 600_000;
const MOST_BYTES = 24_000_000;
const MOST_PACKAGES = 10;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "longhaul-install-")));
const tarballOf = ({ manifest }) => join(scratch, tarballName(manifest));
const apps = membersOf("apps").map((app) => ({ ...app, name: basename(app.folder) }));

async function install(name, ...packages) {
  const cwd = join(scratch, name);
  await mkdir(cwd, { recursive: true });
  await execa("npm", ["install", "--prefer-offline", "--prefix", cwd, ...packages], { cwd });
  return cwd;
}

async function filesBelow(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
}

beforeAll(() => packTarballs(scratch), SLOW);
afterAll(() => rm(scratch, { recursive: true, force: true, maxRetries: 5 }));

test.each(publicMembers())("$folder packs cleanly, with its README and licence", async (member) => {
  const tarball = new Uint8Array(await readFile(tarballOf(member))).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);

  const { stdout } = await execa("tar", ["-tf", tarballName(member.manifest)], { cwd: scratch, lines: true });
  expect(stdout).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
  expect(stdout.filter((path) => path.endsWith(".cache"))).toEqual([]);
});

describe.each(apps)("$name", (app) => {
  let cwd: string;
  beforeAll(async () => {
    cwd = await install(app.name, tarballOf(app));
  }, SLOW);

  test("installs small, with no install script and with the notices of what it bundles", async () => {
    const { packages } = readJson(cwd, "node_modules/.package-lock.json");
    const sizes = await Promise.all((await filesBelow(cwd)).map(async (path) => (await stat(path)).size));

    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(MOST_BYTES);
    expect(Object.keys(packages).length).toBeLessThan(MOST_PACKAGES);
    expect(Object.values(packages).filter(({ hasInstallScript }) => hasInstallScript)).toEqual([]);
    const folder = join(cwd, "node_modules", app.manifest.name);
    expect(Object.keys(readJson(folder, "package.json").dependencies)).toEqual(["libsql"]);
    const notices = await readFile(join(folder, "dist/THIRD_PARTY_NOTICES.txt"), "utf8");
    expect(notices).toMatch(/^preact \S+ \(MIT\)/m);
    expect(notices).toMatch(/^zod \S+ \(MIT\)\s+MIT/m);
  });

  test("runs its main job through npx", () => expectMainJob(app.name, cwd));

  test("keeps stdout for the protocol while it logs all that it can", () =>
    expectCleanStdout(app.name, join(cwd, "node_modules", app.manifest.name, "dist/cli.js")));

  test("finishes a job after its host is killed", () =>
    expectToOutliveHost(app.name, { command: join(cwd, "node_modules/.bin", app.name), args: [] }));

  test("makes an MCPB bundle that starts with every field left empty, and outlives its host", async () => {
    const sandbox = await builtSandbox();
    // With this machine's SQLite alone: compressing every desktop's takes long and proves no more here.
    const nodeModules = join(sandbox.root, "node_modules");
    const filter = (path) => !/@longhaul|\.bin$|-musl$/.test(path);
    await cp(join(cwd, "node_modules"), nodeModules, { recursive: true, filter });
    const mcpbPath = await packBundle(app, nodeModules, sandbox.root);
    await rm(nodeModules, { recursive: true });

    const extensionPath = join(sandbox.root, "unpacked");
    await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true });
    const manifest = readJson(extensionPath, "manifest.json");
    const host = { extensionPath, systemDirs: {}, userConfig: {}, pathSeparator: "/" };
    const { command, args, env } = await getMcpConfigForManifest({ manifest, ...host });
    const options = { env: { ...env, ...sandbox.env } };
    const { tools } = await (await sandbox.start(args[0], options)).client.listTools();

    expect(tools.map(({ name }) => name)).toEqual(manifest.tools.map(({ name }) => name));
    expect((await sandbox.run(args[0], ["doctor"], options.env)).stdout).toMatch(/^ok +Ledger/m);
    await expectToOutliveHost(app.name, { command, args, env });
  });
});

// A sheet's merge and a contact sheet run code that is not loaded until the provider has answered.
test.each(apps.filter(({ name }) => name.endsWith("-batch")))(
  "$name, started by npx, finishes a job after its host is killed and npx has cleared its copy",
  { timeout: SLOW },
  async (app) => {
    const cache = join(scratch, "npm-cache");
    const args = ["-y", "-p", tarballOf(app), app.name];
    // Only the download has this machine's npm settings, which say where the registry is.
    await execa("npx", ["--cache", cache, "--prefer-offline", ...args, "--version"], { cwd: scratch });

    const env = { npm_config_cache: cache, npm_config_offline: "true", npm_config_update_notifier: "false" };
    await expectToOutliveHost(app.name, { command: "npx", args, env }, () =>
      rm(join(cache, "_npx"), { recursive: true }),
    );
  },
);

async function buildExample(name) {
  await cp(join(ROOT, "examples", name), join(scratch, name), { recursive: true });
  const libraries = publicMembers().filter((member) => member.folder.startsWith("packages/"));
  await execa("npm", ["run", "build"], { cwd: await install(name, ...libraries.map(tarballOf)) });
}

describe("the example, built from the packed packages", () => {
  const folder = join(scratch, "mcp-postcards");
  beforeAll(() => buildExample("mcp-postcards"), SLOW);

  describeServer({
    name: "mcp-postcards",
    script: join(folder, "dist/cli.js"),
    startFake: async (sandbox) =>
      sandbox.use((await import(pathToFileURL(join(folder, "dist/fake.js")).href)).startPostcards()),
    purchase: () => ({ tool: "paint_postcard", args: { scene: "a harbour" } }),
    wait: (id) => ({ tool: "get_postcard", args: { id, wait_seconds: 45 } }),
  });
});

test("the program that opens Longhaul is built from the packed packages, and its work outlives it", {
  timeout: SLOW,
}, async () => {
  await buildExample("caption-photos");
  const script = join(scratch, "caption-photos/dist/main.js");
  const sandbox = await builtSandbox({ LONGHAUL_LINGER_MS: "1" });
  const failing = new Set(["Caption the photo mug."]);
  const override = ({ prompt }) => (failing.delete(prompt) ? "blocked" : undefined);
  const gemini = await sandbox.use(startGemini({ override }));
  for (const name of ["kite", "mug"]) await sandbox.write(`photos/${name}.png`, sampleImage(name));

  const slow = gemini.inject("submit", { kind: "hold" });
  const { child, exited } = launch(script, [], { env: sandbox.env, cwd: sandbox.root });
  onTestFinished(() => void child.kill("SIGKILL"));
  await expect.poll(() => gemini.charges).not.toEqual([]);
  expect(sandbox.runners()).toMatchObject([{ server: "library" }]);
  child.kill("SIGKILL");
  await exited;
  slow.clear();
  await expect.poll(() => sandbox.runners()).toEqual([]);
  expect(gemini.charges).toHaveLength(2);

  // Its next run finds the table, retries the one failure, and exits by itself.
  const { code, stdout, stderr } = await sandbox.run(script, []);
  expect(code, stderr).toBe(0);
  for (const name of ["kite", "mug"])
    expect(stdout).toContain(`${name}: ${answerFor(`Caption the photo ${name}.`)}`);
  expect(gemini.charges).toHaveLength(3);
});

test("npm installs the last commit from git, and gives five commands that run", { timeout: SLOW }, async ({
  skip,
}) => {
  const { failed } = await execa("git", ["rev-parse", "HEAD"], { cwd: ROOT, reject: false });
  if (failed) skip("This copy is not a git checkout");
  const cwd = await install("from git", `git+${pathToFileURL(ROOT)}`);

  expect(await readdir(join(cwd, "node_modules/.bin"))).toEqual(
    expect.arrayContaining(Object.keys(MAIN_JOBS)),
  );
  expect((await filesBelow(cwd)).filter((path) => path.endsWith(".cache"))).toEqual([]);
  for (const { name } of apps) await expectMainJob(name, cwd);
});
