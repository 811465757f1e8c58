import type { Fact } from "./facts.ts";

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
  title?: string;
  description?: string;
}

/** Every field below a schema, named like `job.files[]` or `counts.*`. A union gives a fact for each alternative. */
export function fieldsOf(subject: string, { properties = {}, required = [] }: Schema, prefix = ""): Fact[] {
  return Object.entries(properties).flatMap(([name, schema]) =>
    field(subject, prefix + name, schema, required.includes(name)),
  );
}

function field(subject: string, name: string, schema: Schema, isRequired: boolean): Fact[] {
  const { anyOf, oneOf, title: _title, description: _description, ...common } = schema;
  const types = Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : undefined;
  const alternatives = anyOf ?? oneOf ?? types;
  if (alternatives)
    return alternatives.flatMap((each) => field(subject, name, { ...common, ...each }, isRequired));

  const { type, properties, required, items, additionalProperties: others, ...keywords } = common;
  const closed = others === false ? { additionalProperties: false } : {};
  return [
    {
      subject,
      name,
      traits: { ...(type && { type }), ...(isRequired && { required: true }), ...keywords, ...closed },
    },
    ...fieldsOf(subject, { properties, required }, `${name}.`),
    ...(items ? field(subject, `${name}[]`, items, false) : []),
    ...(typeof others === "object" ? field(subject, `${name}.*`, others, false) : []),
  ];
}
