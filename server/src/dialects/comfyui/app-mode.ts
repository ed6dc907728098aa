// App Mode shows a workflow as a form. `extra.linearData` names the widgets and the outputs that the form has.
import { idAt } from "../../contract/ids";
import type { JsonPath } from "../../syntax/path";
import { asArray } from "../../syntax/value";
import type { ListedMention } from "./mentions";
import type { ComfyFile, ComfyGraph } from "./model";
import { isUuid } from "./node-types";

export function appModeMentions({ document, workflow }: ComfyFile, owner: ComfyGraph): ListedMention[] {
  const base = [...owner.path, "extra", "linearData"];
  const entriesOf = (list: JsonPath): JsonPath[] => asArray(document.valueAt(list)).map((_, index) => [...list, index]);
  const items = entriesOf([...base, "inputGroups"]).flatMap((group) => entriesOf([...group, "items"]));
  const places = [
    ...entriesOf([...base, "inputs"]).map((entry) => ({ entry, path: [...entry, 0] })),
    ...entriesOf([...base, "outputs"]).map((entry) => ({ entry, path: entry })),
    ...items.map((entry) => ({ entry, path: [...entry, "key"] })),
  ];
  return places.flatMap(({ entry, path }): ListedMention | [] => {
    const written = idAt(document, path);
    if (written === undefined) return [];
    const { graphId, nodeId, start } = parseName(written);
    const named = workflow.graphs.find(({ raw }) => graphId !== undefined && raw.id === graphId) ?? owner;
    // The editor looks for a node in the subgraphs too.
    const graph = [named, ...workflow.graphs].find(({ nodesById }) => nodesById.has(nodeId)) ?? named;
    const at = nodeId === written ? { path } : { path, start, end: start + nodeId.length };
    return { graph, nodeId, at, role: "record", dependents: [entry] };
  });
}

/** A bare id, or `graphId:nodeId:widget`. The key of a group's item can begin with its kind. */
function parseName(written: string): { graphId?: string; nodeId: string; start: number } {
  const parts = written.split(":");
  const kind = parts.length > 1 && /^(?:in|out)put$/.test(parts[0]!) ? 1 : 0;
  const index = isUuid(parts[kind]) && parts.length > kind + 1 ? kind + 1 : kind;
  const start = parts.slice(0, index).reduce((length, part) => length + part.length + 1, 0);
  return { graphId: index > kind ? parts[kind] : undefined, nodeId: parts[index]!, start };
}
