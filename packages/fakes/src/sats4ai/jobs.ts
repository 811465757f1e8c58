import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Content, type Kit, type Task, TaskStore } from "../kit/index.ts";
import { SERVICES } from "./catalog.ts";
import { Failure } from "./failure.ts";
import type { Sats4AiOptions } from "./options.ts";
import type { Payment, Payments } from "./payments.ts";
import { audiobookProgress, describeResult, type JobOrder, resultFiles } from "./results.ts";
import type { FreeArguments } from "./schemas.ts";

type JobReference = FreeArguments<"check_job_status">;

const STATUS_WORDS = {
  old: { queued: "queued", running: "processing", succeeded: "completed", failed: "failed" },
  new: { queued: "IN_PROGRESS", running: "IN_PROGRESS", succeeded: "COMPLETED", failed: "FAILED" },
};
const AWAIT_MS = 4 * 60_000;

/** The work that payments buy. */
export class Jobs {
  readonly tasks: TaskStore<JobOrder>;
  /** The files behind relative result URLs, by name. */
  readonly localFiles = new Map<string, Content>();
  readonly #unconfirmedCalls = new Map<string, JobOrder>();
  readonly #delivered = new Set<string>();
  readonly #kit: Kit;
  readonly #payments: Payments;
  readonly #options: Sats4AiOptions;

  constructor(kit: Kit, payments: Payments, options: Sats4AiOptions) {
    this.#kit = kit;
    this.#payments = payments;
    this.#options = options;
    this.tasks = new TaskStore<JobOrder>({
      charges: kit.charges,
      renderMs: options.renderMs,
      newId: () => randomUUID(),
      results: resultFiles,
      seedDefaults: { model: "generate_video", prompt: "A kite", jobType: "video", args: { duration: 5 } },
    });
  }

  start(payment: Payment, args: Record<string, unknown>): object {
    const { videoFallback, confirmCalls } = this.#options;
    const tool = payment.order.toolName;
    const jobType = (tool === "generate_video" && videoFallback) || SERVICES[tool].jobType;
    const prompt = String(args.prompt ?? args.task ?? args.fileName ?? "");
    const order = { model: tool, prompt, jobType, args, payment };
    if (tool !== "ai_call" || !confirmCalls) return { requestId: this.tasks.buy(order).id, jobType };
    const sessionId = randomUUID();
    this.#unconfirmedCalls.set(sessionId, order);
    return { state: "pending_confirm", sessionId, questions: ["On whose behalf is the call made?"] };
  }

  confirmCall({ sessionId, answers }: FreeArguments<"confirm_ai_call">): object {
    const order = this.#unconfirmedCalls.get(sessionId);
    if (!order) throw new Failure("INVALID_INPUT", "No call is waiting under this sessionId");
    this.#unconfirmedCalls.delete(sessionId);
    return { call_id: this.tasks.buy({ ...order, args: { ...order.args, answers } }).id };
  }

  /** A failed status names the cause, but only the result carries the refund. */
  status(reference: JobReference): object {
    const task = this.#find(reference);
    const stage = stageOf(task);
    return {
      status: task.statusWord ?? STATUS_WORDS[this.#options.generation ?? "new"][stage],
      ...reference,
      ...(reference.jobType === "epub-audiobook" && audiobookProgress(task.progress)),
      ...(stage === "failed" && { error: this.#failure(task).message }),
    };
  }

  result(reference: JobReference): object {
    const task = this.#find(reference);
    if (!task.ended) throw new Failure("INVALID_INPUT", "The job has not completed");
    if (stageOf(task) === "failed") throw this.#failure(task);
    if (this.#options.forgetTranscripts && task.results.length === 0 && this.#delivered.has(task.id)) {
      throw new Failure("INVALID_INPUT", "The transcript is no longer held");
    }
    this.#delivered.add(task.id);
    return describeResult(
      task,
      (extension, file) => this.#link(`${task.id}.${extension}`, file),
      this.#options,
    );
  }

  async awaitResult(reference: JobReference, streaming: boolean): Promise<object> {
    const task = this.#find(reference);
    if (streaming) {
      await Promise.race([task.whenEnded(), sleep(this.#options.awaitMs ?? AWAIT_MS, null, { ref: false })]);
    }
    if (!task.ended) return { ...this.status(reference), ...(streaming && { timed_out: true }) };
    const outcome =
      stageOf(task) === "failed" ? this.#failure(task).toJSON() : { result: this.result(reference) };
    return { ...this.status(reference), ...outcome };
  }

  #find({ requestId, jobType }: JobReference): Task<JobOrder> {
    const task = this.tasks.get(requestId);
    if (task?.order.jobType !== jobType)
      throw new Failure("INVALID_INPUT", `No such ${jobType} job was found`);
    return task;
  }

  #failure({ order, reason }: Task<JobOrder>): Failure {
    const refund = order.payment && this.#payments.refund(order.payment);
    return new Failure(refund ? "L402_REFUND_ISSUED" : "SERVICE_ERROR", reason || "The job failed", refund);
  }

  #link(name: string, content: Content): string {
    if (!this.#options.relativeUrls) return this.#kit.files.link(name, content);
    this.localFiles.set(name, content);
    return `/uploads/${name}`;
  }
}

/** The service knows no cancelled or expired job. */
function stageOf({ state }: Task): keyof typeof STATUS_WORDS.new {
  return state === "cancelled" || state === "expired" ? "failed" : state;
}
