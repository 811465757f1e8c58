import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { referenceFile } from "../reference.ts";
import { createSandbox } from "../sandbox.ts";
import { snapshotOf } from "./snapshot.ts";
import { appOf, type Subject } from "./subject.ts";

interface Property {
  type?: unknown;
  description?: string;
  enum?: unknown[];
}

interface ListedTool {
  name: string;
  title?: string;
  description?: string;
  annotations?: Record<string, unknown>;
  inputSchema: { properties?: Record<string, Property>; required?: string[] };
  outputSchema?: unknown;
}

interface Listing {
  tools: ListedTool[];
  prompts: string[];
  resources: string[];
  instructions: string;
}

/** The tools, arguments, prompts and resources of the server that one of ours replaces. */
interface Original {
  tools: { name: string; arguments: Record<string, Property & { required: boolean }> }[];
  prompts?: string[];
  resources?: string[];
}

const HOST_TEXT_BYTES = 2_048;
/** Cursor's limit, for the server's and the tool's name together. */
const HOST_NAME_CHARACTERS = 60;
/** Gemini's API refuses a tool whose `maxItems` add up to about twice this. */
const HOST_LIST_ITEMS = 500;
const AVERAGE_TOOL_BYTES = 1_700;
const UNPORTABLE =
  /"(anyOf|oneOf|allOf|\$ref|\$defs|const|prefixItems|exclusiveM..imum|propertyNames)":|"type":\[/;

async function list(app: string): Promise<Listing> {
  const sandbox = await createSandbox();
  try {
    const { client } = await sandbox.start(app);
    return {
      tools: (await client.listTools()).tools as ListedTool[],
      prompts: (await client.listPrompts()).prompts.map(({ name }) => name),
      resources: (await client.listResources()).resources.map(({ uri }) => uri),
      instructions: client.getInstructions() ?? "",
    };
  } finally {
    await sandbox.close();
  }
}

/** What hosts and directories ask of a tool list. */
export function testConventions(subject: Subject): void {
  let listing: Listing;
  beforeAll(async () => {
    listing = await list(appOf(subject));
  });

  test("gives every tool a title, complete annotations and an output schema", () => {
    const hint = expect.any(Boolean);
    for (const tool of listing.tools) {
      expect(tool, tool.name).toMatchObject({
        title: expect.stringMatching(/\w/),
        outputSchema: { type: "object" },
        annotations: { readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint },
      });
    }
  });

  test("types and describes every argument, in schemas that every host accepts", () => {
    for (const { name, inputSchema } of listing.tools) {
      expect(JSON.stringify(inputSchema), name).not.toMatch(UNPORTABLE);
      const limits = [...JSON.stringify(inputSchema).matchAll(/"maxItems":(\d+)/g)];
      const items = limits.reduce((sum, [, limit]) => sum + Number(limit), 0);
      expect(items, name).toBeLessThanOrEqual(HOST_LIST_ITEMS);
      for (const [argument, property] of Object.entries(inputSchema.properties ?? {})) {
        const described = { type: expect.any(String), description: expect.stringMatching(/\w/) };
        expect(property, `${name}.${argument}`).toMatchObject(described);
        if (property.enum) expect(property.type, `${name}.${argument}`).toBe("string");
      }
    }
  });

  test("keeps names, descriptions and the whole list within what hosts allow", () => {
    for (const { name, description = "" } of listing.tools) {
      expect(name).toMatch(/^[a-z][a-z0-9_]*$/);
      expect(`${subject.name}_${name}`.length, name).toBeLessThanOrEqual(HOST_NAME_CHARACTERS);
      expect(Buffer.byteLength(description), name).toBeLessThan(HOST_TEXT_BYTES);
    }
    expect(Buffer.byteLength(listing.instructions)).toBeLessThan(HOST_TEXT_BYTES);
    const bytes = Buffer.byteLength(
      JSON.stringify(listing.tools.map(({ outputSchema: _output, ...tool }) => tool)),
    );
    expect(bytes / listing.tools.length).toBeLessThanOrEqual(AVERAGE_TOOL_BYTES);
  });

  // `pnpm generate` finds this test by its name. It knows only the workspace's apps.
  if (!subject.script) {
    test("lists its tools as in its snapshot", async () => {
      await expect(snapshotOf(listing.tools)).toMatchFileSnapshot(`__snapshots__/${subject.name}.tools.txt`);
    });
  }

  test("keeps every tool, argument, prompt and resource of the server that it replaces", ({ skip }) => {
    const path = referenceFile(`compat/${subject.name}.json`);
    if (!path) return skip(`No list of an original ${subject.name}'s tools is beside the checkout`);
    const original: Original = JSON.parse(readFileSync(path, "utf8"));

    expect(listing.prompts).toEqual(expect.arrayContaining(original.prompts ?? []));
    expect(listing.resources).toEqual(expect.arrayContaining(original.resources ?? []));
    for (const { name, arguments: theirs } of original.tools) {
      const ours = listing.tools.find((tool) => tool.name === name)?.inputSchema;
      expect(ours, name).toBeDefined();
      for (const argument of ours?.required ?? [])
        expect(theirs[argument]?.required, `${name}.${argument}`).toBe(true);
      for (const [argument, { type, enum: choices = [] }] of Object.entries(theirs)) {
        const property = ours?.properties?.[argument];
        expect([type, type === "integer" && "number"], `${name}.${argument}`).toContain(property?.type);
        expect(property?.enum ?? choices, `${name}.${argument}`).toEqual(expect.arrayContaining(choices));
      }
    }
  });
}
