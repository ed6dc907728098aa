// From version 2, a workflow's `dependencies.config` lists the node types that it uses.
import { allNodes } from "../../../contract/scope";
import { append, type Change, remove, set } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asArray, isEmpty, isObject } from "../../../syntax/value";
import type { FlowdropFile } from "../model";
import { PREFIXES } from "./site";

export const CONFIG_DEPENDENCIES: JsonPath = ["dependencies", "config"];

export const entryFor = (type: string): string => PREFIXES.nodeType + type;

/** The ids of node types. */
export interface Drift {
  missing: string[];
  unused: string[];
}

/** Nothing differs in a file without `dependencies`, and a node in the 1.x form needs no entry. */
export function driftOf(file: FlowdropFile): Drift {
  const { document, workflow } = file;
  const graph = workflow.graphs.find(({ path }) => path.length === 0);
  if (!graph || document.valueAt(["dependencies"]) === undefined) return { missing: [], unused: [] };
  const listed = asArray(document.valueAt(CONFIG_DEPENDENCIES)).flatMap((name) =>
    typeof name === "string" && name.startsWith(PREFIXES.nodeType) ? name.slice(PREFIXES.nodeType.length) : [],
  );
  const used = new Set(graph.nodes.map(({ type }) => type));
  const stored = graph.nodes.flatMap(({ type, typePath }) => (typePath!.at(-1) === "node_type_id" && type) || []);
  return {
    missing: [...new Set(stored)].filter((type) => !listed.includes(type)).sort(),
    // Any entry may be for a node that has lost its type.
    unused: used.has(undefined) ? [] : [...new Set(listed)].filter((type) => !used.has(type)),
  };
}

/** Leaves the list as Drupal would write it: sorted, and absent once it is empty. */
export function mendDependencies({ document }: FlowdropFile, drift: Drift): Change[] {
  const [missing, unused] = [drift.missing.map(entryFor), drift.unused.map(entryFor)];
  if (missing.length + unused.length === 0) return [];
  const dependencies = document.valueAt(["dependencies"]);
  const listed = asArray(document.valueAt(CONFIG_DEPENDENCIES));
  if (listed.length === 0) {
    if (isEmpty(dependencies)) return [set(["dependencies"], { config: missing })];
    return isObject(dependencies) ? [set(CONFIG_DEPENDENCIES, missing, Object.keys(dependencies)[0])] : [];
  }
  const going = listed.flatMap((name, index) => (unused.includes(name as string) ? index : []));
  if (going.length === listed.length && missing.length === 0) return [remove(CONFIG_DEPENDENCIES)];
  return [
    ...going.map((index) => remove([...CONFIG_DEPENDENCIES, index])),
    ...missing.map((name) => {
      const next = listed.findIndex((other) => typeof other === "string" && other > name);
      return append(CONFIG_DEPENDENCIES, name, next === -1 ? undefined : next);
    }),
  ];
}

/** Mends only the entries that were in step before an edit, so that it changes nothing that it did not upset. */
export function followEdit(before: FlowdropFile, after: FlowdropFile): Change[] {
  const { missing, unused } = driftOf(after);
  if (missing.length + unused.length === 0) return [];
  const used = new Set(allNodes(before).map(({ type }) => type));
  const listed = asArray(before.document.valueAt(CONFIG_DEPENDENCIES));
  const wasInStep = (type: string): boolean => used.has(type) === listed.includes(entryFor(type));
  return mendDependencies(after, { missing: missing.filter(wasInStep), unused: unused.filter(wasInStep) });
}
