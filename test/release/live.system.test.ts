import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { startAceData } from "@longhaul/fakes/acedata";
import { startAnthropic } from "@longhaul/fakes/anthropic";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startCompatible, startOpenAi } from "@longhaul/fakes/openai";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { listRunners } from "@longhaul/job-engine";
import { killRunners } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/release/workspace.ts";
import { isGroupRunning, killGroup } from "./process-group.ts";

/** With the sandbox's environment and no other, so that neither a real key nor a real address can get in. */
function live({ env, root }, ...args) {
  const run = execa(process.execPath, ["--import", "tsx", "scripts/live/main.ts", ...args], {
    cwd: ROOT,
    env: { ...env, TMPDIR: root, TEMP: root },
    extendEnv: false,
    lines: true,
    reject: false,
    detached: true,
  });
  onTestFinished(async () => {
    killGroup(run.pid);
    for (const ledger of await ledgersBelow(root)) await killRunners(ledger);
  });
  return run;
}

async function ledgersBelow(root) {
  return (await readdir(root)).flatMap((name) => (name.startsWith("longhaul-live-") ? join(root, name) : []));
}

/** The servers are in the script's process group. A background runner would not be. */
async function expectNothingLeft({ root }, { pid }) {
  await expect.poll(() => isGroupRunning(pid)).toBe(false);
  expect((await ledgersBelow(root)).map(listRunners)).toEqual([[]]);
}

const named = (lines, verdict) => lines.flatMap((line) => line.match(`^${verdict} +([\\w-]+):`)?.[1] ?? []);

test("prints its cap first, then buys one job of each kind on every provider that is set", async () => {
  const sandbox = await builtSandbox();
  const images = { imageScale: 0.1 };
  const fakes = await Promise.all(
    [
      startGemini(images),
      startMinimax(),
      startOpenAi(images),
      startAnthropic(),
      startCompatible(),
      startAceData(),
      startVideosGateway(),
      startOpenAiImages({ ...images, flavour: "nexos" }),
      startFal(),
      startReplicate(),
      startSats4Ai({ autoPay: true }),
    ].map(sandbox.use),
  );
  const recording = await sandbox.write("hello.mp3", "ID3\x03\0\0\0\0\0\0 a recording");
  const models = ["fal=demo/sketch/fast", "replicate=demo/sketch", "compatible=llama4"].flatMap((choice) => [
    "--model",
    choice,
  ]);
  const run = live(sandbox, "--sats4ai", recording, ...models);
  const { stdout, exitCode } = await run;

  expect(stdout[0]).toMatch(/^Cap: \$1\.34\./);
  expect(named(stdout, "ok"), stdout.join("\n")).toHaveLength(16);
  expect(named(stdout, "plan")[0]).toBe("gemini-batch");
  expect(fakes[0].charges.map(({ kind }) => kind)[0]).toBe("batch");
  expect(fakes.map(({ charges }) => charges.length)).toEqual([2, 2, 3, 2, 1, 1, 1, 1, 1, 1, 1]);
  expect(exitCode).toBe(0);
  await expectNothingLeft(sandbox, run);
});

test("fails where a Gemini batch ignores its schema", async () => {
  const sandbox = await builtSandbox();
  const gemini = await sandbox.use(startGemini({ override: () => ({ answer: '{"colour":"red"}' }) }));
  const { stdout, exitCode } = await live(sandbox, "gemini-batch");

  expect([named(stdout, "FAIL"), exitCode]).toEqual([["gemini-batch"], 1]);
  expect(await readFile(gemini.batches[0].spec.inputPath, "utf8")).toContain('"responseSchema":');
});

test("refuses a model that costs more than the cap, whatever budget the user has set", async () => {
  const sandbox = await builtSandbox({ LONGHAUL_DAILY_BUDGET_USD: "100" });
  const gemini = await sandbox.use(startGemini({ imageScale: 0.1 }));
  const { stdout } = await live(sandbox, "gemini", "--model", "gemini=gemini-3-pro-image");

  expect(stdout.join("\n")).toMatch(/^FAIL +gemini: .*\$0\.05/m);
  expect(gemini.count("submit")).toBe(0);
});

test.each([
  ["Ctrl-C", (pid) => process.kill(-pid, "SIGINT")],
  ["SIGKILL for the script alone", (pid) => process.kill(pid, "SIGKILL")],
])("after %s, leaves nothing that could buy a job that was waiting", async (_how, interrupt) => {
  const sandbox = await builtSandbox({ LONGHAUL_BACKGROUND: "on" });
  const minimax = await sandbox.use(startMinimax());
  const busy = minimax.inject("submit", { kind: "overload" }, { times: Infinity });
  const run = live(sandbox);
  await expect.poll(() => busy.hits).toBeGreaterThan(0);

  interrupt(run.pid);
  await run;
  await expectNothingLeft(sandbox, run);
});

test("runs only the checks that are named", async () => {
  const sandbox = await builtSandbox();
  const [openRouter, minimax] = await Promise.all([startOpenRouter(), startMinimax()].map(sandbox.use));

  expect(named((await live(sandbox, "openrouter")).stdout, "ok")).toEqual(["openrouter"]);
  expect([openRouter.charges.length, minimax.count()]).toEqual([1, 0]);
});

test("skips providers with no key and Sats4AI, and fails where a job does", async () => {
  const sandbox = await builtSandbox();
  const [minimax, sats4ai] = await Promise.all([sandbox.use(startMinimax()), sandbox.use(startSats4Ai())]);
  minimax.inject("submit", { kind: "reply", status: 402 }, { skip: 1 });
  const { stdout, exitCode } = await live(sandbox);

  expect(stdout[0]).toMatch(/^Cap: \$0\.11\./);
  expect([named(stdout, "ok"), named(stdout, "FAIL")]).toEqual([["minimax-speech"], ["minimax"]]);
  expect(named(stdout, "skip")).toHaveLength(15);
  expect(sats4ai.count()).toBe(0);
  expect(exitCode).toBe(1);
});

test("sends nothing with --plan, or after a misspelt name", async () => {
  const sandbox = await builtSandbox();
  const minimax = await sandbox.use(startMinimax());

  expect(named((await live(sandbox, "--plan")).stdout, "plan")).toEqual(["minimax-speech", "minimax"]);
  expect((await live(sandbox, "minimux")).exitCode).toBe(2);
  expect(minimax.count()).toBe(0);
});
