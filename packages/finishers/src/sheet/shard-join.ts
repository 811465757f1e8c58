import { type Finishing, type Job, type JobReport, LonghaulError } from "@longhaul/contracts";
import { linesOf, parseResultLine, tariffOf } from "@longhaul/providers/gemini";
import { type AnswerReader, type Outcome, unanswered } from "./answers.ts";
import type { Shard } from "./plan.ts";
import { ResultFile } from "./result-file.ts";

export function shardOf({ facts }: Job): Shard {
  return facts.shard as Shard;
}

/** An outcome, and how many further results came for the same request. */
export interface Joined extends Outcome {
  repeats?: number;
}

/** The results of one shard and of its retries, matched to keys. */
export class ShardJoin {
  readonly #rounds: { job: Job; results?: ResultFile }[] = [];
  readonly #reader: AnswerReader;
  readonly #setAside: (line: string) => void;

  constructor(reader: AnswerReader, setAside: (line: string) => void) {
    this.#reader = reader;
    this.#setAside = setAside;
  }

  /** Rounds are added oldest first. Gives what this one cost. */
  async add({ job, files, deletedFiles }: JobReport, finishing: Finishing): Promise<number | undefined> {
    const { localPath, models, signal } = finishing;
    if (deletedFiles > 0) {
      // Going on would replace paid answers with "missing", and have them bought again.
      throw new LonghaulError(`${job.files.at(-1)?.path} was deleted, so the output cannot be made again`, {
        remedy: "Download the results again",
      });
    }
    const path = files[0] && (await localPath(files[0].path));
    const day = new Date(job.sentAt ?? job.createdAt).toISOString().slice(0, 10);
    const tariff = tariffOf(job.model, { batch: true, day }, models);
    const results = path ? await ResultFile.open(path, tariff, signal) : undefined;
    this.#rounds.push({ job, results });
    return results?.usd;
  }

  /** The first answer that came for a key, or else the latest reason why there is none. */
  take(key: string): Joined | undefined {
    let best: Joined | undefined;
    for (const { results } of this.#rounds) {
      const outcome = this.#choose([...(results?.take(key) ?? [])]);
      if (outcome && (!best || best.problem)) best = outcome;
    }
    return best;
  }

  /** For a request to which nothing came back. */
  get absence(): Outcome {
    const { state, error } = this.#rounds.at(-1)?.job ?? {};
    if (state === "unknown") return unanswered("missing", `Gemini may or may not have received it. ${error}`);
    return unanswered("missing", error ?? "Gemini returned no result for this row");
  }

  /** Sets aside the lines that matched no row, and says how many there were. */
  setAsideRest(): number {
    let count = 0;
    for (const { results } of this.#rounds) {
      for (const line of results?.rest() ?? []) {
        this.#setAside(line);
        count += 1;
      }
    }
    return count;
  }

  close(): void {
    for (const { results } of this.#rounds) results?.close();
  }

  #choose(lines: readonly string[]): Joined | undefined {
    const outcomes = lines.map((line) => this.#reader.read(parseResultLine(line)));
    if (outcomes.length <= 1) return outcomes[0];
    const chosen = Math.max(
      0,
      outcomes.findIndex(({ problem }) => !problem),
    );
    for (const line of lines.toSpliced(chosen, 1)) this.#setAside(line);
    return { cells: [], ...outcomes[chosen], repeats: lines.length - 1 };
  }
}

/** The part of a shard that has these keys, line for line as it was first sent. */
export async function narrow(
  shard: Shard,
  keys: ReadonlySet<string>,
  { inputs, signal }: Finishing,
): Promise<Shard> {
  if (keys.size === shard.rows) return shard;
  const path = await inputs.localPath(shard.requests);
  async function* wanted(): AsyncGenerator<string> {
    for await (const line of linesOf(path, signal)) if (keys.has(JSON.parse(line).key)) yield `${line}\n`;
  }
  const requests = await inputs.keep(shard.requests.name, wanted());
  const tokens = {
    input: Math.ceil((shard.tokens.input * requests.bytes) / shard.requests.bytes),
    output: Math.ceil((shard.tokens.output * keys.size) / shard.rows),
  };
  return { ...shard, requests, rows: keys.size, tokens };
}
