// What a team's database and store may do that the real ones of the system suite do not.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { TLSSocket } from "node:tls";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, onTestFinished, test } from "vitest";
import { Bucket, PostgresDatabase, S3Store } from "../src/team.ts";
import { openStudio } from "./support/studio.ts";

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function bucketAt(server) {
  const url = new URL(`http://127.0.0.1:${await portOf(server)}/bucket`);
  return new Bucket({ url, region: "us-east-1", accessKeyId: "made", secretAccessKey: "up" }, {});
}

const SELF_SIGNED = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=db";
const pem = spawnSync("openssl", SELF_SIGNED.split(" "), { encoding: "utf8" }).stdout;

describe.skipIf(!pem)("PostgreSQL with a certificate of its own", () => {
  test.each([
    ["sslmode=require", true],
    ["application_name=a&sslmode=prefer", true],
    ["sslmode=no-verify", true],
    ["sslmode=verify-full", false],
  ])("with %s, is greeted over TLS: %s", async (query, isGreeted) => {
    let greeting = "";
    const server = createServer((socket) =>
      socket.once("data", () => {
        socket.write("S");
        const secure = new TLSSocket(socket, { isServer: true, key: pem, cert: pem });
        secure.on("error", () => socket.destroy());
        secure.once("data", (data) => {
          greeting = String(data);
          secure.end();
        });
      }),
    );
    const database = new PostgresDatabase(
      `postgres://ada:made-up@127.0.0.1:${await portOf(server)}/jobs?${query}`,
    );
    onTestFinished(() => database.close());

    await expect(database.verify()).rejects.toThrow(isGreeted ? "terminated" : "certificate");
    expect(greeting.includes("ada")).toBe(isGreeted);
  });
});

test.each([
  [412, undefined],
  [200, "ignores If-None-Match"],
  [501, "501"],
])("a store that answers %i to a PUT that must not overwrite", async (status, refusal) => {
  const server = createHttpServer((request, response) =>
    request
      .resume()
      .on("end", () => response.writeHead(request.headers["if-none-match"] ? status : 200).end()),
  );
  const bucket = await bucketAt(server);
  const store = new S3Store(bucket, (await testSandbox()).home);
  const { desk, order, sent } = await openStudio({}, { store });

  if (refusal) await expect(order(["a kite"])).rejects.toThrow(refusal);
  else expect(await desk.files.writableFolder()).toBe("s3://bucket/results/local");
  expect(sent).toEqual([]);
});

test("files that are saved one after another share a connection, and a failed PUT is not repeated", async () => {
  const ports = [];
  const server = createHttpServer((request, response) => {
    ports.push(request.socket.remotePort);
    request.resume().on("end", () => (ports.length < 6 ? response.end() : response.destroy()));
  });
  const bucket = await bucketAt(server);
  const put = () => bucket.put("result", import.meta.filename, false);

  for (let count = 0; count < 5; count += 1) expect(await put()).toBe(true);
  expect(new Set(ports).size).toBeLessThan(5);
  await expect(put()).rejects.toThrow("cannot be used");
  expect(ports).toHaveLength(6);
});
