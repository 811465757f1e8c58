import { type Connection, readReply } from "@longhaul/contracts";
import { z } from "zod";
import type { Fields } from "../json.ts";
import { callFree } from "./rpc.ts";

const FIELD_CHARACTERS = 300;
const MOST_FIELDS = 25;

/** A model's fields are not documented, so they are passed on under the service's own names. */
const model = z.record(z.string(), z.unknown()).transform(shortened);
const modelList = z.union([
  z.array(model),
  z.object({ models: z.array(model) }).transform(({ models }) => models),
]);

/** `category` is one of the service's paid tools. */
export async function listServiceModels(connection: Connection, category?: string): Promise<Fields[]> {
  return readReply(connection, modelList, await callFree(connection, "list_models", { category }));
}

export async function getPricing(connection: Connection, modelId: number): Promise<Fields> {
  return readReply(connection, model, await callFree(connection, "get_model_pricing", { modelId }));
}

function shortened(fields: Fields): Fields {
  const entries = Object.entries(fields).slice(0, MOST_FIELDS);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return [
        name,
        text.length > FIELD_CHARACTERS
          ? `${text.slice(0, FIELD_CHARACTERS - 1).replace(/\p{Cs}$/u, "")}…`
          : value,
      ];
    }),
  );
}
