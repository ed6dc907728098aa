// Which widget each position of `widgets_values` belongs to.
import { asArray, childOf, isObject, type JsonValue, type MaybeJson } from "../../json/value";
import { type ClassInput, hasUpload, type NodeClass } from "./object-info";
import { COMBO } from "./slot-types";

export interface Widget {
  name: string;
  /** Where its value is, or would be, in `widgets_values`. */
  key: number | string;
  /** Absent for what only the editor has: a control mode or an upload button. */
  input?: ClassInput;
}

export interface Layout {
  /** The class's inputs, with those of each dynamic combo's current choice. */
  inputs: ClassInput[];
  widgets: Widget[];
}

export const CONTROL = "control_after_generate";
export const CONTROL_MODES = new Set<MaybeJson>(["fixed", "increment", "decrement", "randomize", "increment-wrap"]);

const EMPTY_VALUES = new Map<string | undefined, JsonValue>([
  ["INT", 0],
  ["FLOAT", 0],
  ["BOOLEAN", false],
]);

/** `values` is a list, or an object keyed by name as in a prompt and in some extensions' nodes. */
export function layOut(nodeClass: NodeClass, values: MaybeJson): Layout {
  const byName = isObject(values);
  const skipsDummies = hasDummies(nodeClass, asArray(values).length);
  const layout: Layout = { inputs: [], widgets: [] };
  let position = 0;
  const add = (name: string, input?: ClassInput): Widget => {
    const widget = { name, key: byName ? name : position++, input };
    layout.widgets.push(widget);
    return widget;
  };
  const visit = (input: ClassInput): void => {
    layout.inputs.push(input);
    if (input.widget === undefined) {
      if (skipsDummies && input.options.forceInput) position++;
      return;
    }
    const { key } = add(input.name, input);
    if (hasControl(input)) add(CONTROL);
    if (hasControl(input) && input.widget === COMBO) add("control_filter_list");
    input.branches?.get(childOf(values, key) ?? defaultOf(input))?.forEach(visit);
  };
  nodeClass.declared.forEach(visit);
  if (nodeClass.declared.some((input) => input.isRequired && input.widget === COMBO && hasUpload(input))) add("upload");
  return layout;
}

function hasControl({ name, widget, options }: ClassInput): boolean {
  if (widget !== "INT" && widget !== COMBO) return false;
  return Boolean(options[CONTROL] ?? (widget === "INT" && (name === "seed" || name === "noise_seed")));
}

/** Editors before 1.16 saved a value for each `forceInput` input. Only the length of the list tells. */
function hasDummies({ declared }: NodeClass, length: number): boolean {
  let expected = 0;
  for (const { widget, options } of declared) {
    if (widget !== undefined || options.forceInput) expected += options[CONTROL] ? 2 : 1;
  }
  return length === expected;
}

export function defaultOf({ widget, options, choices }: ClassInput): JsonValue {
  return options.default ?? choices[0] ?? EMPTY_VALUES.get(widget) ?? "";
}

/** What the editor puts in place of a saved value on load, if it does not take it as it is. */
export function replacementOnLoad(nodeClass: NodeClass, input: ClassInput, saved: MaybeJson): MaybeJson {
  if (saved === undefined) return defaultOf(input);
  if (saved === null && input.widget === COMBO) return input.choices[0];
  const isSampler = input.name === "sampler_name" && /^KSampler(?:Advanced)?$/.test(nodeClass.name);
  return isSampler && typeof saved === "string" && saved.startsWith("sample_") ? saved.slice(7) : undefined;
}

/** Hands out `name`, then `name_1`, `name_2`, as the editor does. */
export function nameMaker(taken: Iterable<string> = []): (name: string) => string {
  const given = new Set(taken);
  return (name) => {
    let unique = name;
    for (let number = 1; given.has(unique); number++) unique = `${name}_${number}`;
    given.add(unique);
    return unique;
  };
}
