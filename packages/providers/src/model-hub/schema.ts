import { excerpt, LonghaulError } from "@longhaul/contracts";
import { isFields } from "../json.ts";
import type { JsonSchema } from "../json-schema/schema.ts";
import { compilePublishedSchema, type Validate } from "../json-schema/validate.ts";
import { PHRASES } from "../phrases/index.ts";

/** Limits on following `$ref`, which can be circular. A reference beyond them accepts any value. */
const DEEPEST_REFERENCE = 8;
const MOST_REFERENCES = 1_000;
const PROBLEMS_SHOWN = 5;
const PROBLEM_CHARACTERS = 200;
const CHOICES_SHOWN = 30;
const DESCRIPTION_CHARACTERS = 160;

export interface InputSummary {
  name: string;
  type: string;
  required: boolean;
  default?: string;
  description?: string;
}

/** Resolves a part of an OpenAPI document into JSON Schema without `$ref`. `undefined` if it has no properties. */
export function dereference(part: unknown, document: unknown): JsonSchema | undefined {
  let followed = 0;
  const expand = (node: unknown, depth: number): unknown => {
    if (Array.isArray(node)) return node.map((item) => expand(item, depth));
    if (!isFields(node)) return node;
    const { $ref, nullable, ...rest } = node;
    if (typeof $ref === "string") {
      const target = $ref
        .split("/")
        .slice(1)
        .reduce((inner, key) => (isFields(inner) ? inner[key] : undefined), document);
      const usable = isFields(target) && depth < DEEPEST_REFERENCE && ++followed <= MOST_REFERENCES;
      return usable ? expand({ ...target, ...rest }, depth + 1) : {};
    }
    const expanded = Object.fromEntries(
      Object.entries(rest).map(([key, value]) => [key, expand(value, depth)]),
    );
    return nullable === true
      ? { ...expanded, type: expanded.type && [expanded.type, "null"].flat() }
      : expanded;
  };
  const schema = expand(part, 0);
  return isFields(schema) && isFields(schema.properties) ? schema : undefined;
}

export function propertiesOf({ properties }: JsonSchema): Map<string, JsonSchema> {
  const entries = Object.entries(isFields(properties) ? properties : {});
  return new Map(entries.map(([name, property]) => [name, isFields(property) ? property : {}]));
}

function branchesOf({ anyOf, oneOf, allOf }: JsonSchema): JsonSchema[] {
  return [anyOf, oneOf, allOf].flat().filter(isFields);
}

/** Whether a property is declared as a URL, or a list of them. */
export function takesUrl(schema: JsonSchema): boolean {
  return schema.format === "uri" || [...branchesOf(schema), schema.items].filter(isFields).some(takesUrl);
}

/** Required inputs first. */
export function summarise(schema: JsonSchema): InputSummary[] {
  const required = [schema.required].flat();
  return [...propertiesOf(schema)]
    .map(([name, property]) => ({
      name,
      type: typeOf(property),
      required: required.includes(name),
      default: JSON.stringify(property.default)?.slice(0, DESCRIPTION_CHARACTERS),
      description:
        typeof property.description === "string"
          ? excerpt(property.description.replace(/\s+/g, " ").trim(), DESCRIPTION_CHARACTERS)
          : undefined,
    }))
    .sort((a, b) => Number(b.required) - Number(a.required));
}

function typeOf(schema: JsonSchema): string {
  const { enum: choices, type = "any", items, minimum, maximum } = schema;
  if (Array.isArray(choices)) {
    const shown = choices.slice(0, CHOICES_SHOWN).map((choice) => JSON.stringify(choice));
    return [...shown, ...(choices.length > CHOICES_SHOWN ? ["…"] : [])].join(" | ");
  }
  const branches = branchesOf(schema);
  if (branches.length > 0) return branches.map(typeOf).join(" | ");
  if (isFields(items)) return `list of ${typeOf(items)}`;
  if (schema.format === "uri") return "URL or file";
  if (isFields(schema.properties)) return `{${Object.keys(schema.properties).join(", ")}}`;
  // zod gives every integer the bounds of a safe one, which tell a reader nothing.
  const bounds = [minimum, maximum].map((bound) =>
    Math.abs(Number(bound)) === Number.MAX_SAFE_INTEGER ? "" : (bound ?? ""),
  );
  const range = bounds.join("") === "" ? "" : ` ${bounds.join("..")}`;
  return `${[type].flat().join(" | ")}${range}`;
}

/** Compiling takes milliseconds, and a table checks every row against the same schema. */
const validators = new WeakMap<JsonSchema, Promise<Validate>>();

function validatorOf(property: JsonSchema, name: string): Promise<Validate> {
  const validator = validators.get(property) ?? compilePublishedSchema(property, name);
  validators.set(property, validator);
  return validator;
}

/** Refuses what the model would reject, and names that it would ignore while still charging. */
export async function checkInput(
  model: string,
  input: Record<string, unknown>,
  schema: JsonSchema,
): Promise<void> {
  const inputs = summarise(schema);
  const properties = propertiesOf(schema);
  const problems = inputs.flatMap(({ name, type, required }) =>
    required && input[name] === undefined ? `${name} is required (${type})` : [],
  );
  for (const [name, value] of Object.entries(input)) {
    const property = properties.get(name);
    if (!property && !schema.additionalProperties) problems.push(`${name} is not one of its inputs`);
    const problem = property && (await validatorOf(property, name))(value);
    if (problem) problems.push(`${name} takes ${typeOf(property)} (${excerpt(problem, PROBLEM_CHARACTERS)})`);
  }
  if (problems.length === 0) return;
  throw new LonghaulError(
    `${model} cannot take this input: ${problems.slice(0, PROBLEMS_SHOWN).join("; ")}`,
    {
      remedy: `Its inputs are ${inputs.map(({ name }) => name).join(", ")}; ${PHRASES.describeModel}`,
    },
  );
}
