import { type Fake, route, serveContent, startFake, type TaskStore, text } from "../kit/index.ts";
import { Jobs } from "./jobs.ts";
import type { Sats4AiOptions } from "./options.ts";
import { type Payment, Payments } from "./payments.ts";
import type { JobOrder } from "./results.ts";
import { ENDPOINT, httpError, rpcRoutes } from "./rpc.ts";
import { type ListedTool, listTools } from "./schemas.ts";
import { defineTools, type PlannedFailure } from "./tools.ts";

export type { JobOrder, ListedTool, Payment, PlannedFailure, Sats4AiOptions };

export interface Sats4AiControls {
  /** The jobs. One that fails gets a refund link. */
  tasks: TaskStore<JobOrder>;
  options: Sats4AiOptions;
  /** Every invoice made, oldest first, with whether it was paid, used and refunded. */
  payments: readonly Payment[];
  /** What `tools/list` answers. Edit it in place to make the schemas drift; calls are checked as before. */
  tools: ListedTool[];
  /** Pays as a wallet would, given a payment's id or its invoice. Throws if it is paid or has expired. */
  pay(reference: string): Payment;
  /** The next paid call fails and starts no job. */
  failNextSubmit(failure: PlannedFailure): void;
}

export type Sats4AiFake = Fake & Sats4AiControls;

/**
 * Sats4AI's MCP endpoint. A charge is a job that was started.
 *
 * Faults and counts go by step: "initialize", "tools" (`tools/list`), "payment" (`create_payment`),
 * "payment-status", "submit" (every paid tool), "confirm", "poll", "result", "await", "models", "refund"
 * and "download".
 */
export function startSats4Ai(initial: Sats4AiOptions = {}): Promise<Sats4AiFake> {
  return startFake<Sats4AiControls>((kit) => {
    const options = { ...initial };
    const payments = new Payments(options);
    const jobs = new Jobs(kit, payments, options);
    const tools = listTools();
    const planned: PlannedFailure[] = [];
    return {
      env: { SATS4AI_MCP_URL: `${kit.url}${ENDPOINT}` },
      error: httpError,
      routes: [
        ...rpcRoutes(defineTools(payments, jobs, planned), tools, options),
        route("download", "GET /uploads/:name", (request) => {
          const content = jobs.localFiles.get(request.params.name ?? "");
          return content ? serveContent(request, content) : text("No such file", 404);
        }),
      ],
      controls: {
        tasks: jobs.tasks,
        options,
        payments: payments.all,
        tools,
        pay: (reference) => payments.pay(reference),
        failNextSubmit: (failure) => void planned.push(failure),
      },
    };
  });
}
