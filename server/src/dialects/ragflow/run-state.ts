import type { Trace } from "../../contract/traces";
import { asObject, isEmpty, isObject, type JsonValue, type MaybeJson } from "../../syntax/value";
import type { Layout } from "./layout";

/** Something that a run left in the file. The engine indexes these directly, so they are emptied, never removed. */
export interface Leftover extends Trace {
  what: string;
  blank: JsonValue;
}

const LISTS = {
  history: "a past conversation",
  messages: "past messages",
  memory: "an agent's memory of its tool calls",
  path: "the nodes that the last run visited",
  retrieval: "passages that the last run retrieved",
  reference: "passages that the last run cited",
  answer: "the nodes that await an answer",
};

/** The engine reads these with no default. */
export const RUN_LISTS = ["history", "path", "retrieval"];

export const RUN_STATE_LOSS = "Emptying it discards a conversation in progress.";

export function leftoversIn({ dsl, path }: Layout): Leftover[] {
  const found: Leftover[] = [];
  for (const [key, what] of Object.entries(LISTS)) {
    const value = dsl[key];
    // Hand-written files spell an empty `retrieval` as an object of empty lists.
    const isUsed = isObject(value) ? !Object.values(value).every(isEmpty) : Array.isArray(value) && value.length > 0;
    if (isUsed) found.push({ path: [...path, key], kind: kindOf(key), what, blank: [] });
  }
  for (const [key, value] of Object.entries(asObject(dsl.globals))) {
    if (!key.startsWith("sys.") || !value || isEmpty(value)) continue;
    found.push({
      path: [...path, "globals", key],
      kind: kindOf(key),
      what: "a value from the last run",
      blank: blankLike(value),
    });
  }
  return found;
}

function kindOf(key: string): Trace["kind"] {
  return key.endsWith("_id") ? "id" : /history|messages|query/.test(key) ? "conversation" : "run-state";
}

function blankLike(value: MaybeJson): JsonValue {
  if (typeof value === "object") return Array.isArray(value) ? [] : {};
  return typeof value === "string" ? "" : typeof value === "number" ? 0 : false;
}
