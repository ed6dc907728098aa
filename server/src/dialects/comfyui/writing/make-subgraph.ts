// Moves a selection into a new definition, and puts an instance of it in the selection's place.
import { asWritten } from "../../../contract/ids";
import { append, type Change, Copy, type NewValue, remove, replace } from "../../../syntax/changes";
import { asNumber } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { lastId, raiseCounters } from "../counters";
import { fieldPath, forgetLinks, rowBetween } from "../links";
import { type ComfyFile, type ComfyGraph, type ComfyNode, INPUT_NODE, OUTPUT_NODE } from "../model";
import { endsAtWidget, widgetInputs } from "../promoted";
import { type Crossing, crossings } from "./crossings";
import { cutOut, type Wire } from "./cut";
import { addDefinitions } from "./fresh";
import { geometryOf, lastDrawnId, movePoints } from "./geometry";
import { vetLosses } from "./losses";
import { type Makers, planInputs } from "./promote-widgets";
import { forgetNodes } from "./removal";
import { type ChosenWidget, valueOf } from "./widget-choice";

interface Selection {
  graph: ComfyGraph;
  nodes: readonly ComfyNode[];
  widgets: readonly ChosenWidget[];
  note: (message: string) => void;
}

export function makeSubgraph(file: ComfyFile, selection: Selection, makers: Makers): Change[] {
  const { workflow, document } = file;
  const { graph } = selection;
  const chosen = new Set(selection.nodes);
  const nodes = graph.nodes.filter((node) => chosen.has(node));
  const cut = cutOut(graph, nodes);
  vetLosses(workflow, graph, nodes, cut, selection.note);

  const id = makers.newUuid();
  const instanceId = lastId(workflow, "node") + 1;
  const { inputs, outputs, inner } = crossings(nodes, cut, makers);
  const names = inputs.map(({ name }) => name);
  const promoted = planInputs(selection.widgets, names, makers);
  const points = movePoints(document, graph, cut.inner);
  const geometry = geometryOf(nodes, Math.max(inputs.length + promoted.inputs.length, outputs.length));
  const entryOf = ({ name, type, rows }: Crossing): NewValue => ({
    id: makers.newUuid(),
    name,
    type,
    linkIds: rows.map((row) => row.id),
  });
  const changesByNode = groupBy([...promoted.changes, ...inner], ({ path }) => path[graph.path.length + 1]);

  const definition = {
    id,
    version: 1,
    state: {
      lastGroupId: lastDrawnId(file, "lastGroupId"),
      lastNodeId: instanceId,
      lastLinkId: makers.linkIds.last,
      lastRerouteId: lastDrawnId(file, "lastRerouteId"),
    },
    revision: 0,
    name: "New Subgraph",
    inputNode: { id: asWritten(INPUT_NODE), bounding: geometry.inputs },
    outputNode: { id: asWritten(OUTPUT_NODE), bounding: geometry.outputs },
    inputs: [...inputs.map(entryOf), ...promoted.inputs.map(({ entry }) => entry)],
    outputs: outputs.map(entryOf),
    widgets: [],
    nodes: nodes.map(({ path }) => new Copy(path, changesByNode.get(path.at(-1)!))),
    links: [
      ...cut.inner.map((wire) => ({ ...rowBetween(wire.id, wire.from, wire.to), parentId: points.parentOf(wire) })),
      ...[...inputs, ...outputs].flatMap(({ rows }) => rows),
      ...promoted.inputs.map(({ row }) => row),
    ],
    reroutes: points.moved.length > 0 ? points.moved : undefined,
  };

  const promotable = widgetInputs(workflow.definitions);
  const widgetOf = ({ wires }: Crossing): Wire | undefined => wires.find(({ link }) => endsAtWidget(link, promotable));
  const values = inputs.flatMap((input) => widgetOf(input) ?? []).map(savedValue);
  const instance = {
    id: instanceId,
    type: id,
    pos: geometry.pos,
    size: geometry.size,
    flags: {},
    order: asNumber(nodes[0]!.raw.order) ?? 0,
    mode: 0,
    inputs: [
      ...inputs.map((input) => {
        const { name, type, wires } = input;
        return { name, type, widget: widgetOf(input) && { name }, link: asWritten(wires[0]!.id) };
      }),
      ...promoted.inputs.map(({ instanceSlot }) => instanceSlot),
    ],
    outputs: outputs.map(({ name, type, wires }) => ({ name, type, links: wires.map((wire) => asWritten(wire.id)) })),
    properties: {},
    widgets_values: [...values, ...promoted.inputs.map(({ widget }) => widget.value)],
  };

  // The first link from each outside output now ends at the instance, and stands for the others.
  const gone = [...cut.inner, ...inputs.flatMap(({ wires }) => wires.slice(1))]
    .map(({ link }) => link)
    .concat(cut.unused);
  return [
    ...nodes.map(({ path }) => remove(path)),
    append([...graph.path, "nodes"], instance),
    ...gone.map(({ path }) => remove(path)),
    ...points.changes,
    ...forgetLinks(graph, gone),
    ...forgetNodes(file, graph, nodes, selection.note),
    ...inputs.flatMap(({ wires }, slot) => moveEnd(wires[0]!, "target", instanceId, slot)),
    ...outputs.flatMap(({ wires }, slot) => wires.flatMap((wire) => moveEnd(wire, "origin", instanceId, slot))),
    ...addDefinitions(workflow, [definition]),
    ...raiseCounters(workflow, "node", instanceId),
  ];
}

/** Behind an input of an enclosing subgraph, a value here would start to override those of the inner widgets. */
function savedValue({ from, to }: Wire): NewValue {
  if (from.node.role === "boundary") return null;
  return valueOf(to.node.settings.find(({ name }) => name === to.slot.id)) ?? null;
}

function moveEnd({ link }: Wire, end: "origin" | "target", nodeId: number, slot: number): Change[] {
  return [replace(fieldPath(link, `${end}_id`), nodeId), replace(fieldPath(link, `${end}_slot`), slot)];
}
