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

/** Those of the folder's pages that have a generated section. */
function pagesIn(folder: string, sections: Record<string, string>): File[] {
  return readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name): File => [join(folder, name), readFileSync(join(ROOT, folder, name), "utf8")])
    .flatMap(([path, text]): File[] =>
      /^<!-- generated: /m.test(text) ? [[path, fillSections(text, sections)]] : [],
    );
}

function filesOf(app: App): File[] {
  const listings = Object.entries({ "package.json": packageJson(app), ...listingsOf(app) });
  return [
    ...listings.map(([name, value]) => json(`${app.folder}/${name}`, value)),
    ...pagesIn(app.folder, appSections(app)),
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
  const libraries = membersOf("packages").filter(({ manifest }) => !manifest.private);
  const files = [
    json("glama.json", glamaJson()),
    ...apps.flatMap(filesOf),
    ...libraries.map((library) => json(`${library.folder}/package.json`, packageJson(library))),
    ...[".", "docs"].flatMap((folder) => pagesIn(folder, sections)),
  ];
  return Promise.all(files.map(formatted));
}
