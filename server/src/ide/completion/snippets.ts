import type { WorkflowFile } from "../../contract/dialect";
import { edgeIdMaker } from "../../contract/editing";
import type { Graph } from "../../graph/model";
import { type JsonPath, samePath } from "../../syntax/path";
import { asArray, type JsonObject, type JsonValue } from "../../syntax/value";
import { stringify } from "../../syntax/json/stringify";
import { DEFAULT_STYLE } from "../../syntax/json/style";
import { schemasAt } from "../schema";
import type { Candidate } from "./candidate";

/** Whole nodes in a graph's list of nodes, and a whole edge in its list of edges. */
export function snippetsFor(file: WorkflowFile, container: JsonPath): Candidate[] {
  for (const graph of file.workflow.graphs) {
    if (samePath(container, [...graph.path, "nodes"])) return nodeSnippets(file);
    if (samePath(container, [...graph.path, "edges"]))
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

function nodeSnippets(file: WorkflowFile): Candidate[] {
  const { dialect, workflow } = file;
  if (!dialect.newNode || !workflow.catalogue) return [];
  return [...workflow.catalogue.keys()].flatMap((name) => {
    const type = workflow.catalogue?.get(name);
    const value = type && !type.retired ? dialect.newNode?.(file, type) : undefined;
    return value ? { kind: "snippet", label: name, value, detail: "node", description: type?.description } : [];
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

/** A value as text, and as a snippet with a tab stop in each empty string. Editors indent both to fit their line. */
export function writeSnippet(value: JsonValue, indent: string | undefined): { text: string; snippet: string } {
  const spread = stringify(value).trimEnd();
  const text =
    indent === undefined
      ? JSON.stringify(value)
      : spread.replace(/^ +/gm, (spaces) => indent.repeat(spaces.length / DEFAULT_STYLE.indent.length));
  let stops = 0;
  const snippet = text.replace(/"(?:[^"\\]|\\.)*"/g, (literal) =>
    literal === '""' ? `"$${++stops}"` : literal.replace(/[\\$]/g, "\\$&"),
  );
  return { text, snippet };
}
