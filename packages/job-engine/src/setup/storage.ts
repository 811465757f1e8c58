import { join } from "node:path";
import { LonghaulError } from "@longhaul/contracts";
import type { EngineOptions } from "../engine.ts";
import type { Environment } from "../provider/accounts.ts";
import type { EngineSettings } from "../settings.ts";
import type { BucketSettings } from "../team.ts";
import { settingsIn } from "./settings.ts";

/** PostgreSQL in place of the embedded ledger, and S3 in place of the local disk, where they are configured. */
export type Storage = Pick<EngineOptions, "database" | "store">;

export async function openStorage(env: Environment, { home }: EngineSettings): Promise<Storage> {
  const databaseUrl = readDatabaseUrl(env);
  const bucket = readBucket(env);
  if (!databaseUrl && !bucket) return {};
  const { Bucket, PostgresDatabase, S3Store } = await import("../team.ts");
  return {
    database: databaseUrl ? new PostgresDatabase(databaseUrl) : undefined,
    store: bucket && new S3Store(new Bucket(bucket, env), join(home, "scratch")),
  };
}

export function readDatabaseUrl(env: Environment): string | undefined {
  const url = settingsIn(env).text("LONGHAUL_DATABASE_URL");
  if (!url || /^postgres(ql)?:$/.test(URL.parse(url)?.protocol ?? "")) return url;
  throw new LonghaulError("LONGHAUL_DATABASE_URL is not a PostgreSQL URL", {
    remedy: "Set it like postgres://user:password@host:5432/database, with the password percent-encoded",
  });
}

export function readBucket(env: Environment): BucketSettings | undefined {
  const read = settingsIn(env);
  const url = read.webUrl("LONGHAUL_S3_URL");
  if (!url) return undefined;
  const [accessKeyId, secretAccessKey] = [read.text("AWS_ACCESS_KEY_ID"), read.text("AWS_SECRET_ACCESS_KEY")];
  if (url.pathname === "/")
    throw new LonghaulError("LONGHAUL_S3_URL names no bucket", {
      remedy: `Set it like ${url.origin}/bucket`,
    });
  if (!accessKeyId || !secretAccessKey)
    throw new LonghaulError("LONGHAUL_S3_URL needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  return {
    url,
    publicOrigin: read.webUrl("LONGHAUL_S3_PUBLIC_URL")?.origin,
    region: read.text("AWS_REGION") ?? "us-east-1",
    accessKeyId,
    secretAccessKey,
    sessionToken: read.text("AWS_SESSION_TOKEN"),
  };
}
