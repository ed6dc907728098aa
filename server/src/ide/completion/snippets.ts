import type { WorkflowFile } from "../../contract/dialect";
import { edgeIdMaker } from "../../contract/ids";
import { graphRef } from "../../contract/refs";
import { tryEdit } from "../../edits/apply";
import type { Graph } from "../../graph/model";
import { type JsonPath, samePath } from "../../syntax/path";
import { asArray, type JsonObject, type JsonValue } from "../../syntax/value";
import { freshName } from "../../text/names";
import { schemasAt } from "../schema";
import type { Candidate } from "./candidate";

/** Whole nodes in a graph's list of nodes, and a whole edge in its list of edges. */
export function snippetsFor(file: WorkflowFile, container: JsonPath): Candidate[] {
  for (const graph of file.workflow.graphs) {
    if (graph.nodesPath && samePath(container, graph.nodesPath)) return nodeSnippets(file, graph);
    if (graph.edgesPath?.at(-1) === "edges" && samePath(container, graph.edgesPath))
      return [{ kind: "snippet", label: "edge", value: newEdge(graph) }];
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
  return [...(catalogue?.keys() ?? [])].flatMap((type) => {
    const id = freshName(`${type}_0`, (name) => graph.nodesById.has(name));
    const [change, ...others] = tryEdit(file, { op: "add", graph: graphRef({ file, graph }), id, type }) ?? [];
    const { retired, description } = (change && catalogue?.get(type)) ?? {};
    if (change?.kind !== "append" || others.length > 0 || retired) return [];
    return { kind: "snippet", label: type, value: change.value as JsonValue, detail: "node", description };
  });
}

/** Each node comes before its handle, so that the handle can be completed in turn. */
function newEdge(graph: Graph): JsonObject {
  const id = edgeIdMaker(graph)(`edge_${graph.edges.length + 1}`);
  const usesHandles =
    graph.nodes.some(({ outputs }) => outputs.length > 0) ||
    graph.edges.some(({ source }) => source.handle !== undefined);
  const handle = usesHandles ? "" : undefined;
  return { id, source: "", sourceHandle: handle, target: "", targetHandle: handle };
}
