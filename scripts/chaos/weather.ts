import { closeSync, openSync, readSync, writeFileSync } from "node:fs";

/** What the run tells every server's preload at the same instant, through one small file. */
export interface Weather {
  clockAheadMs: number;
  readOnly: boolean;
  /** Each tripwire kills once in each round. Zero disarms them. */
  round: number;
}

export const CALM: Weather = { clockAheadMs: 0, readOnly: false, round: 0 };

export function writeWeather(path: string, { clockAheadMs, readOnly, round }: Weather): void {
  closeSync(openSync(path, "a"));
  // In place, so that a reader never finds it empty.
  writeFileSync(path, Int32Array.of(clockAheadMs, Number(readOnly), round), { flag: "r+" });
}

export function weatherReader(path: string): () => Weather {
  const descriptor = openSync(path, "r");
  const values = new Int32Array(3);
  return () => {
    readSync(descriptor, values, 0, values.byteLength, 0);
    const [clockAheadMs = 0, readOnly = 0, round = 0] = values;
    return { clockAheadMs, readOnly: readOnly === 1, round };
  };
}
