import { isDeepStrictEqual } from "node:util";
import type { Fact } from "./facts.ts";

type Traits = NonNullable<Fact["traits"]>;

/** Says whether a keyword's change leaves callers unharmed. Either value may be absent. */
type Rule = (keyword: string, was: unknown, now: unknown) => boolean;

const keepsValues = (was: unknown, now: unknown): boolean =>
  Array.isArray(was) && Array.isArray(now) && was.every((value) => now.includes(value));

const isWithin = (narrow: unknown, wide: unknown): boolean =>
  wide === undefined || narrow === wide || (narrow === "integer" && wide === "number");

/** An argument must go on taking all that it took, and mean the same when it is left out. */
const argumentRule: Rule = (keyword, was, now) => {
  if (keyword === "default") return was === undefined;
  if (now === undefined) return true;
  if (keyword === "type") return isWithin(was, now);
  if (keyword === "enum") return keepsValues(was, now);
  if (/^(min|exclusiveMin)/.test(keyword)) return Number(now) <= Number(was);
  if (/^(max|exclusiveMax)/.test(keyword)) return Number(now) >= Number(was);
  return false;
};

/** A result must go on holding all that it held. */
const resultRule: Rule = (keyword, was, now) => {
  if (keyword === "type") return isWithin(now, was);
  if (keyword === "enum") return was === undefined || now === undefined || keepsValues(was, now);
  return keyword !== "required" || now === true;
};

export function missing(pinned: readonly Fact[], current: readonly Fact[]): string[] {
  const present = byName(current);
  return [...byName(pinned).keys()].filter((name) => !present.has(name)).map((name) => `${name} is gone`);
}

/** `tools` are those of the release, including the ones that took no argument. */
export function brokenArguments(
  pinned: readonly Fact[],
  current: readonly Fact[],
  tools: readonly string[],
): string[] {
  const [before, after] = [byName(pinned), byName(current)];
  const narrowed = [...before].flatMap(([name, alternatives]) => {
    const now = after.get(name);
    return alternatives
      .filter((was) => now && !now.some((each) => allows(argumentRule, was, each)))
      .map((was) => changed(name, [was], now));
  });
  // A new argument that is optional may have required fields of its own.
  const demanded = current.filter((fact) => {
    const parent = { ...fact, name: fact.name.replace(/\.?[^.]+$/, "") };
    const hasOldParent = parent.name ? before.has(nameOf(parent)) : tools.includes(fact.subject);
    return fact.traits?.required && hasOldParent && !before.has(nameOf(fact));
  });
  return [
    ...missing(pinned, current),
    ...narrowed,
    ...demanded.map((fact) => `${nameOf(fact)} is new and required`),
  ];
}

export function brokenResults(pinned: readonly Fact[], current: readonly Fact[]): string[] {
  const after = byName(current);
  const altered = [...byName(pinned)].flatMap(([name, was]) => {
    const now = after.get(name) ?? [];
    return now.every((each) => was.some((old) => allows(resultRule, old, each)))
      ? []
      : changed(name, was, now);
  });
  return [...missing(pinned, current), ...altered];
}

function allows(rule: Rule, was: Traits, now: Traits): boolean {
  return Object.keys({ ...was, ...now }).every(
    (keyword) => isDeepStrictEqual(was[keyword], now[keyword]) || rule(keyword, was[keyword], now[keyword]),
  );
}

function changed(name: string, was: Traits[], now: Traits[] = []): string {
  const show = (alternatives: Traits[]): string =>
    alternatives.map((each) => JSON.stringify(each)).join(" or ");
  return `${name} was ${show(was)} and is ${show(now)}`;
}

function nameOf({ subject, name }: Fact): string {
  return `${subject}: ${name}`;
}

function byName(facts: readonly Fact[]): Map<string, Traits[]> {
  const named = new Map<string, Traits[]>();
  for (const fact of facts) named.set(nameOf(fact), [...(named.get(nameOf(fact)) ?? []), fact.traits ?? {}]);
  return named;
}
