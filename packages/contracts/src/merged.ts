/**
 * `{ ...base, ...more }`, for objects that are made by the thousand. Where a literal begins with a spread and adds to
 * it, Node 20 gives every result a hidden class of its own. For a job, that takes a kilobyte and ten times as long.
 */
export function merged<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return { __proto__: Object.prototype, ...base, ...more };
}
