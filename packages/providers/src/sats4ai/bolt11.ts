import { LonghaulError, type Payment } from "@longhaul/contracts";
import { decode } from "light-bolt11-decoder";

/** BOLT11's default. */
const INVOICE_SECONDS = 3_600;

export function decodeInvoice(invoice: string): Payment {
  let sections: { name: string; value?: unknown }[];
  try {
    ({ sections } = decode(invoice));
  } catch (cause) {
    throw new LonghaulError("Sats4AI sent an invoice that cannot be decoded, so it is not shown", { cause });
  }
  const number = (name: string): number =>
    Number(sections.find((section) => section.name === name)?.value ?? 0);
  if (number("amount") === 0)
    throw new LonghaulError(
      "Sats4AI sent an invoice without an amount, which a wallet could overpay, so it is not shown",
    );
  return {
    invoice,
    sats: Math.ceil(number("amount") / 1_000),
    expiresAt: (number("timestamp") + (number("expiry") || INVOICE_SECONDS)) * 1_000,
  };
}
