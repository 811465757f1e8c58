// Each vendor takes its own subset of JSON Schema. Answers are checked against the user's schema, not the rewritten one.

import { LonghaulError, memoizeRecent } from "@longhaul/contracts";
import { omit, pick, uniq } from "es-toolkit";
import { isFields } from "../json.ts";
import type { JsonSchema } from "./schema.ts";
import { mapChildren, targetOf } from "./walk.ts";

/** They say nothing about the answer. */
const ANNOTATIONS = ["$id", "$comment", "propertyOrdering"];

/** References that each use another several times multiply, so a short schema could fill the memory. */
const MOST_INLINED_SCHEMAS = 20_000;

/** Does the work once for each schema, however many rows have a copy of it. */
export function perSchema<Value>(compute: (schema: JsonSchema) => Value): (schema: JsonSchema) => Value {
  return memoizeRecent(compute, (schema) => JSON.stringify(schema), 100);
}

/** Replaces each `$ref` by its target. `taker` names who needs that, in the error for a recursive schema. */
export function inlineRefs(root: JsonSchema, taker: string): JsonSchema {
  let count = 0;
  function inline({ $ref, ...rest }: JsonSchema, within: readonly string[]): JsonSchema {
    if (++count > MOST_INLINED_SCHEMAS)
      throw new LonghaulError(`${taker} cannot take a schema of over ${MOST_INLINED_SCHEMAS} parts`);
    const own = mapChildren(omit(rest, ["$defs", "definitions"]), (child) => inline(child, within));
    if (typeof $ref !== "string") return own;
    const target = targetOf($ref, root);
    if (!target || within.includes($ref))
      throw new LonghaulError(`${taker} cannot follow the schema's reference to ${$ref}`, {
        remedy: 'Write the schema without recursion, and its references like "#/$defs/name"',
      });
    return { ...inline(target, [...within, $ref]), ...own };
  }
  return inline(root, []);
}

/** Keeps these keywords, and moves the others into the description, where the model can still read them. */
export function keepKeywords(schema: JsonSchema, keywords: readonly string[]): JsonSchema {
  const moved = omit(schema, [...keywords, ...ANNOTATIONS, "description"]);
  const note = Object.keys(moved).length > 0 ? JSON.stringify(moved) : undefined;
  const description = [schema.description, note].filter(Boolean).join(" ");
  return { ...pick(schema, keywords), ...(description && { description }) };
}

/** States the type that other keywords imply, unwraps an `allOf` of one, and writes `oneOf` as `anyOf`. */
export function simplify(given: JsonSchema): JsonSchema {
  const { allOf, ...beside } = given;
  const [only, second] = [allOf].flat();
  const { oneOf, ...schema } =
    isFields(only) && !second && !beside.properties ? { ...only, ...beside } : given;
  const values: unknown = "const" in schema ? [schema.const] : schema.enum;
  const types = Array.isArray(values) ? uniq(values.map(typeOf)) : schema.properties ? ["object"] : [];
  const type = schema.type ?? (types.length > 1 ? types : types[0]);
  return { ...schema, ...(type !== undefined && { type }), ...(oneOf !== undefined && { anyOf: oneOf }) };
}

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

export function describesObject({ type, properties }: JsonSchema): boolean {
  return properties !== undefined || [type].flat().includes("object");
}

/** Whether an object may have fields that the schema does not name, by saying so or by naming none. */
export function isOpenObject(schema: JsonSchema): boolean {
  return describesObject(schema) && Boolean(schema.additionalProperties ?? !schema.properties);
}

/** Keeps these keywords, as `keepKeywords` does, and closes an object to fields that it does not name. */
export function closedWith(schema: JsonSchema, keywords: readonly string[]): JsonSchema {
  const kept = keepKeywords(schema, keywords);
  return describesObject(schema) ? { ...kept, additionalProperties: false } : kept;
}
