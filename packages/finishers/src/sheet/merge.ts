import { appendFileSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { type Finished, type Finishing, type JobReport, LonghaulError } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import {
  type Cell,
  cellText,
  type Layout,
  nameAddedColumns,
  outputExtension,
  type Row,
  writeSheet,
} from "@longhaul/sheets";
import { sumBy } from "es-toolkit";
import { type AnswerReader, answerReader, unanswered } from "./answers.ts";
import type { SheetFacts, SheetPlan } from "./plan.ts";
import { openRowRequests, type RowRequests } from "./row-requests.ts";
import { type Joined, narrow, ShardJoin, shardOf } from "./shard-join.ts";

const PREVIEW = { rows: 5, inputColumns: 4, addedColumns: 8, characters: 160, nameCharacters: 60 };
const JSONL: Layout = { format: "jsonl", encoding: "utf-8", isArray: false };
const EMPTY = unanswered("empty", "The prompt is empty, so the row was not sent");

/** Writes the input again with its answers, one shard in memory at a time. */
export async function merge(plan: SheetPlan, finishing: Finishing): Promise<Finished> {
  const { group, members, inputs, save } = finishing;
  const facts: SheetFacts = {
    resultCount: 0,
    preview: [],
    problems: {},
    unanswered: [],
    batches: members.flatMap(({ job }) => job.handle?.id ?? []),
  };
  const usdByMember: Record<string, number> = {};

  if (members.some(({ job }) => job.state === "succeeded")) {
    const requests = await openRowRequests(plan, inputs);
    const reader = await answerReader(plan.task);
    const { columns, layout: inputLayout } = requests.sheet;
    const layout = plan.task.kind === "text" ? inputLayout : JSONL;
    const header = [...columns, ...nameAddedColumns(columns, [...reader.columns, "error"])];
    const asidePath = await inputs.stagingPath();
    const merging: Merging = { finishing, requests, reader, header, facts, usdByMember, asidePath };
    try {
      const write = async (path: string): Promise<void> => {
        facts.escapedCells = (await writeSheet(path, layout, header, mergedRows(merging))).escapedCells;
      };
      await save({ role: "answers", extension: outputExtension(layout).slice(1), write });
      if (facts.problems.unmatched || facts.problems.repeated) {
        await save({
          role: "unmatched",
          suffix: ".unmatched",
          extension: "jsonl",
          write: (path) => copyFile(asidePath, path),
        });
      }
    } finally {
      await rm(asidePath, { force: true });
    }
  } else {
    facts.unanswered = firstRound(members).map(({ job }) => ({
      position: job.position,
      shard: shardOf(job),
    }));
  }

  const failed = sumBy(facts.unanswered, ({ shard }) => shard.rows);
  return { tally: { succeeded: group.units - failed, failed }, facts: { ...facts }, usdByMember };
}

interface Merging {
  finishing: Finishing;
  requests: RowRequests;
  reader: AnswerReader;
  header: string[];
  facts: SheetFacts;
  usdByMember: Record<string, number>;
  /** Collects the result lines that are not used. */
  asidePath: string;
}

function firstRound(members: readonly JobReport[]): JobReport[] {
  return members.filter(({ job }) => job.round === 0);
}

async function* mergedRows(merging: Merging): AsyncGenerator<Cell[]> {
  const { finishing, requests, reader, facts, usdByMember, asidePath } = merging;
  const rows = requests.sheet.rows()[Symbol.asyncIterator]();
  try {
    for (const { job } of firstRound(finishing.members)) {
      const shard = shardOf(job);
      const join = new ShardJoin(reader, (line) => appendFileSync(asidePath, `${line}\n`));
      const openKeys = new Set<string>();
      try {
        for (const member of finishing.members.filter((each) => each.job.position === job.position)) {
          const usd = await join.add(member, finishing);
          if (usd !== undefined) usdByMember[member.job.id] = usd;
        }
        for (let left = shard.span; left > 0; left -= 1) {
          finishing.signal.throwIfAborted();
          const { done, value: row } = await rows.next();
          if (done) throw new LonghaulError("The stored copy of the input has fewer rows than were sent");
          const key = requests.keyOf(row, facts.resultCount);
          const outcome = join.take(key) ?? (requests.requestOf(row) ? join.absence : EMPTY);
          if (outcome.problem && outcome !== EMPTY) openKeys.add(key);
          yield record(row, outcome, merging);
        }
        count(facts, "unmatched", join.setAsideRest());
      } finally {
        join.close();
      }
      if (openKeys.size > 0)
        facts.unanswered.push({ position: job.position, shard: await narrow(shard, openKeys, finishing) });
    }
  } finally {
    await rows.return?.();
  }
}

/** Gives the output's row, and notes it in the facts. */
function record(row: Row, outcome: Joined, { requests, reader, header, facts }: Merging): Cell[] {
  const { cells: answers, problem, reason, repeats } = outcome;
  if (problem) count(facts, problem);
  if (repeats) count(facts, "repeated");
  const errors = [
    problem && `${problem}: ${reason}`,
    repeats && `repeated: Gemini sent ${repeats + 1} results, of which one was used`,
  ];
  const added = [
    ...reader.columns.map((_name, at) => answers[at] ?? null),
    errors.filter(Boolean).join(". ") || null,
  ];
  const cells = [...row.cells, ...added];

  if (facts.resultCount++ < PREVIEW.rows)
    facts.preview.push(previewOf(cells, header, requests.sheet.columns.length));
  if (reader.columns[0] === "embedding" && Array.isArray(answers[0])) facts.dimensions ??= answers[0].length;
  return cells;
}

function count({ problems }: SheetFacts, problem: keyof SheetFacts["problems"], times = 1): void {
  if (times > 0) problems[problem] = (problems[problem] ?? 0) + times;
}

function previewOf(
  cells: readonly Cell[],
  header: readonly string[],
  firstAdded: number,
): Record<string, string> {
  const isShown = (at: number): boolean =>
    at < PREVIEW.inputColumns ||
    at === header.length - 1 ||
    (at >= firstAdded && at < firstAdded + PREVIEW.addedColumns);
  return Object.fromEntries(
    header.flatMap((name, at) =>
      isShown(at)
        ? [[excerpt(name, PREVIEW.nameCharacters), excerpt(cellText(cells[at]), PREVIEW.characters)]]
        : [],
    ),
  );
}
