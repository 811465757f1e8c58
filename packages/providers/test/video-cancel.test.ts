import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "./adapter-call.ts";

/** A queued task, and a call on which `meanwhile` happens between its status and the cancel. */
async function queuedTask(name, meanwhile) {
  const { adapter, fake, call } = await connect(name);
  const { id } = fake.tasks.seed(name === "minimax-v2" ? { version: "v2" } : {}, "queued");
  const request = async (sent) => {
    const response = await call.http.request(sent);
    if (sent.method !== "DELETE") meanwhile(fake, id);
    return response;
  };
  return { fake, id, cancel: () => adapter.cancel({ id }, { ...call, http: { request, redact: String } }) };
}

test.each(["minimax-v2", "videos-gateway"])("%s deletes nothing on a status that came late", async (name) => {
  onTestFinished(() => vi.useRealTimers());
  const { fake, id, cancel } = await queuedTask(name, ({ tasks }) => {
    vi.setSystemTime(Date.now() + 60_000);
    tasks.finish();
  });
  await expect(cancel()).rejects.toMatchObject({ fault: "unavailable" });
  expect(fake.tasks.get(id).state).toBe("succeeded");
});

test("says so when MiniMax deletes a video that ended in the instant before its cancel", async () => {
  const { fake, id, cancel } = await queuedTask("minimax-v2", ({ tasks }) => tasks.finish());
  expect(await cancel()).toMatchObject({ state: "expired", reason: expect.stringContaining("deleted") });
  expect([...fake.tasks.deletedLate]).toEqual([id]);
});
