import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import pg from "pg";

// `.ci/services` starts the two services and sets these.
const { LONGHAUL_TEST_DATABASE_URL, LONGHAUL_TEST_S3_URL, LONGHAUL_TEST_PG_CTL } = process.env;

/** The reason to skip tests that need PostgreSQL and S3. Undefined if both are available. */
export const MISSING_SERVICES =
  LONGHAUL_TEST_DATABASE_URL && LONGHAUL_TEST_S3_URL
    ? undefined
    : "PostgreSQL and an S3 server are needed. `.ci/services <command>` runs a command with both";

/** An empty database. Like a fake, it is handed to `sandbox.use`. */
export interface TestDatabase {
  env: { LONGHAUL_DATABASE_URL: string };
  query<Row>(text: string): Promise<Row[]>;
  close(): Promise<void>;
}

/** An empty prefix in the test bucket, for `sandbox.use`. It is deleted only with the S3 server. */
export interface TestBucket {
  env: { LONGHAUL_S3_URL: string; AWS_ACCESS_KEY_ID: string; AWS_SECRET_ACCESS_KEY: string };
  close(): Promise<void>;
}

export async function createDatabase(): Promise<TestDatabase> {
  const server = provided(LONGHAUL_TEST_DATABASE_URL);
  const name = freshName();
  await queryAt(server, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(server), { pathname: name }).href;
  return {
    env: { LONGHAUL_DATABASE_URL: url },
    query: (text) => queryAt(url, text),
    close: async () => void (await queryAt(server, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

export function createBucket(): TestBucket {
  const { origin, pathname, username, password } = new URL(provided(LONGHAUL_TEST_S3_URL));
  return {
    env: {
      LONGHAUL_S3_URL: `${origin}${pathname}/${freshName()}`,
      AWS_ACCESS_KEY_ID: username,
      AWS_SECRET_ACCESS_KEY: password,
    },
    close: async () => undefined,
  };
}

/** Restarts the whole server, so no other test may run meanwhile. `immediate` simulates a crash. */
export async function restartPostgres(mode: "fast" | "immediate"): Promise<void> {
  await promisify(execFile)(provided(LONGHAUL_TEST_PG_CTL), ["restart", "--mode", mode]);
}

async function queryAt<Row>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

function provided(value: string | undefined): string {
  if (!value) throw new Error(MISSING_SERVICES ?? "This needs the services that `.ci/services` starts");
  return value;
}

function freshName(): string {
  return `test_${randomBytes(8).toString("hex")}`;
}
