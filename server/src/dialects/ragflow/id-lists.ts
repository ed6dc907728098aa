// The places outside the edges where a file says which node comes next.
import { append, type Change, remove, replace, set } from "../../syntax/changes";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asObject, isEmpty, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { HANDLE } from "./operators";

export interface IdList {
  kind: "downstream" | "upstream" | "error" | "case" | "category";
  /** The `id` of the output port that it stands for. */
  name: string;
  path: JsonPath;
  /** An array, if all is well. Legacy routes hold one id, and the member may be missing. */
  value: MaybeJson;
  entries: readonly IdEntry[];
  ids: ReadonlySet<string>;
  /** Whether the engine decides by it what runs next. */
  isFollowed: boolean;
}

export interface IdEntry {
  id: string;
  path: JsonPath;
}

export function readList(
  kind: IdList["kind"],
  name: string,
  value: MaybeJson,
  path: JsonPath,
  isFollowed = true,
): IdList {
  const entries: IdEntry[] = typeof value === "string" && value !== "" ? [{ id: value, path }] : [];
  asArray(value).forEach((id, index) => {
    if (typeof id === "string" && id !== "") entries.push({ id, path: below(path, index) });
  });
  return { kind, name, path, value, entries, ids: new Set(entries.map(({ id }) => id)), isFollowed };
}

/** The branches that an operator keeps among its settings. */
export function readRoutes(operator: string, values: JsonObject, path: JsonPath): IdList[] {
  switch (operator) {
    case "Agent": {
      const isUsed = !isEmpty(values.exception_method);
      return [readList("error", HANDLE.error, values.exception_goto, below(path, "exception_goto"), isUsed)];
    }
    case "Switch": {
      const cases = mapObjects(values.conditions, below(path, "conditions"), ({ to }, at, index) =>
        readList("case", `Case ${index + 1}`, to, below(at, "to")),
      );
      const elseKey = "end_cpn_id" in values && !(HANDLE.else in values) ? "end_cpn_id" : HANDLE.else;
      return [...cases, readList("case", elseKey, values[elseKey], below(path, elseKey))];
    }
    case "Categorize":
      return Object.entries(asObject(values.category_description)).map(([name, category]) =>
        readList("category", name, asObject(category).to, [...path, "category_description", name, "to"]),
      );
    case "Relevant":
      return ["yes", "no"].map((name) => readList("case", name, values[name], below(path, name)));
    default:
      return [];
  }
}

export function dropEntry({ path }: IdEntry): Change {
  return typeof path.at(-1) === "number" ? remove(path) : replace(path, "");
}

export function dropEntries(lists: readonly IdList[], isDropped: (id: string) => boolean): Change[] {
  return lists.flatMap(({ entries }) => entries.filter(({ id }) => isDropped(id)).map(dropEntry));
}

export function addEntries({ kind, path, value }: IdList, ids: readonly string[]): Change[] {
  if (Array.isArray(value)) return ids.map((id) => append(path, id));
  const holdsOne = typeof value === "string" && (kind === "case" || kind === "category");
  return ids.length === 0 ? [] : [set(path, holdsOne ? ids[0]! : ids)];
}
