import { LonghaulError } from "@longhaul/contracts";
import { z } from "zod";

/** Gemini takes `top_p` and `topP` alike. */
export function camelCased(name: string): string {
  return name.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase());
}

/** A part of a request: every field is optional, and an unknown one is refused with the known ones. */
export function message<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<Partial<z.output<z.ZodObject<Shape>>>> {
  const unknownField = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === "unrecognized_keys"
      ? `there is no field ${JSON.stringify(issue.keys[0]?.slice(0, 80))}; the fields are ${Object.keys(shape).join(", ")}`
      : undefined;
  return z.strictObject(shape, { error: unknownField }).partial() as z.ZodType<
    Partial<z.output<z.ZodObject<Shape>>>
  >;
}

const part = z.preprocess(
  (value) => (typeof value === "string" ? { text: value } : value),
  z.looseObject({ text: z.string().optional() }),
);

/** One turn. Plain text stands for a turn of one part. */
export const content = z.preprocess(
  (value) => (typeof value === "string" ? { parts: [value] } : value),
  z.strictObject({
    role: z.string().optional(),
    parts: z.preprocess((parts) => [parts].flat(), z.array(part).min(1)),
  }),
);

export type Content = z.output<typeof content>;

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw new LonghaulError(`Gemini would refuse ${issue?.path.join(".") || "the request"}: ${issue?.message}`);
}
