import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** Safeguards that can be switched off, to show that the checks notice: a file, and the lines that it loses. */
export const SABOTAGES = {
  duplicates: { file: "job-engine/src/ledger/admit.ts", lines: [/if \(earlier\) return .*/] },
  claims: { file: "job-engine/src/ledger/admit.ts", lines: [/yield\* insertClaims\([^;]*;/] },
  race: { file: "job-engine/src/ledger/admit.ts", lines: [/if \(claimsRead && [^;]*;/] },
  roles: { file: "workflows/src/media/reuse.ts", lines: [/if \(role\) return files\.filter.*/] },
  length: {
    file: "http-client/src/download.ts",
    lines: [/if \(failure\) throw failure;/, /if \(this\.#bytes !== promised\) return .*/],
  },
  cap: { file: "job-engine/src/ledger/admit.ts", lines: [/if \(refusal\) return refusal;/] },
  sends: {
    file: "job-engine/src/ledger/send-check.ts",
    lines: [/if \(group\.committed \+ [^;]*;/, /if \(day\.committed \+ [^;]*;/],
  },
  marks: {
    file: "job-engine/src/runner/by-row/row-sender.ts",
    lines: [/\.then\(\(\) => this\.journal\.write\(place, IN_FLIGHT\)\)/],
  },
  redaction: { file: "job-engine/src/provider/accounts.ts", lines: [/\.replaceAll\(secret, "\[key\]"\)/] },
};

export type Sabotage = keyof typeof SABOTAGES;

/** The file that holds a safeguard, and its source without it. Throws if the safeguard has moved. */
export async function sabotagedSource(name: Sabotage): Promise<{ path: string; contents: string }> {
  const { file, lines } = SABOTAGES[name];
  const path = join(REPOSITORY, "packages", file);
  const contents = lines.reduce(
    (source, line) => {
      if (!line.test(source)) throw new Error(`${file} has no line like ${line}`);
      return source.replace(line, "");
    },
    await readFile(path, "utf8"),
  );
  return { path, contents };
}

/** Bundles a copy of each app without the safeguard, as `<folder>/<app>.cjs`. The repository is only read. */
export async function buildSabotaged(name: Sabotage, apps: readonly string[], folder: string): Promise<void> {
  const { path, contents } = await sabotagedSource(name);
  const withoutSafeguard: Plugin = {
    name,
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, (module) =>
        module.path === path ? { contents, loader: "ts" } : null,
      ),
  };
  await build({
    entryPoints: Object.fromEntries(apps.map((app) => [app, join(REPOSITORY, "apps", app, "src/cli.ts")])),
    outdir: folder,
    outExtension: { ".js": ".cjs" },
    platform: "node",
    bundle: true,
    minify: true,
    external: ["libsql"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename" },
    plugins: [withoutSafeguard],
  });
  await symlink(join(REPOSITORY, "node_modules"), join(folder, "node_modules"), "junction");
}
