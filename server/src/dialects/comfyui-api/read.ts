import shape from "../../../../schemas/comfyui-api.schema.json?shape";
import { type Graph, type GraphEdge, type GraphNode, makeGraph, type Setting } from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import {
  AUTOGROW,
  type ClassInput,
  classesFor,
  type NodeClass,
  type NodeClasses,
  SKIPPED_CHECKS,
} from "../comfyui/object-info";
import { serverChecks, validatedIds } from "../comfyui/policy";
import type { TypedPort } from "../comfyui/slot-types";
import { CUSTOM_COMBO, layOut } from "../comfyui/widgets";
import type { Workflow } from "../../contract/dialect";
import type { Options } from "../../contract/options";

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

export function read(json: JsonDocument, options: Options): Workflow {
  const classes = classesFor(options, "prompt");
  const path = findPrompt(json.value) ?? [];
  const edges: GraphEdge[] = [];
  const nodes = Object.entries(asObject(json.valueAt(path))).flatMap(([id, raw]) =>
    isObject(raw) ? readNode(id, raw, [...path, id], classes, edges) : [],
  );
  const graph = makeGraph({ path, nodes, edges });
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
    catalogue: classes,
    notes: classes ? undefined : [SKIPPED_CHECKS],
  };
}

function readNode(
  id: string,
  raw: JsonObject,
  path: JsonPath,
  classes: NodeClasses | undefined,
  edges: GraphEdge[],
): GraphNode {
  const type = asString(raw.class_type);
  const nodeClass = type === undefined ? undefined : classes?.get(type);
  const values = asObject(raw.inputs);
  const declared = nodeClass ? layOut(nodeClass, values).inputs : [];
  const idAt = { path, part: "key" } as const;
  const inputs: TypedPort[] = [];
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
        declaredType: input?.type,
        path: at,
        spec: input?.spec,
      });
      edges.push({
        path: at,
        source: { nodeId: value[0], at: { path: [...at, 0] }, handle: String(value[1]), handlePath: [...at, 1] },
        target: { nodeId: id, at: idAt, handle: name },
      });
    } else {
      const undeclared = nodeClass?.isCore && !input && !isExpected(nodeClass, declared, name, value);
      settings.push({ name, path: at, value, spec: input?.spec, undeclared });
    }
  }

  const outputs = nodeClass?.outputTypes.map((declaredType, index): TypedPort => ({
    id: nodeClass.outputs[index]!.id,
    handle: String(index),
    type: declaredType,
    declaredType,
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
function markIdle({ nodes, edges }: Graph, isOutput: (node: GraphNode) => boolean): void {
  const ends = nodes.filter(isOutput);
  if (ends.length === 0) return;
  const feeding = validatedIds(ends, edges);
  for (const node of nodes) node.idle = !feeding.has(node.id);
  for (const edge of edges) edge.inert = edge.target.node!.idle;
}
