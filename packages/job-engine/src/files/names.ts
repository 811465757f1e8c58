import type { Destination, FileNaming, Job } from "@longhaul/contracts";
import { slug } from "@longhaul/contracts";
import filenamify from "filenamify";

const ID_CHARACTERS = 6;
/** A name is also cut to twice this many bytes, which leaves room within file systems' limit of 255. */
const NAME_CHARACTERS = 100;

/** A readable file name that is unique to the job. */
export function nameOf({ label, id }: Pick<Job, "label" | "id">): string {
  return `${slug(label)}-${id.slice(-ID_CHARACTERS)}`;
}

/**
 * A name that is legal on Windows. `copy` counts from 1, and numbers the name when earlier ones are taken.
 */
export function fileName(
  job: Job,
  destination: Destination,
  { name, suffix = "", extension }: Pick<FileNaming, "name" | "suffix"> & { extension: string },
  copy: number,
): string {
  const asked = name ?? destination.name ?? nameOf(job);
  const stem = asked.toLowerCase().endsWith(`.${extension}`) ? asked.slice(0, -extension.length - 1) : asked;
  return legalName(`${stem}${suffix}`, extension, copy);
}

export function legalName(stem: string, extension: string, copy: number): string {
  const legal = filenamify(stem, { replacement: "_", maxLength: NAME_CHARACTERS });
  return `${shortened(legal)}${copy > 1 ? ` (${copy})` : ""}.${extension}`;
}

function shortened(name: string): string {
  return Buffer.byteLength(name) <= 2 * NAME_CHARACTERS ? name : shortened([...name].slice(0, -1).join(""));
}
