import { setImmediate } from "node:timers/promises";

/** Gathers calls until `gather` resolves, by default for one turn of the event loop, and has `run` answer them in order. */
export function batched<Input, Output>(
  run: (inputs: Input[]) => Promise<(Output | Promise<Output>)[]>,
  gather: () => Promise<unknown> = setImmediate,
): (input: Input) => Promise<Output> {
  let batch: { inputs: Input[]; outputs: ReturnType<typeof run> } | undefined;
  const start = (): NonNullable<typeof batch> => {
    const inputs: Input[] = [];
    const outputs = gather().then(() => {
      batch = undefined;
      return run(inputs);
    });
    return { inputs, outputs };
  };
  return async (input) => {
    batch ??= start();
    const { inputs, outputs } = batch;
    const place = inputs.push(input) - 1;
    return (await outputs)[place] as Output;
  };
}
