import { once } from "node:events";
import { createServer, request } from "node:http";
import { startMinimax } from "@longhaul/fakes/minimax";
import { connect } from "@longhaul/testing";
import { createBucket, createDatabase } from "@longhaul/testing/services";
import { builtSandbox, testSandbox } from "@longhaul/testing/suite";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

export const TOKEN = { ada: "token-of-ada-0123456789", bob: "token-of-bob-0123456789" };
export const METRICS_TOKEN = "token-of-the-operator-0123";
export const TOKENS = {
  LONGHAUL_HTTP_TOKENS: `ada:${TOKEN.ada},bob:${TOKEN.bob}`,
  LONGHAUL_METRICS_TOKEN: METRICS_TOKEN,
};
export const AUDIENCE = "https://longhaul.example/mcp";
export const JSON_RPC = { "content-type": "application/json", accept: "application/json, text/event-stream" };

export const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** mcp-hailuo over HTTP, behind tokens. Every `replica()` is another server, with Ada's client on it. */
export async function deployment({ shared = false, settings = {}, ...fakeOptions } = {}) {
  const sandbox = await (shared ? builtSandbox : testSandbox)({ ...TOKENS, ...settings });
  const fake = await sandbox.use(startMinimax(fakeOptions));
  if (shared) await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
  let count = 0;
  const replica = (options = {}, app = "mcp-hailuo") => {
    // Replicas on PostgreSQL and S3 have no folder in common.
    const own = `${sandbox.root}/replica-${++count}`;
    const env = { ...(shared && { LONGHAUL_HOME: own, LONGHAUL_OUTPUT_DIR: own }), ...options.env };
    return sandbox.start(app, { transport: "http", token: TOKEN.ada, ...options, env });
  };
  return { sandbox, fake, replica };
}

/** Another client of a server that is running. */
export async function clientOf({ url }, token, options = {}) {
  const { client, callTool } = await connect({ url }, { token, ...options });
  return { client, call: callTool };
}

export const buy = async (server, args = {}) =>
  (await server.ok("hailuo_generate_video", { prompt: "A kite", ...args })).job;

export function upload({ url }, token, name, body) {
  return fetch(new URL(`/uploads/${name}`, url), { method: "PUT", headers: bearer(token), body });
}

/** The status that a request gets for its headers alone, also those that `fetch` keeps to itself. */
export async function statusWith({ url }, path, headers, method = "GET") {
  const sent = request(new URL(path, url), { headers, method });
  sent.flushHeaders();
  const [{ statusCode }] = await once(sent, "response");
  sent.on("error", () => undefined).destroy();
  return statusCode;
}

/** An OAuth issuer that publishes its metadata and keys. `token` signs whatever it is asked to. */
export async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "one" }];
  const issuer = { down: false };
  const server = createServer(({ url: path }, response) => {
    const documents = {
      "/.well-known/openid-configuration": { issuer: issuer.url, jwks_uri: `${issuer.url}/keys` },
      "/keys": { keys },
    };
    const found = issuer.down ? undefined : documents[path];
    response.writeHead(found ? 200 : 404).end(JSON.stringify(found ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(issuer, {
    url,
    env: { LONGHAUL_OAUTH_ISSUER: url, LONGHAUL_OAUTH_AUDIENCE: AUDIENCE },
    token: (claims, key = privateKey) =>
      new SignJWT({ iss: url, aud: AUDIENCE, exp: Math.floor(Date.now() / 1_000) + 3_600, ...claims })
        .setProtectedHeader({ alg: "ES256", kid: "one" })
        .sign(key),
    close: async () => server.close().closeAllConnections(),
  });
}
