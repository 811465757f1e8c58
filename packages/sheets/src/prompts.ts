import { SheetError } from "./error.ts";
import { openSheet } from "./sheet.ts";
import { compileTemplate } from "./template.ts";
import type { ReadOptions } from "./types.ts";

export interface PromptOptions extends ReadOptions {
  template?: string | undefined;
  /** Stop after this many rows, at least 1. To notice a file with too many, ask for one more. */
  limit?: number | undefined;
}

/** One prompt for each row, all in memory. A row whose prompt is blank is refused. */
export async function readPrompts(path: string, options: PromptOptions = {}): Promise<string[]> {
  const sheet = await openSheet(path, options);
  const render = compileTemplate(options.template, sheet.columns);
  const prompts: string[] = [];
  for await (const { number, cells } of sheet.rows()) {
    const prompt = render(cells);
    if (prompt.trim() === "") {
      throw new SheetError("The prompt is empty.", "Fill the row in or delete it.", { row: number });
    }
    if (prompts.push(prompt) >= (options.limit ?? Number.POSITIVE_INFINITY)) break;
  }
  return prompts;
}
