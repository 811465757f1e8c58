import { printable } from "@longhaul/formatters";
import { type Command, MOST_IDS, operatorDesk } from "@longhaul/mcp-core";
import { readSats4aiJob } from "@longhaul/providers/sats4ai";
import { describeInvoice, qrText } from "./invoice.ts";

export const invoiceCommand: Command = {
  name: "invoice",
  usage: "[<id>]",
  summary: "Show the unpaid Lightning invoices, with their QR codes",
  run: async ({ positionals: [id], stopped }, runtime) => {
    const desk = operatorDesk(runtime, stopped);
    const reports = id
      ? [await desk.get(id)]
      : (await desk.list({ states: ["awaiting_payment"], limit: MOST_IDS })).reports;
    const unpaid = reports.flatMap(({ job }) => {
      const invoice = job.state === "awaiting_payment" && readSats4aiJob(job)?.invoice;
      return invoice && invoice.expiresAt > Date.now() ? [{ job, invoice }] : [];
    });
    if (unpaid.length === 0) console.log("No invoice is waiting to be paid.");
    for (const { job, invoice } of unpaid.reverse()) {
      const { text, data } = describeInvoice(invoice);
      const code = await qrText(data.invoice);
      // White on black whatever the terminal's theme, since not every wallet reads an inverted code.
      const coloured = process.stdout.isTTY ? code.replace(/^.+$/gm, "\x1b[97;40m$&\x1b[0m") : code;
      console.log(`${job.id} ${printable(job.label)}\n${text}\n${coloured}\n`);
    }
    return 0;
  },
};
