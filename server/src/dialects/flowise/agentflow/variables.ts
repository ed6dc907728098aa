// The keys of an Agentflow's state, and the fields of its form.
import type { Graph, GraphNode } from "../../../graph/model";
import { asArray, asObject, asString } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { inputOf, parsedInputOf } from "../model";
import { START } from "./structure";

/** A function can write to the state as well. */
const ASSIGNMENT = /\bstate(?:\.(\w+)|\[["'`](\w+)["'`]\])\s*(?:\?\?|\|\|)?=(?!=)/g;

export const keysSetBy = oncePer((node: GraphNode): string[] => {
  const lists = node.settings.filter(({ name }) => name === "startState" || name.endsWith("UpdateState"));
  const code = asString(inputOf(node, "customFunctionJavascriptFunction")) ?? "";
  return [
    ...lists.flatMap(({ name }) => columnOf(node, name, "key")),
    ...Array.from(code.matchAll(ASSIGNMENT), ([, dotted, quoted]) => dotted ?? quoted!),
  ];
});

/** The nodes that give each key of the state a value. */
export const stateSettersIn = oncePer(({ nodes }: Graph): ReadonlyMap<string, readonly GraphNode[]> => {
  const byKey = groupBy(
    nodes.flatMap((node) => keysSetBy(node).map((key) => ({ key, node }))),
    ({ key }) => key,
  );
  return new Map(Array.from(byKey, ([key, setters]) => [key, setters.map(({ node }) => node)]));
});

export const formFieldsIn = oncePer(({ nodes }: Graph): ReadonlySet<string> => {
  const starts = nodes.filter(({ type }) => type === START);
  return new Set(
    starts.flatMap((start) =>
      ["formInputTypes", "scheduleFormInputTypes"].flatMap((list) => columnOf(start, list, "name")),
    ),
  );
});

function columnOf(node: GraphNode, list: string, column: string): string[] {
  return asArray(parsedInputOf(node, list)).flatMap((row) => asString(asObject(row)[column]) ?? []);
}
