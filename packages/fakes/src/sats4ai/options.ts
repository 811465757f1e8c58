import type { TaskOptions } from "../kit/index.ts";

/** All but `renderMs` can be changed on a running fake, through its `options`. */
export interface Sats4AiOptions extends TaskOptions {
  /**
   * Which spelling of job statuses, payment replies and audiobook results to serve. Default "new".
   * Both generations list today's tools.
   */
  generation?: "old" | "new";
  /** Every invoice is paid as soon as it is made, for demos. */
  autoPay?: boolean;
  /** How long an invoice can be paid. Default ten minutes. */
  invoiceLifetimeMs?: number;
  /** What invoices really ask for, whatever amount is stated beside them. "none" makes them amountless. */
  invoiceSats?: number | "none";
  /** Where `create_payment` puts the invoice. Default "invoice". */
  invoiceField?: "invoice" | "lightningInvoice";
  /**
   * Whether a failure is a JSON-RPC error (the default) or a result with `isError`.
   * The third way, a failed final status, is always how `await_result` reports a failed job.
   */
  failuresAs?: "rpc-error" | "is-error";
  /** `generate_video` is out of capacity, and its jobs get this type instead of "video". */
  videoFallback?: "video-fal-standard" | "video-fal-pro";
  /** `ai_call` answers `pending_confirm`, and rings only after `confirm_ai_call`. */
  confirmCalls?: boolean;
  /** The length of every recording, in segments of four seconds. Default 12. */
  transcriptSeconds?: number;
  /** A transcript can be fetched only once. */
  forgetTranscripts?: boolean;
  /** A new-generation audiobook comes with a PDF annexe, which is not among the charge's results. */
  audiobookAnnexe?: boolean;
  /** Result URLs are paths on the endpoint's origin, beyond the reach of the `files` controls. */
  relativeUrls?: boolean;
  /** How long `await_result` holds a client that accepts an event stream. Default four minutes. */
  awaitMs?: number;
}
