import { unescape as decodePercents } from "node:querystring";
import { type Fields, isFields } from "../json.ts";

const NAMED_SUBSCHEMAS = ["properties", "$defs", "definitions"];
const SUBSCHEMAS = [
  "items",
  "prefixItems",
  "additionalItems",
  "anyOf",
  "oneOf",
  "allOf",
  "additionalProperties",
];

type Rewrite = (schema: Fields) => Fields;

/** Applies `rewrite` to a schema and to every schema within it, innermost first. */
export function mapSchema(schema: Fields, rewrite: Rewrite): Fields {
  return rewrite(mapChildren(schema, (child) => mapSchema(child, rewrite)));
}

export function mapChildren(schema: Fields, rewrite: Rewrite): Fields {
  const visit = (child: unknown): unknown => (isFields(child) ? rewrite(child) : child);
  return mapFields(schema, (value, keyword) => {
    if (NAMED_SUBSCHEMAS.includes(keyword) && isFields(value)) return mapFields(value, visit);
    if (!SUBSCHEMAS.includes(keyword)) return value;
    return Array.isArray(value) ? value.map(visit) : visit(value);
  });
}

/** Unlike `mapValues`, it keeps a field that is named `__proto__`. */
function mapFields(fields: Fields, change: (value: unknown, name: string) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, change(value, name)]));
}

/** The schema that a `$ref` points at, if that is within `root`. */
export function targetOf(reference: string, root: Fields): Fields | undefined {
  const [start, ...path] = reference.split("/");
  let target: unknown = start === "#" ? root : undefined;
  for (const step of path) {
    const name = decodePercents(step).replaceAll("~1", "/").replaceAll("~0", "~");
    target = typeof target === "object" && target !== null ? Reflect.get(target, name) : undefined;
  }
  return isFields(target) ? target : undefined;
}
