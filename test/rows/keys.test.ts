import { expect, test } from "vitest";
import { KEY_BYTES, markOccurrences, writeKey } from "../../packages/workflows/src/rows/keys.ts";

test.each([0, 7, 320_000])(
  "each of %i rows' keys is mixed with the number of equal rows before it",
  (rows) => {
    const distinct = Math.ceil(rows / 3);
    const keys = Buffer.alloc(rows * KEY_BYTES);
    for (let row = 0; row < rows; row += 1) writeKey(keys, row, `row ${row % distinct}`);
    const expected = Buffer.from(keys);
    for (let row = 0; row < rows; row += 1) expected[row * KEY_BYTES + 8] ^= Math.floor(row / distinct);

    markOccurrences(keys);
    expect(keys.equals(expected)).toBe(true);
  },
);
