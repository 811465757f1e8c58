import { z } from "zod";

const cat = { kind: z.literal("cat"), lives: z.int().min(1).max(9) };
const dog = { kind: z.literal("dog"), barks: z.boolean() };
const pet = z.discriminatedUnion("kind", [z.object(cat), z.object(dog)]);
const named = z.object({ name: z.string(), pet: z.object(cat).meta({ id: "Cat" }) });

const model = (title, properties) => ({
  type: "object",
  title,
  properties,
  required: Object.keys(properties),
});
const $defs = {
  Cat: model("Cat", { kind: { const: "cat", type: "string" }, lives: { type: "integer" } }),
  Dog: model("Dog", { kind: { const: "dog", type: "string" }, barks: { type: "boolean" } }),
  Mood: { enum: ["glad", "sad"], title: "Mood", type: "string" },
};
const tagged = {
  discriminator: { propertyName: "kind", mapping: { cat: "#/$defs/Cat", dog: "#/$defs/Dog" } },
  oneOf: [{ $ref: "#/$defs/Cat" }, { $ref: "#/$defs/Dog" }],
};

/** Each is a name, a schema and its fields. Those of zod 4 are made by it; the others are written in their tools' style. */
export const GENERATED = [
  [
    "pydantic, with a union in a field",
    { $defs, ...model("Owner", { id: { type: "integer" }, pet: tagged }) },
    ["id", "pet"],
  ],
  ["pydantic, with a union at the root", { $defs, ...tagged }, ["kind", "lives", "barks"]],
  [
    "pydantic, with optional and described fields",
    {
      $defs,
      ...model("Review", {
        mood: { allOf: [{ $ref: "#/$defs/Mood" }], description: "How it feels" },
        note: { anyOf: [{ type: "string", pattern: "^[\\w\\ \\-]+$" }, { type: "null" }], default: null },
      }),
    },
    ["mood", "note"],
  ],
  ["zod 4, with a union at the root", z.toJSONSchema(pet), ["kind", "lives", "barks"]],
  ["zod 4, with a named part", z.toJSONSchema(named), ["name", "pet"]],
  ["zod 4, for draft 7", z.toJSONSchema(named, { target: "draft-7" }), ["name", "pet"]],
  [
    "zod-to-json-schema, with a name",
    {
      $ref: "#/definitions/Dog",
      definitions: { Dog: $defs.Dog },
      $schema: "http://json-schema.org/draft-07/schema#",
    },
    ["kind", "barks"],
  ],
  [
    "OpenAPI 3.0",
    model("Price", {
      usd: { type: "number", minimum: 0, exclusiveMinimum: true, nullable: true, "x-unit": "USD" },
    }),
    ["usd"],
  ],
];

/** Google's subset of OpenAPI cannot express these, and neither can Anthropic's. */
export const LOOSE = [
  [
    "recursion",
    {
      $ref: "#/$defs/Node",
      $defs: {
        Node: model("Node", {
          name: { type: "string" },
          children: { type: "array", items: { $ref: "#/$defs/Node" } },
        }),
      },
    },
    ["name", "children"],
  ],
  ["a dictionary", z.toJSONSchema(z.object({ counts: z.record(z.string(), z.int()) })), ["counts"]],
  ["a field of any type", z.toJSONSchema(z.object({ extra: z.unknown() })), ["extra"]],
  [
    "a tuple",
    z.toJSONSchema(z.object({ at: z.tuple([z.int(), z.string()]) }), { target: "draft-7" }),
    ["at"],
  ],
];
