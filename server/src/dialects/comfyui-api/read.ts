import shape from "../../../../schemas/comfyui-api.schema.json?shape";
import type { ReadContext, Workflow } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import { type Graph, type GraphEdge, type GraphNode, makeGraph, type Port } from "../../graph/model";
import { upstreamOf } from "../../graph/traversal";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { classesFor, uncheckedNote } from "../comfyui/catalogue";
import { serverChecks, usableOutputs } from "../comfyui/policy";
import { recognise } from "../comfyui/read";
import { type PromptNode, readNode } from "./read-node";

export interface PromptWorkflow extends Workflow {
  /** It is certain that it has no output node. */
  lacksOutput: boolean;
  /** What should be the prompt is a workflow as the editor saves it. */
  isSaved: boolean;
}

export const SAVED_NOT_PROMPT = "This is a saved workflow, not an API prompt, so the server rejects it.";

/** Where the nodes are: at the top, or under `prompt` in the body of a request. */
export function findPrompt(value: MaybeJson): JsonPath | undefined {
  const { prompt } = asObject(value);
  if (isPrompt(prompt) || recognise(prompt)) return ["prompt"];
  return isPrompt(value) ? [] : undefined;
}

/** A damaged node must not hide the file, so it is enough that most entries are nodes. */
function isPrompt(value: MaybeJson): boolean {
  const entries = Object.values(asObject(value)).map(asObject);
  const hasWholeNode = entries.some((entry) => typeof entry.class_type === "string" && isObject(entry.inputs));
  return (
    hasWholeNode && entries.filter((entry) => "class_type" in entry || "inputs" in entry).length * 2 >= entries.length
  );
}

export function read({ document, options, cache }: ReadContext): PromptWorkflow {
  const classes = classesFor(options, "prompt");
  const path = findPrompt(document.value) ?? [];
  const prompt = document.valueAt(path);
  const isSaved = recognise(prompt) && !isPrompt(prompt);
  const [nodes, edges]: [PromptNode[], GraphEdge[]] = [[], []];
  for (const [id, raw] of Object.entries(isSaved ? {} : asObject(prompt))) {
    if (!isObject(raw)) continue;
    const at = below(path, id);
    const node = cache.node(raw, at, () => readNode(id, raw, at, classes));
    nodes.push(node);
    for (const input of node.inputs) edges.push(linkInto(node, input, asObject(raw.inputs)));
  }
  const graph = makeGraph({ path, nodes, edges });
  // A node of an unknown class could be an output.
  const outputs = nodes.filter(({ nodeClass }) => nodeClass?.isOutput ?? true);
  if (outputs.length > 0) markIdle(graph, outputs);
  const { builtInFor } = classes;
  return {
    graphs: [graph],
    lacksOutput: outputs.length === 0 && !isSaved,
    isSaved,
    shapes: isSaved ? [] : [{ path, shape }],
    severities: {
      ...serverChecks(
        classes,
        nodes.every(({ nodeClass }) => nodeClass?.isCore ?? true),
      ),
      // A prompt does not list outputs, so only the class tells that one does not exist.
      "unknown-handle": builtInFor ? "warning" : undefined,
      "unknown-node-type": "error",
      "rounded-seed": "info",
    },
    allowsNonFinite: true,
    catalogue: classes,
    notes: builtInFor && nodes.some(({ nodeClass }) => !nodeClass) ? [uncheckedNote(classes, options)] : undefined,
  };
}

export function rereadNode({ file }: Scope, { id, path }: GraphNode, object: JsonObject): GraphNode {
  return readNode(id, object, path, classesFor(file.options, "prompt"));
}

function linkInto({ id, idAt }: GraphNode, { handle, path = [] }: Port, values: JsonObject): GraphEdge {
  const [nodeId, output] = values[handle] as [string, number];
  return {
    path,
    source: { nodeId, at: { path: below(path, 0) }, handle: String(output), handlePath: below(path, 1) },
    target: { nodeId: id, at: idAt, handle },
  };
}

/** The server looks at the inputs of only those nodes that feed an output node. */
function markIdle(graph: Graph, outputs: readonly GraphNode[]): void {
  const { nodes, edges } = graph;
  const usable = usableOutputs(
    outputs.map((node) => ({ node })),
    ({ node }) => node.inputs.length > 0,
  );
  const ends = usable.map(({ node }) => node.id);
  const feeding = new Set([...ends, ...upstreamOf(edges, ends)]);
  graph.idle = new Set(nodes.filter(({ id }) => !feeding.has(id)));
  for (const edge of edges) edge.inert = graph.idle.has(edge.target.node);
}
