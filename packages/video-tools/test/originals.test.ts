// Faults of the servers that these two replace.
import { ACCOUNT_IDENTIFIERS } from "@longhaul/fakes/acedata";
import { describe, expect, test } from "vitest";
import { BOTH_SERVERS, HELD, numbered, open, SETUPS } from "./setups.ts";

describe.each([SETUPS.aceHailuo, SETUPS.aceSora])("$name", (setup) => {
  test("reads every pending shape as running, null and passing errors included, and shows no account ids", async () => {
    const { fake, ok, call } = await open(setup, HELD);
    const { task_id } = await ok("generate_videos", { prompts: numbered(5) });
    await expect.poll(() => fake.charges).toHaveLength(5);
    const waiting = await call("get_task", { task_id, wait_seconds: 1 });
    expect(waiting.data.items.map(({ state, note }) => [state, note])).toEqual(
      Array(5).fill(["running", undefined]),
    );

    fake.tasks.setState(fake.charges[0].id, "failed");
    fake.tasks.finish();
    const ended = await call("get_task", { task_id, wait_seconds: 45 });
    expect(ended.data.job.counts).toMatchObject({ succeeded: 4, failed: 1 });
    for (const id of Object.values(ACCOUNT_IDENTIFIERS))
      expect(JSON.stringify([waiting, ended])).not.toContain(id);
  });

  test("does not say to poll a submit that failed with a task id", async () => {
    const { fake, generate } = await open(setup);
    const body = { success: false, task_id: "t1", error: { code: "api_error", message: "no capacity" } };
    fake.inject("submit", { kind: "reply", status: 200, body });
    expect(await generate()).toMatchObject({
      job: { state: "failed", error: expect.stringContaining("no capacity") },
      mcp_async_submission: { should_poll: false },
    });
  });

  test("tells an empty balance and moderation from a bad token, and reads an error that is a string", async () => {
    const { fake, refused } = await open(setup);
    fake.inject("submit", { kind: "reply", status: 403 });
    fake.inject("submit", { kind: "reply", status: 403, body: { error: "The prompt was blocked" } });
    const [balance, moderation] = [await refused(), await refused()];

    expect(balance).toContain("Top up");
    expect(moderation).toContain("The prompt was blocked");
    expect(balance + moderation).not.toContain("ACEDATACLOUD_API_TOKEN");
  });

  test("says that the original's default variables have no effect", async () => {
    const variable = `${setup.prefix.toUpperCase()}_DEFAULT_MODEL`;
    const { sandbox, fake, generate } = await open(setup, {
      env: { [variable]: "dearer", MCP_TRANSPORT: "http" },
    });
    await generate();
    expect(fake.charges[0].model).toBe(setup.prefix === "sora" ? "sora-2" : "minimax-t2v");
    expect((await sandbox.run(`mcp-${setup.prefix}`, ["doctor"])).stdout).toContain(
      `${variable}: is set, and has no effect`,
    );
  });
});

describe.each(BOTH_SERVERS)("$name", (setup) => {
  test("serves HTTP on loopback, with a card and a list of actions that match its real tools", async () => {
    const { server, ok } = await (await open(setup)).start({ transport: "http" });
    const { tools } = await server.client.listTools();
    const card = await (await fetch(new URL("/.well-known/mcp/server-card.json", server.url))).json();
    const actions = (await ok("list_actions")).actions.map((action) => [
      action.name,
      action.arguments.map((name) => name.replace("*", "")),
    ]);

    expect(server.url.hostname).toBe("127.0.0.1");
    expect(card.tools.map(({ name }) => name)).toEqual(tools.map(({ name }) => name));
    expect(actions).toEqual(
      tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties ?? {})]),
    );
  });
});
