import { expect, test } from "vitest";
import { CALL, type Sats, withSats4Ai } from "./harness.ts";

async function unconfirmedCall() {
  const setting = await withSats4Ai({ autoPay: true, confirmCalls: true });
  const { requestId } = await setting.server.ok<Sats>("ai_call", CALL);
  const waiting = await setting.server.call<Sats>("await_result", { requestId });
  return { ...setting, requestId, waiting, sessionId: waiting.data.sessionId };
}

test.each(["legacy", "modern"] as const)(
  "asks a %s host's user before a call, naming the number and the task",
  async (era) => {
    const asked: string[] = [];
    const { fake, server } = await withSats4Ai(
      {},
      { era, answer: (question) => (asked.push(question) === 1 ? "decline" : "accept") },
    );
    const typed = { ...CALL, phoneNumber: "+1 (415) 555-0123" };

    expect(await server.fails("ai_call", typed)).toContain("did not agree");
    expect(fake.payments).toEqual([]);
    expect(await server.ok("ai_call", typed)).toMatchObject({ job: { state: "awaiting_payment" } });
    expect(asked[1]).toMatch(/\+14155550123, a real person.*Book a table/);
    for (const phoneNumber of ["415 555 0123", "+44 (0)20 7946 0000"])
      expect(await server.fails("ai_call", { ...CALL, phoneNumber })).toContain(
        "not an international number",
      );
  },
);

test("rings only once confirmed, and only once", async () => {
  const { fake, server, requestId, waiting, sessionId } = await unconfirmedCall();
  const question = "On whose behalf is the call made?";
  expect(waiting.data).toMatchObject({ state: "pending_confirm", questions: [question] });
  for (const fact of [question, sessionId, "confirm_ai_call"]) expect(waiting.text).toContain(fact);
  expect(fake.charges).toEqual([]);

  const confirmation = { sessionId, answers: { [question]: "Sam's" } };
  await Promise.all([server.ok("confirm_ai_call", confirmation), server.ok("confirm_ai_call", confirmation)]);
  expect(await server.ok("await_result", { requestId })).toMatchObject({
    status: "completed",
    summary: "The callee agreed.",
  });
  expect(await server.ok("confirm_ai_call", confirmation)).toMatchObject({ requestId, status: "completed" });
  expect(fake.count("confirm")).toBe(1);
  expect(fake.tasks.all()[0]?.order.args.answers).toEqual(confirmation.answers);
});

test("keeps a confirmation whose caller has left", async () => {
  const { fake, server, requestId, sessionId } = await unconfirmedCall();
  const held = fake.inject("confirm", { kind: "hold" });
  const leaving = new AbortController();
  const confirming = server.call("confirm_ai_call", { sessionId }, { signal: leaving.signal });
  await expect.poll(() => held.hits).toBe(1);
  leaving.abort();
  await expect(confirming).rejects.toThrow();
  await server.ok("list_jobs");
  held.clear();

  await expect
    .poll(() => server.ok("check_job_status", { requestId }))
    .toMatchObject({ status: "completed" });
});

test("sends a confirmation again after a clear no, and never after a lost reply", async () => {
  const { fake, server, sessionId } = await unconfirmedCall();
  fake.inject("confirm", { kind: "throttle" });
  fake.inject("confirm", { kind: "drop" });

  expect(await server.fails("confirm_ai_call", { sessionId })).toContain("Nobody was rung");
  expect(await server.fails("confirm_ai_call", { sessionId })).toContain("may have been rung");
  await expect
    .poll(() => server.ok("confirm_ai_call", { sessionId }))
    .toMatchObject({ next: expect.stringContaining("request_refund") });
  expect(fake.count("confirm")).toBe(2);
});

test("drops a call that is cancelled before its confirmation", async () => {
  const { fake, server, requestId, sessionId } = await unconfirmedCall();
  expect(await server.ok("cancel_job", { id: requestId })).toMatchObject({ job: { state: "cancelled" } });
  await server.ok("confirm_ai_call", { sessionId });
  expect(fake.count("confirm")).toBe(0);
});
