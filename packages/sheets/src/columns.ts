/** The column of an input that names none: lines of text, or JSON items that are not objects. */
export const TEXT_COLUMN = "text";

/** Names with the same key are one name to a person: `First Name`, `first_name`, `firstname`. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\p{Cf}]+/gu, "");
}

/** Names for the `wanted` columns that collide with no other: `answer`, or else `answer_2`. */
export function nameAddedColumns(columns: readonly string[], wanted: readonly string[]): string[] {
  const taken = new Set(columns.map(nameKey));
  // A numbered name must not take the place of one that is wanted further right.
  const reserved = new Set(wanted.map(nameKey));
  return wanted.map((name) => {
    let free = name;
    for (let n = 2; taken.has(nameKey(free)) || (free !== name && reserved.has(nameKey(free))); n++) {
      free = `${name}_${n}`;
    }
    taken.add(nameKey(free));
    return free;
  });
}
