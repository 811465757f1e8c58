import { decodeFields, LonghaulError } from "@longhaul/contracts";
import { omitBy, once } from "es-toolkit";
import { z } from "zod";
import type { JsonSchema } from "../json-schema/schema.ts";

const PROBLEMS_SHOWN = 5;
const NAME_CHARACTERS = 60;
/** For the prompt of an image or a video. A language model's limit is its vendor's to check. */
export const LONGEST_MEDIA_PROMPT = 32_000;

/** The inputs that every model of one kind takes, whoever makes it. */
export interface NeutralInputs<Values> {
  schema(): JsonSchema;
  read(model: string, input: Record<string, unknown>): Values;
}

/** Text that is passed on exactly as it was written. */
export function prose(): z.ZodString {
  return z.string().refine((text) => text.trim() !== "", "it is blank");
}

export function setting(description: string): z.ZodOptional<z.ZodString> {
  return z.string().trim().min(1, "it is blank").max(200).optional().describe(description);
}

/** A path or a URL, marked as the hubs mark theirs. */
export function file(): z.ZodString {
  return z.string().trim().min(1, "it is blank").meta({ format: "uri" });
}

export function fileList(most: number, description: string): z.ZodType<string[] | undefined> {
  const asList = (value: unknown): unknown => (typeof value === "string" ? [value] : value);
  return z.preprocess(asList, z.array(file()).max(most)).optional().describe(description);
}

/** `shape` is built on first use, to keep it out of a server's start-up. */
export function neutralInputs<Shape extends z.ZodRawShape>(
  shape: () => Shape,
): NeutralInputs<z.output<z.ZodObject<Shape>>> {
  const parser = once(() => z.strictObject(shape()));
  const schema = once(() => z.toJSONSchema(parser()));
  return {
    schema,
    read(model, input) {
      const given = omitBy(decodeFields(input, schema()), (value) => value === null || value === undefined);
      const parsed = parser().safeParse(given);
      if (parsed.success) return parsed.data;
      const problems = parsed.error.issues.flatMap((issue) => describeIssue(issue, given));
      throw new LonghaulError(
        `${model} cannot take this input: ${problems.slice(0, PROBLEMS_SHOWN).join("; ")}`,
        { remedy: `Its inputs are ${Object.keys(parser().shape).join(", ")}` },
      );
    },
  };
}

function describeIssue(issue: z.core.$ZodIssue, given: Record<string, unknown>): string[] {
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((name) => `${name.slice(0, NAME_CHARACTERS)} is not one of its inputs`);
  const name = String(issue.path[0]);
  return [name in given ? `${issue.path.join(".")}: ${issue.message}` : `${name} is required`];
}

/** Reads the files of one input in order. An error names the input. */
export async function readFiles<File>(
  input: string,
  sources: string | readonly string[] | undefined,
  read: (source: string) => Promise<File>,
): Promise<File[]> {
  const files: File[] = [];
  try {
    for (const source of [sources ?? []].flat()) files.push(await read(source));
  } catch (error) {
    if (!(error instanceof LonghaulError)) throw error;
    throw new LonghaulError(`${input}: ${error.message}`, { remedy: error.remedy, cause: error });
  }
  return files;
}
