import { LonghaulError } from "@longhaul/contracts";

/** A fault in the user's file or template. The message gives the row, the cause and the remedy. */
export class SheetError extends LonghaulError {
  override readonly name = "SheetError";
  readonly row: number | undefined;

  constructor(problem: string, remedy: string, options: ErrorOptions & { row?: number } = {}) {
    super(`${options.row === undefined ? "" : `Row ${options.row}: `}${problem} ${remedy}`, options);
    this.row = options.row;
  }
}

const MAX_LISTED = 40;
const MAX_NAME_LENGTH = 80;

/** Lists names from a file in a message, which has to stay short whatever the file holds. */
export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, MAX_LISTED).map((name) => JSON.stringify(name.slice(0, MAX_NAME_LENGTH)));
  const more = names.length - listed.length;
  return listed.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).slice(0, 200).replace(/\.$/, "");
}
