import { startAceData } from "@longhaul/fakes/acedata";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { testSandbox } from "@longhaul/testing/suite";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/release/workspace.ts";

/** With the sandbox's environment and no other, so that neither a real key nor a real address can get in. */
function live({ env, root }, ...args) {
  return execa(process.execPath, ["--import", "tsx", "scripts/live/main.ts", ...args], {
    cwd: ROOT,
    env: { ...env, TMPDIR: root, TEMP: root },
    extendEnv: false,
    lines: true,
    reject: false,
  });
}

const named = (lines, verdict) => lines.flatMap((line) => line.match(`^${verdict} +([\\w-]+):`)?.[1] ?? []);

test("prints its cap first, then buys one job of each kind on every provider that is set", async () => {
  const sandbox = await testSandbox();
  const images = { imageScale: 0.1 };
  const [gemini, ...others] = await Promise.all(
    [
      startGemini(images),
      startMinimax(),
      startAceData(),
      startVideosGateway(),
      startOpenAiImages(images),
      startOpenAiImages({ ...images, flavour: "nexos" }),
      startFal(),
      startReplicate(),
      startSats4Ai({ autoPay: true }),
    ].map(sandbox.use),
  );
  const recording = await sandbox.write("hello.mp3", "ID3\x03\0\0\0\0\0\0 a recording");
  const models = ["--model", "fal=demo/sketch/fast", "--model", "replicate=demo/sketch"];
  const { stdout, exitCode } = await live(sandbox, "--sats4ai", recording, ...models);

  expect(stdout[0]).toMatch(/^Cap: \$1\.28\./);
  expect(named(stdout, "ok"), stdout.join("\n")).toHaveLength(10);
  expect(gemini.charges).toHaveLength(2);
  for (const { charges } of others) expect(charges).toHaveLength(1);
  expect(exitCode).toBe(0);
});

test("runs only the checks that are named", async () => {
  const sandbox = await testSandbox();
  const [openRouter, minimax] = await Promise.all([startOpenRouter(), startMinimax()].map(sandbox.use));

  expect(named((await live(sandbox, "openrouter")).stdout, "ok")).toEqual(["openrouter"]);
  expect([openRouter.charges.length, minimax.count()]).toEqual([1, 0]);
});

test("skips providers with no key and Sats4AI, and fails where a job does", async () => {
  const sandbox = await testSandbox();
  const [minimax, sats4ai] = await Promise.all([sandbox.use(startMinimax()), sandbox.use(startSats4Ai())]);
  minimax.inject("submit", { kind: "reply", status: 402 });
  const { stdout, exitCode } = await live(sandbox);

  expect(stdout[0]).toMatch(/^Cap: \$0\.10\./);
  expect(named(stdout, "FAIL")).toEqual(["minimax"]);
  expect(named(stdout, "skip")).toHaveLength(10);
  expect(sats4ai.count()).toBe(0);
  expect(exitCode).toBe(1);
});

test("sends nothing with --plan, or after a misspelt name", async () => {
  const sandbox = await testSandbox();
  const minimax = await sandbox.use(startMinimax());

  expect(named((await live(sandbox, "--plan")).stdout, "plan")).toEqual(["minimax"]);
  expect((await live(sandbox, "minimux")).exitCode).toBe(2);
  expect(minimax.count()).toBe(0);
});
