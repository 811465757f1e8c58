import { excerpt } from "@longhaul/formatters";
import { type Fields, isFields, type RowTask } from "@longhaul/providers/gemini";
import { compileSchema, fieldSchemas, fieldsOf, jsonIn, listsValues } from "@longhaul/providers/json-schema";
import { type Cell, nameAddedColumns } from "@longhaul/sheets";
import type { Entry } from "./digest.ts";
import type { Problem, SheetPlan } from "./plan.ts";

const RAW_CHARACTERS = 2_000;

/** What became of one request. With a `problem`, it is unanswered. */
export interface Outcome extends Omit<Entry, "value"> {
  cells: Cell[];
}

export interface AnswerReader {
  /** The columns that answers fill. */
  columns: string[];
  /** The positions of those whose values the schema lists. */
  choices: number[];
  /** Whether an answer that the provider calls whole may still be refused here. */
  checks: boolean;
  read(entry: Entry): Outcome;
}

export function unanswered(problem: Problem, reason: string): Outcome {
  return { cells: [], problem, reason };
}

export async function answerReader(task: RowTask): Promise<AnswerReader> {
  const schema = schemaOf(task);
  const fields = fieldsOf(schema);
  const properties = schema && fields.length > 0 ? [...fieldSchemas(schema).values()] : [schema];
  const fit = schema ? await fitTo(schema, fields) : (text: Outcome): Outcome => text;
  return {
    columns: answerColumns(task),
    choices: [...properties.keys()].filter((at) => listsValues(properties[at], schema ?? {})),
    checks: schema !== undefined,
    read({ value, problem, reason, repeats }) {
      const outcome = fit({ cells: value === undefined ? [] : [value], problem, reason });
      return repeats ? { ...outcome, repeats } : outcome;
    },
  };
}

/** The names of the columns that the output adds to these, the last of which is the error's. */
export function addedColumns({ task, options }: SheetPlan, input: readonly string[]): string[] {
  return nameAddedColumns(input, [...answerColumns(task, options?.answerColumn), "error"]);
}

function answerColumns(task: RowTask, name?: string): string[] {
  const fields = fieldsOf(schemaOf(task));
  if (fields.length === 0) return [name ?? (task.kind === "text" ? "answer" : "embedding")];
  if (!name) return fields;
  return fields.length === 1 ? [name] : fields.map((field) => `${name}_${field}`);
}

function schemaOf(task: RowTask): Fields | undefined {
  return task.kind === "text" ? task.schema : undefined;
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

    const value = jsonIn(text)?.value as Cell;
    const fault = value === undefined ? "The answer is not JSON" : check(value);
    if (fault) return rejected(fault);
    if (fields.length === 0) return { cells: [value] };
    if (!isFields(value)) return rejected("The answer is not an object");
    return {
      cells: fields.map((name) => (Object.hasOwn(value, name) ? ((value as Fields)[name] as Cell) : null)),
    };
  };
}
