import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file of other projects' material, kept in a `shared` folder beside the checkout. Nothing where it is absent. */
export function referenceFile(name: string): string | undefined {
  const path = fileURLToPath(new URL(`../../../../shared/${name}`, import.meta.url));
  return existsSync(path) ? path : undefined;
}
