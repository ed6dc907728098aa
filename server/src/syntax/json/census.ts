import { MAX_DEPTH, tooDeep } from "../limits";
import type { JsonObject, JsonValue, MaybeJson } from "../value";

/** How much a parsed value holds. A repeated key is the only way for its text to hold more. */
export interface Census {
  members: number;
  items: number;
}

/** Throws if the nesting is over the limit. */
export function takeCensus(value: MaybeJson): Census {
  const census = { members: 0, items: 0 };
  if (typeof value === "object" && value !== null) count(value, 1, census);
  return census;
}

function count(container: JsonObject | JsonValue[], depth: number, census: Census): void {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (Array.isArray(container)) {
    census.items += container.length;
    for (const item of container) if (typeof item === "object" && item !== null) count(item, depth + 1, census);
    return;
  }
  for (const key in container) {
    const member = container[key];
    census.members++;
    if (typeof member === "object" && member !== null) count(member, depth + 1, census);
  }
}
