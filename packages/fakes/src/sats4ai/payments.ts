import { randomBytes, randomUUID } from "node:crypto";
import { isHighResolution, quote, SERVICES } from "./catalog.ts";
import { Failure, type Refund } from "./failure.ts";
import { encodeInvoice, encodeLnurl } from "./invoice.ts";
import type { Sats4AiOptions } from "./options.ts";
import type { Order, PaidTool } from "./schemas.ts";

const INVOICE_LIFETIME_MS = 10 * 60_000;

export interface Payment {
  paymentId: string;
  invoice: string;
  order: Order;
  /** The amount stated beside the invoice. */
  sats: number;
  createdAt: number;
  expiresAt: number;
  paid: boolean;
  used: boolean;
  refundRequested: boolean;
  refund?: Refund;
}

/** Invoices, from `create_payment` to the one call that each buys. */
export class Payments {
  readonly all: Payment[] = [];
  readonly #options: Sats4AiOptions;

  constructor(options: Sats4AiOptions) {
    this.#options = options;
  }

  create(order: Order): object {
    const { generation, invoiceSats, invoiceField = "invoice" } = this.#options;
    const { invoiceLifetimeMs: lifetimeMs = INVOICE_LIFETIME_MS } = this.#options;
    const sats = quote(order);
    const createdAt = Date.now();
    const expiresAt = createdAt + lifetimeMs;
    const paymentId = randomUUID();
    const invoice = encodeInvoice({
      sats: invoiceSats === "none" ? undefined : (invoiceSats ?? sats),
      description: `Demo ${order.toolName}`,
      createdAt,
      lifetimeMs,
    });
    const unspent = { paid: this.#options.autoPay === true, used: false, refundRequested: false };
    this.all.push({ paymentId, invoice, order, sats, createdAt, expiresAt, ...unspent });
    return generation === "old"
      ? { paymentId, [invoiceField]: invoice, amount: sats, expiresAt: new Date(expiresAt).toISOString() }
      : { paymentId, [invoiceField]: invoice, amountSats: sats };
  }

  /** Finds a payment by its id, or by its invoice as a wallet would get it from a link or a QR code. */
  find(reference: string): Payment {
    const invoice = reference.toLowerCase().replace(/^lightning:/, "");
    return this.get(this.all.find((payment) => payment.invoice === invoice)?.paymentId ?? reference);
  }

  get(paymentId: string): Payment {
    const payment = this.all.find((candidate) => candidate.paymentId === paymentId);
    if (!payment) throw new Failure("PAYMENT_NOT_FOUND", "No payment has this id");
    return payment;
  }

  pay(reference: string): Payment {
    const payment = this.find(reference);
    if (payment.paid) throw new Error("The invoice is already paid");
    if (hasExpired(payment)) throw new Error("The invoice has expired");
    payment.paid = true;
    return payment;
  }

  status(paymentId: string): object {
    const payment = this.get(paymentId);
    const { paid, used, refundRequested, refund } = payment;
    if (this.#options.generation === "old") {
      const unpaid = hasExpired(payment) ? "expired" : "pending";
      return { status: paid ? "paid" : unpaid, paymentId };
    }
    // This shape has no word for an expired invoice: a client must read the expiry from the invoice.
    const readyToUse = paid && !used && !refundRequested;
    const next = readyToUse ? "Call the tool with this paymentId." : "This payment cannot be used now.";
    return { paid, serviceUsed: used, refundAllowed: paid && !refundRequested && !refund, readyToUse, next };
  }

  /** Uses up a payment. A call that does not fit the payment leaves it unspent. */
  spend(tool: PaidTool, args: { paymentId: string } & Record<string, unknown>): Payment {
    const payment = this.get(args.paymentId);
    const { order } = payment;
    if (!payment.paid) throw new Failure("PAYMENT_PENDING", "The invoice has not been paid");
    if (payment.used || payment.refundRequested) {
      throw new Failure("PAYMENT_ALREADY_USED", "The payment has been used");
    }
    if (order.toolName !== tool) throw new Failure("INVALID_INPUT", `The payment is for ${order.toolName}`);
    const changed = SERVICES[tool].boundTo.find((name) => name in args && args[name] !== order[name]);
    if (changed) throw new Failure("INVALID_INPUT", `The payment is for ${changed} ${order[changed]}`);
    // Paying for 2K and asking for less goes through without a word; only the reverse is refused.
    if (isHighResolution(args.resolution) && !isHighResolution(order.resolution)) {
      throw new Failure("INVALID_INPUT", `The payment is for resolution ${order.resolution}`);
    }
    payment.used = true;
    return payment;
  }

  refund(payment: Payment): Refund {
    payment.refund ??= {
      charge_id: this.all.indexOf(payment) + 1,
      refund_amount: payment.sats,
      lnurl_withdraw: encodeLnurl(`https://refunds.invalid/${randomBytes(16).toString("hex")}`),
      status: "pending",
    };
    return payment.refund;
  }

  requestRefund(paymentId: string): object {
    const payment = this.get(paymentId);
    if (!payment.paid) throw new Failure("PAYMENT_PENDING", "The invoice has not been paid");
    payment.refundRequested = true;
    return payment.refund
      ? { refund: payment.refund }
      : { success: true, message: "The request will be reviewed within 48 hours." };
  }
}

function hasExpired(payment: Payment): boolean {
  return Date.now() >= payment.expiresAt;
}
