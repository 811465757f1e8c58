import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "random-js";
import { type Server, TOKEN } from "./fleet.ts";
import type { Order } from "./orders.ts";
import { type Progress, spread } from "./pace.ts";
import { randomFor } from "./plan.ts";
import type { Stage } from "./stage.ts";

const JOB_ID = /lh_[0-9a-z]{18}/;
const TRIES = 40;
const ORDERS_AT_ONCE = 30;

/** Agents that place the orders, and behave as real ones do: they repeat themselves, give up and change their minds. */
export class Clients {
  /** Every result that arrived. */
  readonly transcripts: string[] = [];
  /** Every job that a result named. */
  readonly promised = new Set<string>();
  /** Orders that got no job and no refusal over the cap, however often they were placed. */
  readonly unanswered: string[] = [];
  capRefusals = 0;
  readonly #stage: Stage;
  readonly #followUps: Promise<void>[] = [];
  #placed = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  readonly progress: Progress = () => this.#placed;

  async placeAll(waves: readonly Order[][]): Promise<void> {
    const { plan } = this.#stage;
    const open = new Set<Promise<unknown>>();
    const startedAt = performance.now();
    const elapsed: Progress = () => (performance.now() - startedAt) / 1_000 / plan.seconds;
    await spread(
      { times: waves.length, progress: elapsed, random: randomFor(plan, "pace") },
      async (turn) => {
        for (const [index, order] of (waves[turn] ?? []).entries()) {
          const placing = this.#place(order, randomFor(plan, `order ${turn} ${index}`));
          open.add(placing);
          void placing.then(() => open.delete(placing));
        }
        while (open.size >= ORDERS_AT_ONCE) await Promise.race(open);
        this.#placed = (turn + 1) / waves.length;
      },
    );
    await Promise.all(open);
    await Promise.all(this.#followUps);
  }

  async #place(order: Order, random: Random): Promise<void> {
    await this.#sometimes(random, "call cancelled", 0.15, () =>
      this.#call(order, random, AbortSignal.timeout(random.integer(1, 150))),
    );
    const [id] = await Promise.all([
      this.#insist(order, random),
      this.#sometimes(random, "same call twice at once", 0.25, () => this.#call(order, random)),
    ]);
    if (id) this.#followUps.push(this.#followUp(order, id, random));
  }

  async #followUp(order: Order, id: string, random: Random): Promise<void> {
    const later = async (next: Order): Promise<void> => {
      await sleep(random.integer(0, 3_000));
      await this.#call(next, random);
    };
    const { folderArgument, args } = order;
    await this.#sometimes(random, "same call again later", 0.2, () => later(order));
    if (folderArgument) {
      const elsewhere = { ...order, args: { ...args, [folderArgument]: "elsewhere" } };
      await this.#sometimes(random, "same call for another folder", 0.08, () => later(elsewhere));
    }
    await this.#sometimes(random, "job cancelled", 0.05, () =>
      later({ app: "mcp-jobs", tool: "cancel_job", args: { id } }),
    );
    await this.#sometimes(random, "status asked", 0.1, () =>
      later({ app: "mcp-jobs", tool: "check_jobs", args: { ids: [id] } }),
    );
  }

  async #sometimes(random: Random, habit: string, share: number, act: () => Promise<unknown>): Promise<void> {
    if (!random.bool(share)) return;
    this.#stage.faults.client.add(habit);
    await act();
  }

  /** Calls until there is a job, or the cap is in the way. */
  async #insist(order: Order, random: Random): Promise<string | undefined> {
    let answer = "";
    for (let tries = 0; tries < TRIES; tries += 1) {
      if (tries > 0) this.#stage.faults.client.add("same call after an error or no answer");
      await sleep(Math.min(tries * 500, 3_000));
      answer = await this.#call(order, random);
      const id = JOB_ID.exec(answer)?.[0];
      if (id) return id;
      if (answer.includes("would pass the cap")) {
        this.capRefusals += 1;
        return undefined;
      }
    }
    this.unanswered.push(`${order.tool} ${JSON.stringify(order.args)}: ${answer.slice(0, 300)}`);
    return undefined;
  }

  /** Gives the result as text, or why there was none. */
  async #call({ app, tool, args, sheet }: Order, random: Random, signal?: AbortSignal): Promise<string> {
    try {
      const server = await this.#stage.fleet.any(random, app);
      const input = sheet && { inputFile: await this.#provide(sheet, server) };
      const answer = JSON.stringify(await server.callTool(tool, { ...args, ...input }, { signal }));
      this.transcripts.push(answer);
      const id = JOB_ID.exec(answer)?.[0];
      if (id) this.promised.add(id);
      return answer;
    } catch (error) {
      return String(error);
    }
  }

  async #provide({ name, prompts }: NonNullable<Order["sheet"]>, { url }: Server): Promise<string> {
    const body = ["prompt", ...prompts, ""].join("\n");
    // Calls at the same moment each get a copy, so that none reads a file that another is writing.
    if (!url) return this.#stage.sandbox.write(`inputs/${crypto.randomUUID()}/${name}`, body);
    const headers = { authorization: `Bearer ${TOKEN}` };
    const response = await fetch(new URL(`/uploads/${name}`, url), { method: "PUT", headers, body });
    return ((await response.json()) as { file: string }).file;
  }
}
