import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { bearer, buy, deployment, METRICS_TOKEN } from "./support.ts";

const statusOf = async ({ url }, path) => (await fetch(new URL(path, url))).status;

test("gives metrics that name no owner, and logs in JSON that hold no token", async () => {
  const { replica } = await deployment({ settings: { LOG_FORMAT: "json", LOG_LEVEL: "debug" } });
  const server = await replica({ built: true });
  const { cost, links } = await buy(server, { wait_seconds: 45 });
  await (await fetch(links[0])).arrayBuffer();
  const response = await fetch(new URL("/metrics", server.url), { headers: bearer(METRICS_TOKEN) });
  const text = await response.text();

  expect(response.headers.get("content-type")).toBe("text/plain; version=0.0.4; charset=utf-8");
  expect(text.match(/(?<=^# TYPE longhaul_).*/gm)).toEqual([
    "jobs gauge",
    "oldest_due_job_age_seconds gauge",
    "spending_usd gauge",
    "spending_sats gauge",
    "unpriced_jobs gauge",
    "upstream_request_duration_seconds histogram",
  ]);
  expect(text).toContain('longhaul_jobs{state="succeeded"} 1\n');
  expect(text).toContain("longhaul_oldest_due_job_age_seconds 0\n");
  expect(text).toMatch(new RegExp(`longhaul_spending_usd{server="mcp-hailuo",.*} ${cost.usd}\n`));
  expect(text).toContain('_seconds_bucket{le="+Inf",service="minimax",method="POST",status="200"} 1\n');
  expect(text).not.toContain("ada");

  await server.leave();
  const { stderr } = server.output;
  expect(
    stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({ level: "debug", message: "Request", route: "/mcp", owner: "ada" }),
  );
  expect(stderr).not.toMatch(/token-of|\/files\//);
});

test("is alive, and not ready, while its ledger cannot be used", async () => {
  const { sandbox, replica } = await deployment();
  const sound = await replica();
  const broken = await replica({ env: { LONGHAUL_HOME: await sandbox.write("a-file", "not a folder") } });

  expect([await statusOf(sound, "/health"), await statusOf(sound, "/ready")]).toEqual([200, 200]);
  expect([await statusOf(broken, "/health"), await statusOf(broken, "/ready")]).toEqual([200, 503]);
});

test("drains on SIGTERM: not ready, waits answered, the paid request finished", async () => {
  const { fake, replica } = await deployment({ renderMs: Infinity });
  const server = await replica({ built: true });
  const { id } = await buy(server);
  const waiting = new Promise((onprogress) => {
    server.wait = server.ok("hailuo_get_task", { task_id: id, wait_seconds: 45 }, { onprogress });
  });
  const held = fake.inject("submit", { kind: "hold" });
  const buying = buy(server, { prompt: "A canoe" });
  await waiting;
  await expect.poll(() => held.hits).toBe(1);

  const leaving = server.leave();
  expect((await server.wait).job).toMatchObject({ id, state: "running" });
  const bought = await buying;
  expect([bought.state, await statusOf(server, "/ready")]).toEqual(["submitting", 503]);
  held.clear();
  expect(await leaving).toBe(0);

  fake.tasks.finish();
  const { job } = await (await replica()).ok("hailuo_get_task", { task_id: bought.id, wait_seconds: 45 });
  expect(job.state).toBe("succeeded");
  expect(fake.charges).toHaveLength(2);
});

test("loads none of the team's drivers for the embedded ledger", async () => {
  const { sandbox, replica } = await deployment();
  const spy = await sandbox.write(
    "spy.cjs",
    `const vm = require("node:vm");
     vm.Script = class extends vm.Script {
       constructor(code, options) { super(code, options); console.error("loaded", options.filename); }
     };`,
  );
  const driversIn = async (env) => {
    const server = await replica({
      built: true,
      transport: "stdio",
      env: { NODE_OPTIONS: `--require ${spy}`, LONGHAUL_BACKGROUND: "off", ...env },
    });
    await server.call("hailuo_generate_video", { prompt: "A kite", wait_seconds: 45 });
    const paths = [...server.output.stderr.matchAll(/^loaded (.*)$/gm)].map(([, path]) => path);
    const code = (await Promise.all(paths.map((path) => readFile(path, "utf8")))).join("");
    return ["SCRAM-SHA-256", "AWS4-HMAC-SHA256"].filter((mark) => code.includes(mark));
  };
  expect(await driversIn({})).toEqual([]);
  const nowhere = `${sandbox.env.OPENAI_BASE_URL}/bucket`;
  expect(
    await driversIn({ LONGHAUL_S3_URL: nowhere, AWS_ACCESS_KEY_ID: "a", AWS_SECRET_ACCESS_KEY: "b" }),
  ).toHaveLength(2);
});
