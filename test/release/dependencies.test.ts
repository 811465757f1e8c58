import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const OURS = "@longhaul/";
const DATABASES = ["libsql", "pg"];

/** What installing one of our packages brings, through any of the others. */
function installedWith(name) {
  const path = new URL(`../../packages/${name.slice(OURS.length)}/package.json`, import.meta.url);
  const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(readFileSync(path, "utf8"));
  return Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }).flatMap((each) =>
    each.startsWith(OURS) ? installedWith(each) : each,
  );
}

const databasesOf = (name) => DATABASES.filter((database) => installedWith(OURS + name).includes(database));

test("only the engine and what stands on it install a database", () => {
  expect(["contracts", "formatters", "providers", "sheets"].flatMap(databasesOf)).toEqual([]);
  expect(databasesOf("mcp-core")).toEqual(DATABASES);
});
