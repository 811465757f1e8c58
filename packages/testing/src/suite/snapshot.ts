interface ListedTool {
  name: string;
  inputSchema: { properties?: Record<string, unknown> };
  outputSchema?: unknown;
}

/** A `tools/list` with a line for each field and argument, so that a diff shows what changed. */
export function snapshotOf(tools: readonly ListedTool[]): string {
  const firstWithOutput = new Map<string, string>();
  const line = ([key, value]: [string, unknown]): string => `  ${key}: ${JSON.stringify(value)}\n`;
  return tools
    .map(({ name, inputSchema: { properties = {}, ...inputSchema }, outputSchema, ...fields }) => {
      const output = JSON.stringify(outputSchema);
      const twin = firstWithOutput.get(output);
      if (!twin) firstWithOutput.set(output, name);
      return [
        `${name}\n`,
        ...Object.entries({ ...fields, inputSchema }).map(line),
        ...Object.entries(properties).map((argument) => `  ${line(argument)}`),
        line(["outputSchema", twin ? `as ${twin}` : outputSchema]),
      ].join("");
    })
    .join("\n");
}
