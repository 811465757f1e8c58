import { Recent } from "./recent.ts";

/** Remembers the latest results by key, so that a table's rows share the work on their schema and their files. */
export function memoizeRecent<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
  keyOf: (...args: Args) => string,
  size: number,
): (...args: Args) => Value {
  const recent = new Recent<Value>(size);
  return (...args) => {
    const key = keyOf(...args);
    const known = recent.get(key);
    if (known !== undefined) return known;
    const value = compute(...args);
    recent.set(key, value);
    // A failure may pass, as when the store could not be reached.
    if (value instanceof Promise) value.catch(() => recent.delete(key));
    return value;
  };
}
