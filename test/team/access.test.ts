import { testSandbox } from "@longhaul/testing/suite";
import { generateKeyPair, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import {
  AUDIENCE,
  bearer,
  buy,
  clientOf,
  deployment,
  JSON_RPC,
  startIssuer,
  statusWith,
  TOKEN,
} from "./support.ts";

const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
const ping = ({ url }, token, headers = {}, body = PING) =>
  fetch(url, { method: "POST", headers: { ...JSON_RPC, ...bearer(token), ...headers }, body });

test.each([
  { host: "0.0.0.0", env: {}, says: "anyone who reaches" },
  { env: { LONGHAUL_PUBLIC_URL: "https://longhaul.example" }, says: "anyone who reaches" },
  {
    env: { LONGHAUL_PUBLIC_URL: "https://longhaul.example", LONGHAUL_HTTP_TOKENS: "ada:hunter2" },
    says: "guessed",
  },
  { env: { LONGHAUL_HTTP_TOKENS: "ada:one,hunter2" }, says: "Entry 2" },
  { env: { LONGHAUL_HTTP_TOKENS: " :hunter2" }, says: "Entry 1" },
  { env: { LONGHAUL_HTTP_TOKENS: "ada:hunter2,bob:hunter2" }, says: "the same token" },
  { env: { LONGHAUL_OAUTH_AUDIENCE: AUDIENCE }, says: "LONGHAUL_OAUTH_ISSUER" },
  { env: { LONGHAUL_DATABASE_URL: "mysql://root:hunter2@localhost/x" }, says: "not a PostgreSQL URL" },
])("refuses to start, and shows no secret: $says", async ({ host = "127.0.0.1", env, says }) => {
  const args = ["--transport", "http", "--port", "0", "--host", host];
  const { code, stderr } = await (await testSandbox()).run("mcp-hailuo", args, env);
  expect([code, stderr]).toEqual([1, expect.stringContaining(says)]);
  expect(stderr).not.toContain("hunter2");
});

test("takes the issuer's tokens for this audience and scope, and no others", async () => {
  const { sandbox, replica } = await deployment({ settings: { LONGHAUL_OAUTH_SCOPE: "jobs" } });
  const issuer = await sandbox.use(startIssuer());
  const server = await replica();
  const good = { sub: "carol", scope: "profile jobs" };
  const statusOf = async (token) => (await ping(server, await token)).status;

  issuer.down = true;
  expect(await statusOf(issuer.token(good))).toBe(503);
  issuer.down = false;
  expect(await statusOf(issuer.token(good))).toBe(200);
  expect(await statusOf(issuer.token({ ...good, scope: "jobs:read" }))).toBe(403);
  for (const token of [
    issuer.token({ ...good, aud: "https://other.example" }),
    issuer.token({ ...good, iss: "https://other.example" }),
    issuer.token({ ...good, exp: 1 }),
    issuer.token({ ...good, exp: undefined }),
    issuer.token({ ...good, sub: "" }),
    issuer.token(good, (await generateKeyPair("ES256")).privateKey),
    new UnsecuredJWT({ ...good, iss: issuer.url, aud: AUDIENCE }).setExpirationTime("1h").encode(),
  ])
    expect(await statusOf(token)).toBe(401);

  const { id } = await buy(server);
  const namesake = await clientOf(server, await issuer.token({ ...good, sub: "ada" }));
  expect((await namesake.call("hailuo_get_task", { task_id: id })).structuredContent.not_found).toEqual([id]);
});

test("behind a proxy, names its public URL and answers to no other name", async () => {
  const { sandbox, replica } = await deployment({
    settings: { LONGHAUL_PUBLIC_URL: "https://team.example/video/" },
  });
  const issuer = await sandbox.use(startIssuer());
  const server = await replica();

  const metadataPath = "/.well-known/oauth-protected-resource/video/mcp";
  expect((await ping(server)).headers.get("www-authenticate")).toContain(
    `resource_metadata="https://team.example${metadataPath}"`,
  );
  expect(await (await fetch(new URL(metadataPath, server.url))).json()).toMatchObject({
    resource: "https://team.example/video/mcp",
    authorization_servers: [issuer.url],
  });
  expect((await buy(server, { wait_seconds: 45 })).links[0]).toMatch("https://team.example/video/files/");

  expect(
    await statusWith(server, metadataPath, { host: "team.example", origin: "https://team.example" }),
  ).toBe(200);
  expect(await statusWith(server, metadataPath, { host: "other.example" })).toBe(403);
  expect(await statusWith(server, metadataPath, { origin: "https://other.example" })).toBe(403);
  expect(await statusWith(server, "/health", { host: "replica-2" })).toBe(200);
});

test("keeps a session to the owner who opened it", async () => {
  const server = await (await deployment()).replica();
  const session = { "mcp-session-id": server.client.transport.sessionId };
  const end = (token) => fetch(server.url, { method: "DELETE", headers: { ...session, ...bearer(token) } });

  expect((await end(TOKEN.bob)).status).toBe(405);
  expect((await ping(server, TOKEN.bob, session)).headers.get("mcp-session-id")).toBeNull();
  expect((await end(TOKEN.ada)).status).toBe(200);
});

test("holds each owner to a budget, and all of them to the total", async () => {
  const priced = await buy(await (await deployment()).replica());
  const usd = (jobs) => (jobs * priced.cost.usd).toFixed(4);
  const { fake, replica } = await deployment({
    settings: { LONGHAUL_OWNER_DAILY_BUDGET_USD: usd(2), LONGHAUL_DAILY_BUDGET_USD: usd(3) },
  });
  const server = await replica();
  const refusals = [];
  for (const token of [TOKEN.ada, TOKEN.bob]) {
    const { call } = await clientOf(server, token);
    for (const take of [1, 2, 3])
      refusals.push(!!(await call("hailuo_generate_video", { prompt: "A kite", take })).isError);
  }
  expect(refusals).toEqual([false, false, true, false, true, true]);
  expect(fake.charges).toHaveLength(3);
});

test("limits each owner's rate, and the size of a request", async () => {
  const server = await (await deployment({ settings: { LONGHAUL_REQUESTS_PER_MINUTE: "10" } })).replica();
  const answers = await Promise.all(Array.from({ length: 11 }, () => ping(server, TOKEN.bob)));
  const refused = answers.filter(({ status }) => status === 429);

  expect(refused.map(({ headers }) => Number(headers.get("retry-after")) > 0)).toEqual([true]);
  expect((await ping(server, TOKEN.ada)).status).toBe(200);
  const oversized = { ...JSON_RPC, ...bearer(TOKEN.ada), "content-length": 4 * 2 ** 20 + 1 };
  expect(await statusWith(server, "/mcp", oversized, "POST")).toBe(413);
});
