import type { WorkflowFile } from "../../contract/dialect";
import { graphRef } from "../../contract/refs";
import { tryEdit } from "../../edits/apply";
import type { Graph } from "../../graph/model";
import { type JsonPath, samePath } from "../../syntax/path";
import { asArray, type JsonValue } from "../../syntax/value";
import { freshName } from "../../text/names";
import { schemasAt } from "../schema";
import type { Candidate } from "./candidate";
import { edgeSnippets } from "./edge-snippets";

/** Hundreds of whole nodes would be megabytes at each keystroke. Add Node has them all. */
const MAX_NODE_SNIPPETS = 60;

/** Whole nodes in a graph's list of nodes, and a whole edge in its list of edges. */
export function snippetsFor(file: WorkflowFile, container: JsonPath): Candidate[] {
  for (const graph of file.workflow.graphs) {
    if (graph.nodesPath && samePath(container, graph.nodesPath)) return nodeSnippets(file, graph);
    if (graph.edgesPath?.at(-1) === "edges" && samePath(container, graph.edgesPath))
      return edgeSnippets({ file, graph });
  }
  return [];
}

/** An empty workflow: the keys that the format's schema requires. */
export function skeletonsFor(file: WorkflowFile): Candidate[] {
  const keys = schemasAt(file, []).flatMap(({ required }) =>
    asArray(required).filter((key) => typeof key === "string"),
  );
  const blankFor = (key: string): JsonValue => {
    const types = schemasAt(file, [key]).flatMap(({ type }) => type);
    return types.includes("array") ? [] : types.includes("object") ? {} : "";
  };
  const value = Object.fromEntries(keys.map((key) => [key, blankFor(key)]));
  return keys.length > 0 ? [{ kind: "snippet", label: "workflow", detail: file.dialect.title, value }] : [];
}

/** For each known type, the record that adding such a node would append, where it needs no other. */
function nodeSnippets(file: WorkflowFile, graph: Graph): Candidate[] {
  const { catalogue } = file.workflow;
  const types = [...(catalogue?.keys() ?? [])];
  return (types.length > MAX_NODE_SNIPPETS ? [] : types).flatMap((type) => {
    const id = freshName(`${type.replaceAll("-", "_")}_0`, (name) => graph.nodesById.has(name));
    const [change, ...others] = tryEdit(file, { op: "add", graph: graphRef({ file, graph }), id, type }) ?? [];
    const { retired, description } = (change && catalogue?.get(type)) ?? {};
    if (change?.kind !== "append" || others.length > 0 || retired) return [];
    return { kind: "snippet", label: type, value: change.value as JsonValue, detail: "node", description };
  });
}
