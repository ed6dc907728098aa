import shape from "../../../../schemas/comfyui-api.schema.json?shape";
import type { ReadContext, Workflow } from "../../contract/dialect";
import { type Graph, type GraphEdge, type GraphNode, makeGraph, type Port, type Setting } from "../../graph/model";
import { upstreamOf } from "../../graph/traversal";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import {
  AUTOGROW,
  classesFor,
  type ClassInput,
  type NodeClass,
  type NodeClasses,
  SKIPPED_CHECKS,
} from "../comfyui/object-info";
import { serverChecks, usableOutputs } from "../comfyui/policy";
import { portTypes } from "../comfyui/slot-types";
import { CUSTOM_COMBO, layOut } from "../comfyui/widgets";

/** Buttons and previews that editors export as inputs. The server passes over them. */
const EDITOR_WIDGET = /upload|preview|^(?:audioUI|clear|refresh)$/;

/** Where the nodes are: at the top, or under `prompt` in the body of a request. */
export function findPrompt(value: MaybeJson): JsonPath | undefined {
  if (isPrompt(asObject(value).prompt)) return ["prompt"];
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

function isLink(value: MaybeJson): value is [string, number] {
  return Array.isArray(value) && value.length === 2 && typeof value[0] === "string" && typeof value[1] === "number";
}

export function read({ document, options, cache }: ReadContext): Workflow {
  const classes = classesFor(options, "prompt");
  const path = findPrompt(document.value) ?? [];
  const nodes = Object.entries(asObject(document.valueAt(path))).flatMap(([id, raw]) => {
    const at = [...path, id];
    return isObject(raw) ? cache.node(raw, at, () => readNode(id, raw, at, classes)) : [];
  });
  const graph = makeGraph({ path, nodes, edges: nodes.flatMap((node) => linksInto(document, node)) });
  const classOf = ({ type }: GraphNode): NodeClass | undefined => classes?.get(type ?? "");
  // A node of an unknown class could be an output.
  if (classes) markIdle(graph, (node) => classOf(node)?.isOutput ?? true);
  return {
    graphs: [graph],
    shapes: [{ path, shape }],
    severities: {
      ...serverChecks(nodes.every((node) => classOf(node)?.isCore ?? true)),
      "unknown-node-type": "error",
      "rounded-seed": "info",
    },
    allowsNonFinite: true,
    catalogue: classes,
    notes: classes ? undefined : [SKIPPED_CHECKS],
  };
}

function linksInto(document: SourceDocument, { id, idAt, inputs }: GraphNode): GraphEdge[] {
  return inputs.map(({ handle, path }) => {
    const [nodeId, output] = document.valueAt(path!) as [string, number];
    return {
      path: path!,
      source: { nodeId, at: { path: [...path!, 0] }, handle: String(output), handlePath: [...path!, 1] },
      target: { nodeId: id, at: idAt, handle },
    };
  });
}

function readNode(id: string, raw: JsonObject, path: JsonPath, classes: NodeClasses | undefined): GraphNode {
  const type = asString(raw.class_type);
  const nodeClass = type === undefined ? undefined : classes?.get(type);
  const values = asObject(raw.inputs);
  const declared = nodeClass ? layOut(nodeClass, values).inputs : [];
  const idAt = { path, part: "key" } as const;
  const inputs: Port[] = [];
  const settings: Setting[] = [];

  for (const name of Object.keys(values)) {
    const value = values[name];
    const at = [...path, "inputs", name];
    const input = declared.find((each) => each.name === name);
    if (isLink(value)) {
      inputs.push({
        id: name,
        handle: name,
        type: input?.type,
        types: portTypes(input?.type),
        path: at,
        spec: input?.spec,
      });
    } else {
      const undeclared = nodeClass?.isCore && !input && !isExpected(nodeClass, declared, name, value);
      settings.push({ name, path: at, value, spec: input?.spec, undeclared });
    }
  }

  const outputs = nodeClass?.outputTypes.map((type, index): Port => ({
    id: nodeClass.outputs[index]!.id,
    handle: String(index),
    type,
    types: portTypes(type),
  }));
  return {
    id,
    idAt,
    path,
    role: "step",
    type,
    typePath: [...path, "class_type"],
    title: asString(asObject(raw._meta).title),
    inputs,
    outputs: outputs ?? [],
    knownInputs: false,
    knownOutputs: nodeClass !== undefined,
    settings,
    settingsPaths: [[...path, "inputs"]],
    definition: nodeClass && { ...nodeClass, inputs: declared.map(({ spec }) => spec) },
  };
}

/** Whether a value that the class does not declare is one that the editor writes all the same. */
function isExpected(nodeClass: NodeClass, declared: readonly ClassInput[], name: string, value: MaybeJson): boolean {
  const isInGroup = (input: ClassInput): boolean =>
    (input.type === AUTOGROW || input.isUnreadable) && name.startsWith(`${input.name}.`);
  const isViewport = name === "image" && value === "";
  return nodeClass.name === CUSTOM_COMBO || isViewport || EDITOR_WIDGET.test(name) || declared.some(isInGroup);
}

/** The server looks at the inputs of only those nodes that feed an output node. */
function markIdle(graph: Graph, isOutput: (node: GraphNode) => boolean): void {
  const { nodes, edges } = graph;
  const outputs = nodes.filter(isOutput).map((node) => ({ node }));
  if (outputs.length === 0) return;
  const ends = usableOutputs(outputs, ({ node }) => node.inputs.length > 0).map(({ node }) => node.id);
  const feeding = new Set([...ends, ...upstreamOf(edges, ends)]);
  graph.idle = new Set(nodes.filter(({ id }) => !feeding.has(id)));
  for (const edge of edges) edge.inert = graph.idle.has(edge.target.node);
}
