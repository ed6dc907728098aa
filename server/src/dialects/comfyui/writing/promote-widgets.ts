// Turns inner widgets into inputs of their subgraph.
import { asWritten } from "../../../contract/ids";
import { append, type Change, type NewValue, replace, set } from "../../../syntax/changes";
import { asArray } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import type { LinkIds } from "../counters";
import { addRows, appendAll, cite, idOf, type Row } from "../links";
import { type ComfyGraph, type ComfyNode, type ComfyWorkflow, INPUT_NODE, inputsOf } from "../model";
import { OWN_INPUT, proxiesOf, proxiesPath, valuesPath, widgetInputs } from "../promoted";
import { NAMED_VALUES, VALUES } from "../settings";
import { instancesByDefinition } from "../subgraphs";
import { uniqueNames } from "../widgets";
import { type ChosenWidget, valueOf } from "./widget-choice";

export interface Makers {
  linkIds: LinkIds;
  newUuid: () => string;
}

/** An input of a definition, with the link from it to a widget. */
export interface PromotedInput {
  widget: ChosenWidget;
  name: string;
  /** Its entry in the definition's `inputs`. */
  entry: NewValue;
  /** Its entry in an instance's `inputs`. */
  instanceSlot: NewValue;
  row: Row;
}

/** Inputs for these widgets, to follow those with the names `taken`. `changes` records the links on the inner nodes. */
export function planInputs(
  widgets: readonly ChosenWidget[],
  taken: readonly string[],
  { linkIds, newUuid }: Makers,
): { inputs: PromotedInput[]; changes: Change[] } {
  const unique = uniqueNames(taken);
  const changes: Change[] = [];
  const addedSlots = new Map<ComfyNode, NewValue[]>();
  const inputs = widgets.map((widget, index): PromotedInput => {
    const { node, slot, type } = widget;
    const name = unique(widget.name);
    const id = linkIds.next();
    const added = addedSlots.get(node) ?? [];
    const target_slot = slot?.index ?? node.inputs.length + added.length;
    if (slot) changes.push(cite(slot, id));
    else
      addedSlots.set(node, [...added, { name: widget.name, type, widget: { name: widget.name }, link: asWritten(id) }]);
    const origin = { origin_id: asWritten(INPUT_NODE), origin_slot: taken.length + index };
    return {
      widget,
      name,
      entry: { id: newUuid(), name, type, linkIds: [asWritten(id)] },
      instanceSlot: { name, type, widget: { name }, link: null },
      row: { id: asWritten(id), ...origin, target_id: idOf(node), target_slot, type },
    };
  });
  const slots = [...addedSlots].flatMap(([node, added]) => appendAll(node.raw.inputs, [...node.path, "inputs"], added));
  return { inputs, changes: [...changes, ...slots] };
}

export function promoteInDefinitions(
  workflow: ComfyWorkflow,
  widgets: readonly ChosenWidget[],
  makers: Makers,
): Change[] {
  const promotable = widgetInputs(workflow.definitions);
  const instances = instancesByDefinition(workflow);
  return [...groupBy(widgets, ({ graph }) => graph)].flatMap(([definition, group]) => {
    const taken = inputsOf(definition).map(({ id }) => id);
    const { inputs, changes } = planInputs(group, taken, makers);
    const entries = inputs.map(({ entry }) => entry);
    const rows = inputs.map(({ row }) => row);
    return [
      ...changes,
      ...appendAll(definition.raw.inputs, [...definition.path, "inputs"], entries),
      ...addRows(definition, rows),
      ...(instances.get(definition) ?? []).flatMap((each) => extendInstance(each, promotable.get(definition)!, inputs)),
    ];
  });
}

/** Gives an instance the new inputs and their values, in the encoding that it already has. */
function extendInstance(instance: ComfyNode, widgetNames: readonly string[], inputs: PromotedInput[]): Change[] {
  const proxies = proxiesOf(instance);
  const slots = inputs.map(({ instanceSlot }) => instanceSlot);
  const changes = appendAll(instance.raw.inputs, [...instance.path, "inputs"], slots);
  const values = new Map<number, NewValue>();
  let next = proxies.length > 0 ? proxies.length : widgetNames.length;
  for (const { widget, name } of inputs) {
    const proxied = proxies.findIndex((proxy) => proxy.nodeId === widget.node.id && proxy.name === widget.name);
    const own = instance.settings[proxied];
    const value = own?.value == null ? widget.value : valueOf(own)!;
    values.set(proxied === -1 ? next++ : proxied, value);
    changes.push(set([...instance.path, NAMED_VALUES, name], value));
    if (proxied !== -1) changes.push(replace([...proxiesPath(instance), proxied], [OWN_INPUT, name]));
    else if (proxies.length > 0) changes.push(append(proxiesPath(instance), [OWN_INPUT, name]));
  }

  const { length } = asArray(instance.raw[VALUES]);
  const tail: NewValue[] = [];
  for (let index = length; index < next; index++) {
    const filler = proxies.length > 0 ? undefined : innerValue(instance.subgraph!, widgetNames[index]);
    tail.push(values.get(index) ?? filler ?? null);
  }
  for (const [index, value] of values) changes.push(replace([...valuesPath(instance), index], value));
  return [...changes, ...appendAll(instance.raw[VALUES], valuesPath(instance), tail)];
}

/** The value of the widget that an input feeds, which applies while the instance has none. */
function innerValue(definition: ComfyGraph, name: string | undefined): NewValue | undefined {
  const links = definition.edges.filter(({ source }) => source.nodeId === INPUT_NODE && source.port?.id === name);
  // One value cannot stand for several widgets, which may differ.
  const { node, port } = links.length === 1 ? links[0]!.target : {};
  return valueOf(node?.settings.find((setting) => setting.name === port?.id));
}
