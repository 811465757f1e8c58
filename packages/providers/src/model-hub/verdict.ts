// A hub calls every run that did not crash a success, so only the output says what really came of it.

import { type Connection, quoted, ResultError } from "@longhaul/contracts";
import { stringifyExactly } from "../json.ts";
import { fieldWords, isNamedForFile, leavesIn, type Place } from "./hub.ts";

/** Fields that speak of the run itself, such as fal's `has_nsfw_concepts`. */
const FLAG_WORD = /^(nsfw|flagged|blocked|censored|truncated|partial|warnings?|errors?)$/;
const FLAGS_SHOWN = 8;

/**
 * Throws if an output is blank, or has only figures beside a blank result, as `{"images": [], "seed": 7}` has.
 * `{"objects": []}` is an answer. `echoed` holds the texts that the output may only be repeating.
 */
export function refuseEmpty(
  output: unknown,
  echoed: ReadonlySet<unknown>,
  connection: Connection,
  remedy?: string,
): void {
  const leaves = [...leavesIn(output)];
  const isResult = (place: Place): boolean => isNamedForFile(place) || fieldWords(place).at(-1) === "output";
  const isEmpty =
    leaves.every(({ place, value }) => isBlank(value) && place.every((key) => typeof key === "number")) ||
    (leaves.some(({ place, value }) => isBlank(value) && isResult(place)) &&
      !leaves.some(
        ({ place, value }) =>
          typeof value === "string" && !isBlank(value) && !echoed.has(value) && !isFlag(place),
      ));
  if (!isEmpty) return;
  const shown = quoted(connection, stringifyExactly(output));
  throw new ResultError(`It finished with no result. Its output was ${shown}`, { remedy });
}

/** A notice of the flags that the model has raised, if any. */
export function flagNotices(output: unknown, connection: Connection): string[] {
  const raised = [...leavesIn(output)]
    .filter(
      ({ place, value }) =>
        isFlag(place) && (value === true || (typeof value === "string" && !isBlank(value))),
    )
    .map(
      ({ place, value }) =>
        `${place.join(".")}${value === true ? "" : ` (${quoted(connection, String(value))})`}`,
    );
  if (raised.length === 0) return [];
  const more = raised.length > FLAGS_SHOWN ? ` and ${raised.length - FLAGS_SHOWN} more` : "";
  const blanked = raised.some((flag) => /nsfw/i.test(flag))
    ? " A flagged image is often replaced by a black one."
    : "";
  return [`The model flagged its output: ${raised.slice(0, FLAGS_SHOWN).join(", ")}${more}.${blanked}`];
}

function isFlag(place: Place): boolean {
  return fieldWords(place).some((word) => FLAG_WORD.test(word));
}

/** Of a leaf, so an object is an empty one. */
function isBlank(leaf: unknown): boolean {
  return typeof leaf === "string" ? !leaf.trim() : leaf === undefined || typeof leaf === "object";
}
