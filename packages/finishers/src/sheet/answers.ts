import { excerpt } from "@longhaul/formatters";
import {
  answerText,
  type Fields,
  generateReply,
  isFields,
  type ResultLine,
  shortfallOf,
  vectorOf,
} from "@longhaul/providers/gemini";
import { compileSchema, fieldsOf } from "@longhaul/providers/json-schema";
import type { Cell } from "@longhaul/sheets";
import type { Problem, SheetPlan } from "./plan.ts";

const RAW_CHARACTERS = 2_000;

/** What became of one request. With a `problem`, it is unanswered. */
export interface Outcome {
  cells: Cell[];
  problem?: Problem;
  reason?: string;
}

export interface AnswerReader {
  /** The columns that answers fill. */
  columns: string[];
  read(line: ResultLine | undefined): Outcome;
}

export function unanswered(problem: Problem, reason: string): Outcome {
  return { cells: [], problem, reason };
}

const UNREADABLE = unanswered("unreadable", "Gemini's result could not be read");

export async function answerReader(task: SheetPlan["task"]): Promise<AnswerReader> {
  const schema = task.kind === "text" ? task.schema : undefined;
  const fields = fieldsOf(schema);
  const fit = schema ? await fitTo(schema, fields) : (text: Outcome): Outcome => text;
  const readResponse =
    task.kind === "text" ? (response: unknown): Outcome => fit(readText(response)) : readVector;
  return {
    columns: fields.length > 0 ? fields : [task.kind === "text" ? "answer" : "embedding"],
    read: (line) => (line?.error ? unanswered("failed", line.error) : readResponse(line?.response)),
  };
}

function readVector(response: unknown): Outcome {
  const vector = vectorOf(response);
  return vector ? { cells: [vector] } : UNREADABLE;
}

function readText(response: unknown): Outcome {
  const reply = generateReply.safeParse(response).data;
  if (!reply) return UNREADABLE;
  const text = answerText(reply);
  const shortfall = shortfallOf(reply);
  if (shortfall) return { cells: text ? [text] : [], problem: shortfall.kind, reason: shortfall.reason };
  return text.trim() ? { cells: [text] } : unanswered("failed", "The reply holds no text");
}

/** Spreads an answer over the schema's columns. Text that does not fit them is kept with the error. */
async function fitTo(schema: Fields, fields: readonly string[]): Promise<(outcome: Outcome) => Outcome> {
  const check = await compileSchema(schema);
  return (outcome) => {
    const [text] = outcome.cells;
    if (typeof text !== "string") return outcome;
    const rejected = (reason: string | undefined): Outcome =>
      unanswered(outcome.problem ?? "invalid", `${reason}. Raw answer: ${excerpt(text, RAW_CHARACTERS)}`);
    if (outcome.problem) return rejected(outcome.reason);

    const value = parseJson(text);
    const fault = value === undefined ? "The answer is not JSON" : check(value);
    if (fault) return rejected(fault);
    if (fields.length === 0) return { cells: [value] };
    if (!isFields(value)) return rejected("The answer is not an object");
    return {
      cells: fields.map((name) => (Object.hasOwn(value, name) ? ((value as Fields)[name] as Cell) : null)),
    };
  };
}

function parseJson(text: string): Cell {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
