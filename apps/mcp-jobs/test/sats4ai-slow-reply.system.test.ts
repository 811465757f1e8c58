import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { type Sats, withSats4Ai } from "./harness.ts";

// A request's timeout is not a setting, so this takes real time.
test("waits 45 seconds for the reply to a recording, and sends it once", { timeout: 180_000 }, async () => {
  const { sandbox, fake, server } = await withSats4Ai({ autoPay: true }, { built: true });
  fake.inject("submit", { kind: "delay", ms: 45_000 });
  const { requestId } = await server.ok<Sats>("transcribe_audio", {
    audioPath: await sandbox.write("short.mp3", randomBytes(3_000_001)),
  });
  await server.ok("await_result", { requestId, waitSeconds: 30 });
  expect(await server.ok("await_result", { requestId })).toMatchObject({ status: "completed" });
  expect(fake.tasks.all()).toHaveLength(1);
});
