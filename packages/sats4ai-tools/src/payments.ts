import { LonghaulError } from "@longhaul/contracts";
import type { Desk, Records } from "@longhaul/job-engine";
import { requireOwn, type ToolReply } from "@longhaul/mcp-core";
import { createInvoice, type PaymentId, sats4ai } from "@longhaul/providers/sats4ai";
import { describeInvoice, type InvoiceFields, qrImage } from "./invoice.ts";
import { paymentIdOf } from "./reply.ts";

const JOBS_SEARCHED = 500;

/** The invoices that `create_payment` has made, by their id as text, with the sats that no job counts yet. */
export function knownPayments(desk: Desk): Records<{ paymentId: PaymentId; sats: number }> {
  return desk.records("sats4ai-payment");
}

/** Makes an invoice that belongs to no job yet, and records it as this caller's. */
export async function createPayment(order: object, desk: Desk): Promise<ToolReply<InvoiceFields>> {
  const invoice = await createInvoice(desk.connect(sats4ai.service), order);
  const reply = describeInvoice(invoice);
  await knownPayments(desk).set(reply.data.paymentId, { paymentId: invoice.paymentId, sats: invoice.sats });
  return { ...reply, image: await qrImage(invoice.invoice) };
}

/**
 * A payment, with its id as the service gave it, which may have been a number. Whoever names an id can spend it or
 * have it refunded, so a remote caller may name only those that it made, itself or through a job.
 */
export async function findPayment(id: string, desk: Desk): Promise<{ paymentId: PaymentId; sats?: number }> {
  const known = await knownPayments(desk).get(id);
  if (known) return known;
  await requireOwn(desk, id, {
    async owns() {
      const { reports } = await desk.list({ server: "mcp-jobs", limit: JOBS_SEARCHED });
      return reports.some(({ job }) => paymentIdOf(job) === id);
    },
    refusal: () =>
      new LonghaulError(
        `Payment ${id} is not one of yours, or is older than your last ${JOBS_SEARCHED} jobs`,
        {
          remedy: "Use the paymentId that create_payment or a paid tool gave you",
        },
      ),
  });
  return { paymentId: id };
}
