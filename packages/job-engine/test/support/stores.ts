import { createBucket } from "@longhaul/testing/services";
import { testSandbox } from "@longhaul/testing/suite";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { describe } from "vitest";
import { Bucket, S3Store } from "../../src/team.ts";

export async function s3Store(credentials = {}) {
  const { env } = createBucket();
  const settings = {
    url: new URL(env.LONGHAUL_S3_URL),
    region: "us-east-1",
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    ...credentials,
  };
  return new S3Store(new Bucket(settings, {}), (await testSandbox()).home);
}

/** `tests` gets a function that gives an engine's `store` option. */
export function describeOnEachStore(name, tests) {
  describe(`${name} on disk`, () => tests(async () => undefined));
  describeWithServices(`${name} in a bucket`, () => tests(s3Store));
}
