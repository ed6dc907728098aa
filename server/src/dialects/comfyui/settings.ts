import type { Setting } from "../../graph/model";
import { below } from "../../syntax/path";
import {
  asArray,
  asObject,
  childOf,
  isEmpty,
  isObject,
  type JsonObject,
  type JsonValue,
  sameValue,
} from "../../syntax/value";
import { groupBy } from "../../util/collections";
import type { ComfyNode } from "./model";
import { GETTER, NOTES, PRIMITIVE, SETTER } from "./node-types";
import { CONTROL, replacementOnLoad, uniqueNames, type Widget } from "./widgets";

export const VALUES = "widgets_values";
export const NAMED_VALUES = "widgets_values_named";

type Names = readonly (string | undefined)[];

/** A node's widget values. `promoted` names those of a subgraph instance. */
export function readSettings(node: ComfyNode, promoted: Names | undefined): Setting[] {
  const { raw, nodeClass, layout } = node;
  const values = raw[VALUES];
  if (isEmpty(values)) return [];
  const named = asObject(raw[NAMED_VALUES]);
  const widgets = new Map<string | number, Widget>();
  for (const widget of layout?.widgets ?? []) widgets.set(widget.key, widget);
  const names = layout ? [] : (promoted ?? builtInNames(node) ?? matchNames(asArray(values), named));
  const unique = uniqueNames();

  const keys = isObject(values) ? Object.keys(values) : asArray(values).map((_, index) => index);
  return keys.map((key) => {
    const value = childOf(values, key);
    const { name: known = typeof key === "string" ? key : names[key], input } = widgets.get(key) ?? {};
    const name = known === undefined ? positionalName(key) : unique(known);
    const isAsSaved = nodeClass && input && replacementOnLoad(nodeClass, input, value) === undefined;
    return {
      name,
      path: below(node.path, VALUES, key),
      value,
      copies: childOf(named, name) === undefined ? undefined : [below(node.path, NAMED_VALUES, name)],
      spec: isAsSaved ? input.spec : widgets.has(key) ? { id: name } : undefined,
    };
  });
}

function positionalName(index: string | number): string {
  return `${VALUES}[${index}]`;
}

export function isUnnamed({ name }: Setting): boolean {
  return name.startsWith(`${VALUES}[`);
}

function builtInNames({ type }: ComfyNode): Names | undefined {
  if (type === SETTER || type === GETTER) return ["Constant"];
  return NOTES.has(type) ? ["text"] : type === PRIMITIVE ? ["value", CONTROL] : undefined;
}

/**
 * Pairs positions with the keys of `widgets_values_named`. The editor writes both in one order, but a formatter may
 * have sorted the keys, so equal values count for more than order.
 */
function matchNames(values: readonly JsonValue[], named: JsonObject): Names {
  const keys = Object.keys(named);
  if (keys.length === 0) return keys;
  const inPlace = values.map((value, index) => {
    const key = keys[index];
    return key !== undefined && sameValue(named[key], value) ? key : undefined;
  });
  const unplaced = keys.filter((key, index) => inPlace[index] !== key).reverse();
  const byValue = groupBy(unplaced, (key) => JSON.stringify(named[key]));
  const matched = inPlace.map((key, index) => key ?? byValue.get(JSON.stringify(values[index]))?.pop());
  if (keys.length !== values.length) return matched;
  const taken = new Set(matched);
  const rest = unplaced.filter((key) => !taken.has(key));
  return matched.map((key) => key ?? rest.pop());
}
