import { startGemini } from "@longhaul/fakes/gemini";
import { excerpt, plural, printable } from "@longhaul/formatters";
import { cellText, openSheet } from "@longhaul/sheets";
import { sumBy } from "es-toolkit";
import { type Act, callTool, conclude, heading, jobOf, say, untilEnded } from "./stage.ts";

const ROWS_SHOWN = 3;
const CELL_CHARACTERS = 34;

/** As Excel saves it in much of Europe: a byte-order mark, a title, semicolons and a line break in a cell. */
const SAMPLE = [
  "\ufeffReviews, December;",
  "Order;Review",
  "007;Arrived early and works well",
  '008;"Too small.\nI sent it back"',
  "009;Café-quality coffee at home",
].join("\r\n");

export const sheet: Act = async (sandbox, material) => {
  heading("mcp-gemini-batch: a spreadsheet comes back with answers");
  const fake = await sandbox.use(startGemini({ batchMs: 1_500 }));
  const server = await sandbox.start("mcp-gemini-batch");
  // Without a template, each row is sent as it is, so any file will do.
  const request = material.sheet
    ? { inputFile: material.sheet }
    : { inputFile: await sandbox.write("reviews.csv", SAMPLE), prompt: "{{review}}" };

  const { id } = jobOf(await callTool(server, "batch_process", request));
  const { files, counts } = await untilEnded(server, "batch_get_status", { batchName: id, autoPoll: true });
  const [output = ""] = files;
  say([output, ...(await firstRows(output))].join("\n"));
  const requests = sumBy(fake.charges, ({ rows }) => rows);
  conclude(`✓ ${plural(counts?.succeeded ?? 0, "row")} answered, ${plural(requests, "request")} charged.`);
  await server.leave();
};

async function firstRows(path: string): Promise<string[]> {
  const answered = await openSheet(path);
  const rows = [[...answered.columns]];
  for await (const { cells } of answered.rows()) {
    if (rows.push(cells.map(cellText)) > ROWS_SHOWN) break;
  }
  const shown = rows.map((cells) => cells.map((cell) => excerpt(printable(cell), CELL_CHARACTERS)));
  const widthOf = (column: number): number => Math.max(...shown.map((cells) => cells[column]?.length ?? 0));
  return shown.map((cells) =>
    `  ${cells.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd(),
  );
}
