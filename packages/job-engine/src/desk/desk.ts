import type {
  Call,
  Handle,
  Job,
  JobReport,
  JobUpdate,
  Lookup,
  Models,
  Provider,
  RetryRequest,
  Route,
  Service,
  Spending,
  Submission,
  Terms,
  UserFiles,
  Workspace,
} from "@longhaul/contracts";
import { DAY_MS, LonghaulError } from "@longhaul/contracts";
import { callTo, withoutKeys } from "../dependencies.ts";
import { CallerFiles } from "../files/user-files.ts";
import type { JobFilter } from "../ledger/ledger.ts";
import { workspaceOf } from "../workspace.ts";
import { limitFor } from "./allowance.ts";
import type { DeskContext, Outlay } from "./caller.ts";
import { cancel } from "./cancel.ts";
import { destinationOf } from "./draft-jobs.ts";
import { type Expense, spend } from "./expense.ts";
import { listJobs, purchasesIn, type SpendingQuery, serviceNameOf, totalSpending } from "./history.ts";
import { type CheckOptions, check } from "./lookup.ts";
import type { Order, QuotedOrder } from "./order.ts";
import { Records } from "./records.ts";
import { redirect } from "./redirect.ts";
import { report } from "./report.ts";
import { resume } from "./resume.ts";
import { type Retried, retry } from "./retry.ts";
import { quoteOrder, submit } from "./submit.ts";
import { awaitReceipt, waitFor, watch } from "./watch.ts";

/** Everything that one caller can do with jobs. It sees that caller's jobs and no others. */
export class Desk {
  readonly #context: DeskContext;
  readonly files: UserFiles;
  readonly models: Models;
  readonly workspace: Workspace;

  constructor(context: DeskContext) {
    this.#context = context;
    this.files = new CallerFiles(context.deps, context.caller);
    this.models = context.deps.models;
    this.workspace = workspaceOf(context.caller.owner, context.deps, context.caller.signal);
  }

  /**
   * Whether the caller is authenticated. If so it shares the provider's account, and may not own all of it.
   */
  get isRemote(): boolean {
    return this.files.isRemote;
  }

  isConfigured(service: Service): boolean {
    return this.#context.deps.accounts.isConfigured(service);
  }

  /**
   * For a service's free calls, which abort with the caller unless given another signal. Throws if the
   * service is not configured.
   */
  connect(service: Service, signal = this.#context.caller.signal): Call {
    return callTo(service, this.#context.deps, signal);
  }

  /** For a dry run: gives `work` a desk whose copies of files are removed when it ends. */
  async rehearse<Result>(work: (desk: Desk) => Promise<Result>): Promise<Result> {
    const { withScratchInputs } = await import("../files/scratch-inputs.ts");
    const { deps } = this.#context;
    return withScratchInputs(deps.inputs, (inputs) =>
      work(new Desk({ ...this.#context, deps: { ...deps, inputs } })),
    );
  }

  /** Returns once the order is in the ledger; the runner sends it. */
  async submit<Draft>(order: Order<Draft>): Promise<Submission> {
    const quoted = await quoteOrder(order, this.#context);
    return this.place(async () => quoted);
  }

  /** Like `submit`, for an order planned around other orders' claims. It plans again if those change. */
  async place(plan: () => Promise<QuotedOrder>): Promise<Submission> {
    for (;;) {
      const submission = await submit(await plan(), this.files, this.#context);
      if (submission) return submission;
    }
  }

  retry(group: Job, request: RetryRequest & Terms): Promise<Retried> {
    return retry(group, request, this.files, this.#context);
  }

  /** Lets a held group go on. Returns false if these terms allow nothing more, and throws as an order would. */
  resume(group: Job, terms: Terms): Promise<boolean> {
    return resume(group, terms, this.#context);
  }

  /** What a call may spend under this ceiling and the caps. Infinite where there are none. */
  limitFor(maxCostUsd: number | undefined): Promise<number> {
    return limitFor(maxCostUsd, this.#context);
  }

  /** Whether this call has spent money, for the report of a failure that comes afterwards. */
  get outlay(): Outlay | undefined {
    return this.#context.outlay;
  }

  /** The route that a job of this adapter would take. Throws if it is not configured. */
  routeTo(provider: Provider): Route {
    return this.#context.deps.accounts.routeTo(provider);
  }

  spend<Result extends { usd?: number }>(expense: Expense, pay: () => Promise<Result>): Promise<Result> {
    return spend(expense, pay, this.#context);
  }

  awaitReceipt(job: Job): Promise<void> {
    return awaitReceipt(job, this.#context);
  }

  awaitSettled(job: Job, seconds: number): Promise<void> {
    return waitFor([job], { seconds, until: "all" }, this.#context);
  }

  /** Waits for any condition, checking again whenever a job may have changed. Returns whether it was met. */
  watch(seconds: number, isOver: () => Promise<boolean>): Promise<boolean> {
    return watch(seconds, isOver, this.#context);
  }

  check(ids: readonly string[], options: CheckOptions = {}): Promise<Lookup[]> {
    return check(ids, options, this.files, this.#context);
  }

  /** Reads a job from the ledger, by our id or the provider's, without asking the provider. */
  async get(id: string): Promise<JobReport> {
    const { deps, caller } = this.#context;
    const job = (await deps.ledger.get(caller.owner, [id.trim()])).findLast(({ kind }) => kind !== "expense");
    if (job) return report(job, this.#context);
    throw new LonghaulError(`There is no job ${JSON.stringify(id.slice(0, 100))} in the ledger`, {
      remedy: "List the jobs to find its id",
    });
  }

  list(filter: Omit<JobFilter, "owner">): Promise<{ reports: JobReport[]; total: number }> {
    return listJobs(filter, this.#context);
  }

  cancel(job: Job): Promise<void> {
    return cancel(job, this.#context);
  }

  /** Asks for a job's files in this folder, and for deleted ones again. */
  async redirect(job: Job, terms: Pick<Terms, "folder" | "fileName">): Promise<void> {
    const folder = await this.files.writableFolder(terms.folder);
    await redirect(job, destinationOf(job, terms, folder, this.#context.deps.store), this.#context);
  }

  /** Records what a tool has learnt from the provider about a job, such as a new id to poll. */
  async amend(
    job: Job,
    amendment: Pick<JobUpdate, "facts" | "notices"> & { handle?: Handle },
  ): Promise<void> {
    const { deps } = this.#context;
    const event = withoutKeys({ ...amendment, type: "amended" }, deps);
    await deps.ledger.update([{ id: job.id, event }]);
    this.#context.wakeRunner();
  }

  /** What was spent or reserved: in the last so many milliseconds, or as the query says. */
  spending(asked: number | SpendingQuery = DAY_MS): Promise<Spending> {
    return totalSpending(typeof asked === "number" ? { since: Date.now() - asked } : asked, this.#context);
  }

  /** The jobs that `spending` adds up, oldest first. */
  purchases(filter: Omit<SpendingQuery, "by">): AsyncGenerator<Job> {
    return purchasesIn(filter, this.#context);
  }

  /** The service that bills for a job. */
  serviceOf({ route }: Job): string {
    return serviceNameOf(route.provider, this.#context.deps);
  }

  /** This caller's records of one kind. */
  records<Value>(kind: string): Records<Value> {
    return new Records(this.#context.deps.ledger, this.#context.caller.owner, kind);
  }
}
