import { lines, type Reply } from "@longhaul/formatters";
import type { ToolReply } from "@longhaul/mcp-core";
import type { Invoice } from "@longhaul/providers/sats4ai";
import { z } from "zod";

const PIXELS_PER_MODULE = 6;
/** Scanners need this many blank modules around a code. */
const QUIET_ZONE = 4;

export const invoiceFields = {
  paymentId: z.string(),
  invoice: z.string(),
  amountSats: z.number(),
  amount: z.number(),
  expiresAt: z.string(),
  warning: z.string().optional(),
};

export type InvoiceFields = z.output<z.ZodObject<typeof invoiceFields>>;

/** The amount is decoded from the invoice, and given as both `amountSats` and `amount`, the service's new and old names. */
export function describeInvoice({
  paymentId,
  invoice,
  sats,
  statedSats = sats,
  ...rest
}: Invoice): Reply<InvoiceFields> {
  const expiresAt = new Date(rest.expiresAt).toISOString();
  const warning =
    statedSats === sats
      ? undefined
      : `Sats4AI stated ${statedSats} sats, but the invoice is for ${sats}, which is what a wallet would pay.`;
  return {
    text: lines(`Lightning invoice for ${sats} sats, payable until ${expiresAt}:`, invoice, warning),
    data: { paymentId: String(paymentId), invoice, amountSats: sats, amount: sats, expiresAt, warning },
  };
}

/** Upper case fits a QR code's compact alphabet, which makes it smaller and easier to scan. */
function payload(invoice: string): string {
  return `lightning:${invoice}`.toUpperCase();
}

export async function qrImage(invoice: string): Promise<ToolReply<never>["image"]> {
  const [qr, png] = await Promise.all([import("uqr"), import("fast-png")]);
  const { data: modules, size } = qr.encode(payload(invoice), { border: QUIET_ZONE });
  const width = size * PIXELS_PER_MODULE;
  const moduleAt = (pixel: number): number => Math.floor(pixel / PIXELS_PER_MODULE);
  const data = new Uint8Array(width * width).map((_, pixel) =>
    modules[moduleAt(pixel / width)]?.[moduleAt(pixel % width)] ? 0 : 255,
  );
  return { content: png.encode({ width, height: width, data, channels: 1 }), mimeType: "image/png" };
}

/** Light modules are drawn as blocks, so it is meant for white on black. */
export async function qrText(invoice: string): Promise<string> {
  const { renderUnicodeCompact } = await import("uqr");
  return renderUnicodeCompact(payload(invoice), { border: QUIET_ZONE });
}
