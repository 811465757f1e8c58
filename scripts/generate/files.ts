import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { membersOf, ROOT } from "../release/workspace.ts";
import { glamaJson, listingsOf, packageJson } from "./listings.ts";
import { fillSections } from "./markdown.ts";
import { appSections, manualSections } from "./pages.ts";
import { type App, loadApps } from "./project.ts";

type File = [path: string, content: string];

const json = (path: string, value: object): File => [path, JSON.stringify(value, null, 2)];

/** Nothing for a page that has no generated section. */
function page(path: string, sections: Record<string, string>): File[] {
  const text = readFileSync(join(ROOT, path), "utf8");
  return /^<!-- generated: /m.test(text) ? [[path, fillSections(text, sections)]] : [];
}

function filesOf(app: App): File[] {
  const listings = Object.entries({ "package.json": packageJson(app), ...listingsOf(app) });
  return [
    ...listings.map(([name, value]) => json(`${app.folder}/${name}`, value)),
    ...page(`${app.folder}/README.md`, appSections(app)),
  ];
}

async function formatted([path, input]: File): Promise<File> {
  const options = { input, cwd: ROOT, preferLocal: true, stripFinalNewline: false };
  return [path, (await execa("biome", ["format", `--stdin-file-path=${path}`], options)).stdout];
}

/** What every generated file should hold, by its path from the root. */
export async function generatedFiles(): Promise<File[]> {
  const apps = await loadApps();
  const sections = manualSections(apps);
  const pages = [".", "docs"].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
  );
  const libraries = membersOf("packages").filter(({ manifest }) => !manifest.private);
  const files = [
    json("glama.json", glamaJson()),
    ...apps.flatMap(filesOf),
    ...libraries.map((library) => json(`${library.folder}/package.json`, packageJson(library))),
    ...pages.flatMap((path) => page(path, sections)),
  ];
  return Promise.all(files.map(formatted));
}
