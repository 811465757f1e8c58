// biome-ignore-all lint/suspicious/noTemplateCurlyInString: hosts pass these on as they stand.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../src/setup/settings.ts";

test("has defaults, and takes an empty value for an absent one", () => {
  expect(readSettings({ LONGHAUL_DAILY_BUDGET_USD: " ", LONGHAUL_POLL_MS: "" })).toMatchObject({
    outputDir: join(homedir(), "Longhaul"),
    confirmUsd: 5,
    caps: { totalUsd: undefined },
    limits: {},
  });
});

test("reads folders and dollars as people write them", () => {
  const env = {
    LONGHAUL_OUTPUT_DIR: "~/clips",
    LONGHAUL_ALLOWED_DIRS: "/a, ~/b,",
    LONGHAUL_DAILY_BUDGET_USD: "$12.50",
    LONGHAUL_CONFIRM_USD: "0",
  };
  expect(readSettings(env)).toMatchObject({
    outputDir: join(homedir(), "clips"),
    allowedDirs: [resolve("/a"), join(homedir(), "b")],
    caps: { totalUsd: 12.5 },
    confirmUsd: 0,
  });
});

test.each(["ten", "1,50", "-1", "1e3"])("refuses a budget of %s rather than run without one", (value) => {
  expect(() => readSettings({ LONGHAUL_DAILY_BUDGET_USD: value })).toThrow("LONGHAUL_DAILY_BUDGET_USD");
});

const PLACEHOLDERS = [
  "${HOME}",
  "${env:HOME}",
  "${user_config.folder}",
  "{env:HOME}",
  "$HOME",
  "$env:USERPROFILE",
  "%USERPROFILE%",
  "{{home}}",
  "<LONGHAUL_HOME>",
];

test.each(PLACEHOLDERS)("refuses %s in a folder or a cap, by name", (placeholder) => {
  const settings = {
    LONGHAUL_HOME: `${placeholder}/ledger`,
    LONGHAUL_OUTPUT_DIR: `"/users/${placeholder}"`,
    LONGHAUL_ALLOWED_DIRS: `/a,${placeholder}\\b`,
    LONGHAUL_MODELS_FILE: `${placeholder}/models.json`,
    XDG_DATA_HOME: placeholder,
    LONGHAUL_DAILY_BUDGET_USD: placeholder,
  };
  for (const [name, value] of Object.entries(settings))
    expect(() => readSettings({ [name]: value })).toThrow(`${name} holds the placeholder ${placeholder}`);
});

test.each([
  "/d/$RECYCLE.BIN",
  "/routes/$id",
  "/50%/of 20%",
  "/caf%C3%A9",
  "/c$",
  "/$5 shots",
  "/a {b}",
  "/it's",
])("takes %s as it is", (folder) => {
  expect(readSettings({ LONGHAUL_HOME: folder }).home).toBe(resolve(folder));
});

test("takes off the quotes that an env file leaves on", () => {
  const env = {
    LONGHAUL_HOME: '"~/my ledger"',
    LONGHAUL_ALLOWED_DIRS: '"/a b", "/c"',
    LONGHAUL_DAILY_BUDGET_USD: "'3'",
    LONGHAUL_CONFIRM_USD: '""',
  };
  expect(readSettings(env)).toMatchObject({
    home: join(homedir(), "my ledger"),
    allowedDirs: [resolve("/a b"), resolve("/c")],
    caps: { totalUsd: 3 },
    confirmUsd: 5,
  });
});
