import { sumBy } from "es-toolkit";
import type { Figure, Measure } from "../figures.ts";
import { APPS, inSandbox } from "../stage.ts";

/** What a model reads of the tools: their names, descriptions and input schemas. */
export const definitions: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      const figures: Figure[] = [];
      for (const name of APPS) {
        const { tools } = await (await sandbox.start(name)).client.listTools();
        const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
        figures.push({ name, value: Buffer.byteLength(JSON.stringify(read)) / 1_000, unit: "kB" });
      }
      const value = sumBy(figures, (figure) => figure.value);
      return [...figures, { name: "All five servers", value, unit: "kB", must: 97, aim: 70 }];
    }),
};
