import { testSandbox } from "@longhaul/testing/suite";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { trim } from "../../scripts/bundle/trim.ts";

const SDK = "node_modules/@modelcontextprotocol";
const SCHEMAS = "const PingSchema = make();\nexport { PingSchema };\n";

/** Bundles a stand-in for the SDK whose files have these names. */
async function bundle({ shims = "shimsNode", schemas = "schemas-a1", source = SCHEMAS }) {
  const sandbox = await testSandbox();
  await sandbox.write(
    `${SDK}/server/dist/validators/cfWorker.mjs`,
    "export class CfWorkerJsonSchemaValidator {}",
  );
  const files = [
    await sandbox.write(`${SDK}/server/dist/${shims}.mjs`, "ajv();"),
    await sandbox.write(`${SDK}/core/dist/${schemas}.mjs`, source),
  ];
  const entry = await sandbox.write(
    "main.mjs",
    files.map((path) => `import ${JSON.stringify(path)};`).join(""),
  );
  const options = { bundle: true, write: false, metafile: true, logLevel: "silent" };
  return (await build({ ...options, entryPoints: [entry], plugins: [trim] })).outputFiles[0].text;
}

test("the bundle leaves out the SDK's Ajv and unused schemas", async () => {
  expect(await bundle({})).not.toMatch(/ajv|make/);
});

test.each([
  [{ shims: "node-shims" }, "the SDK's Ajv no longer matches"],
  [{ schemas: "types" }, "the SDK's unused schemas no longer matches"],
  [{ source: SCHEMAS.replace("const", "var") }, "declares its schemas in a new way"],
])("the build fails if the SDK changes as in %j", async (change, message) => {
  await expect(bundle(change)).rejects.toThrow(message);
});
