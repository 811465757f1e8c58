// Everything that a release offered is still offered. Additions pass.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/release/workspace.ts";
import { brokenArguments, brokenResults, missing } from "./breaks.ts";
import { exportsOf } from "./exports.ts";
import { type Fact, readFacts } from "./facts.ts";
import { PINS, releases } from "./release.ts";
import { type ServerFacts, serversOf } from "./servers.ts";

let current: ServerFacts & { exports: Fact[] };
beforeAll(async () => {
  current = { exports: await exportsOf(ROOT), ...(await serversOf(ROOT)) };
}, 180_000);

describe.each(releases())("of the release %s", (release) => {
  function pinned(list) {
    const facts = readFacts(readFileSync(join(PINS, release, `${list}.txt`), "utf8"));
    expect(facts).not.toEqual([]);
    return facts;
  }

  test("every value and type is still exported", () => {
    expect(missing(pinned("exports"), current.exports)).toEqual([]);
  });

  test("every tool, prompt, resource, route, command, flag, variable and default address remains", () => {
    expect(missing(pinned("servers"), current.servers)).toEqual([]);
  });

  test("every call that a tool accepted is still accepted", () => {
    const tools = pinned("servers")
      .filter(({ name }) => name.startsWith("tool "))
      .map(({ subject, name }) => name.replace("tool ", `${subject}/`));
    expect(brokenArguments(pinned("arguments"), current.arguments, tools)).toEqual([]);
  });

  test("every field of a result remains", () => {
    expect(brokenResults(pinned("results"), current.results)).toEqual([]);
  });
});
