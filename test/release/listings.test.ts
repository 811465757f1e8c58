import { join } from "node:path";
import { referenceFile } from "@longhaul/testing";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { membersOf, ROOT, readJson } from "../../scripts/release/workspace.ts";

const run = execa({ cwd: ROOT, preferLocal: true, localDir: import.meta.dirname, reject: false });

test("the listings and the manual's tables are as `pnpm generate` writes them", async () => {
  expect(await run`tsx scripts/generate/main.ts --check`).toMatchObject({ stderr: "", exitCode: 0 });
});

test("an install from git has every app's command, and the SQLite that they were tested with", () => {
  const { bin, dependencies } = readJson(ROOT, "package.json");
  expect(Object.values(bin)).toEqual(membersOf("apps").map(({ folder }) => `${folder}/dist/cli.js`));
  expect(dependencies.libsql).toBe(readJson(ROOT, "apps/mcp-jobs/node_modules/libsql/package.json").version);
});

describe.each(membersOf("apps"))("$folder", ({ folder, manifest }) => {
  const entry = readJson(ROOT, folder, "server.json");

  test("has a server.json in step with its package", () => {
    const { mcpName: name, name: identifier, version } = manifest;
    expect(entry).toMatchObject({ name, version, packages: [{ identifier, version }] });
  });

  test("has a server.json that the registry's schema accepts", ({ skip }) => {
    const schema = referenceFile("schemas/server.schema.json");
    if (!schema) return skip("The registry's schema is not beside the checkout");
    const validate = addFormats(new Ajv({ strict: false })).compile(readJson(schema));
    validate(entry);
    expect(validate.errors).toBeNull();
  });

  test("has a manifest that mcpb accepts", async () => {
    expect(await run`mcpb validate ${join(folder, "manifest.json")}`).toMatchObject({ exitCode: 0 });
  });
});
