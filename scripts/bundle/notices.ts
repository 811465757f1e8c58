import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Metafile } from "esbuild";

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";

const LIBRARY_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;
/** The terms of the MIT, ISC and BSD licences, which follow a library's own copyright lines. */
const TERMS = /(Permission is hereby granted|Permission to use, copy|Redistribution and use in).*/s;
const RULE = `\n\n${"~".repeat(100)}\n\n`;

/** The licence of every library that has code in the bundle. Minifying takes out the notices in their source. */
export function thirdPartyNotices({ outputs }: Metafile): string {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const paths = inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : []));
  const folders = new Set(paths.map((path) => LIBRARY_FOLDER.exec(path)?.[0] ?? dirname(path)));
  const notices = [...folders].flatMap((folder) =>
    LIBRARY_FOLDER.test(folder) ? noticeOf(folder) : noticesIn(folder),
  );
  return `${["This program includes code from the following libraries.", ...withoutRepeatedTerms([...new Set(notices.sort())])].join(RULE)}\n`;
}

/** Keeps every copyright line, and prints terms that are the same word for word only once. */
function withoutRepeatedTerms(notices: string[]): string[] {
  const firstWith = new Map<string, string>();
  return notices.map((notice) =>
    notice.replace(TERMS, (terms) => {
      const words = terms.replace(/\s+/g, " ");
      const first = firstWith.get(words);
      if (first) return `Its terms are those given for ${first}.`;
      firstWith.set(words, notice.slice(0, notice.indexOf("\n")));
      return terms;
    }),
  );
}

/** Code of ours that is itself a bundle has its notices beside it. */
function noticesIn(folder: string): string[] {
  const path = join(folder, NOTICES_FILE);
  return existsSync(path) ? readFileSync(path, "utf8").trim().split(RULE).slice(1) : [];
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .map(read);
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const credit = `Its package has no licence file.${author ? ` Author: ${author.name ?? author}` : ""}`;
  return [
    `${name} ${version}${license ? ` (${license})` : ""}`,
    ...(texts.length > 0 ? texts : [credit]),
  ].join("\n\n");
}
