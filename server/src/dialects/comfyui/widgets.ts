// Which widget each position of `widgets_values` belongs to.
import type { Port } from "../../graph/model";
import { asArray, childOf, isObject, type JsonValue, type MaybeJson } from "../../syntax/value";
import { type ClassInput, hasUpload, type NodeClass } from "./object-info";
import { ANY_TYPE, COMBO } from "./slot-types";

export interface Widget {
  name: string;
  /** Where its value is, or would be, in `widgets_values`. */
  key: number | string;
  /** Absent for what the class does not declare, such as a control mode or an upload button. */
  input?: ClassInput;
  /** Whether its value goes into the prompt. */
  isSent: boolean;
}

export interface Layout {
  /** The class's inputs, with those of each dynamic combo's current choice. */
  inputs: ClassInput[];
  widgets: Widget[];
  /** An input that takes an unknown number of positions. The widgets after it are not listed. */
  unreadable?: ClassInput;
}

export const CONTROL = "control_after_generate";
export const CONTROL_MODES = new Set<MaybeJson>(["fixed", "increment", "decrement", "randomize", "increment-wrap"]);

/** Its options are the user's own. They follow the choice and its index, and the server takes them all. */
export const CUSTOM_COMBO = "CustomCombo";

/** What the buttons before a 3D viewport save. Editors differ in which of them they have. */
const VIEWPORT_BUTTONS = new Set<MaybeJson>(["upload3dmodel", "uploadExtraResources", "clear"]);

const EMPTY_VALUES = new Map<string | undefined, JsonValue>([
  ["INT", 0],
  ["FLOAT", 0],
  ["BOOLEAN", false],
  ["IMAGECOMPARE", ["", ""]],
]);

/**
 * `values` is a list, or an object keyed by name as in a prompt and in some extensions' nodes. `widgetSlots` are the
 * inputs that the file marks as widgets, which is the only sign of a widget type that an extension adds.
 */
export function layOut(nodeClass: NodeClass, values: MaybeJson, widgetSlots: readonly Port[] = []): Layout {
  const byName = isObject(values);
  const list = asArray(values);
  const skipsDummies = hasDummies(nodeClass, list.length);
  const layout: Layout = { inputs: [], widgets: [] };
  let position = 0;
  const add = (name: string, input?: ClassInput, isSent = input !== undefined): void => {
    const hasPosition = !byName && input?.widget !== "IMAGECOMPARE";
    if (byName || !layout.unreadable)
      layout.widgets.push({ name, key: hasPosition ? position++ : name, input, isSent });
  };
  const visit = (declared: ClassInput): void => {
    const input = isShownAsWidget(declared, widgetSlots) ? { ...declared, widget: declared.type } : declared;
    layout.inputs.push(input);
    if (input.isUnreadable) layout.unreadable ??= input;
    if (input.widget === undefined) {
      if (skipsDummies && input.options.forceInput) position++;
      return;
    }
    if (input.widget === "RESOLUTION_PREVIEW") return;
    while (input.widget === "LOAD_3D" && !layout.unreadable && VIEWPORT_BUTTONS.has(list[position])) add("button");
    const value = childOf(values, byName ? input.name : position);
    add(input.name, input);
    for (const name of companionsOf(input)) add(name);
    input.branches?.get(value ?? defaultOf(input))?.forEach(visit);
  };
  nodeClass.declared.forEach(visit);

  if (nodeClass.declared.some((input) => input.isRequired && input.widget === COMBO && hasUpload(input))) add("upload");
  if (nodeClass.name === CUSTOM_COMBO)
    list.slice(1).forEach((_, n) => add(n ? `option${n}` : "index", undefined, true));
  if (byName && !nodeClass.isCore) {
    // An extension adds widgets of its own, such as those of a video format. Its previews are objects.
    const listed = new Set([...layout.inputs, ...layout.widgets].map(({ name }) => name));
    for (const [name, value] of Object.entries(values)) {
      if (!listed.has(name) && typeof value !== "object" && !name.endsWith(" to upload")) add(name, undefined, true);
    }
  }
  return layout;
}

function isShownAsWidget({ name, type, widget, options }: ClassInput, slots: readonly Port[]): boolean {
  if (widget !== undefined || options.forceInput || slots.length === 0) return false;
  // The editor also draws the sockets of a dynamic input, and those that take several types, among the widgets.
  const isPlain = !name.includes(".") && type !== ANY_TYPE && !type.includes(",");
  return isPlain && slots.some((slot) => slot.id === name && slot.type === type);
}

/** The widgets that the editor puts after an input's own. They are saved, but not sent. */
function companionsOf({ name, widget, options }: ClassInput): readonly string[] {
  switch (widget) {
    case "INT":
      return (options[CONTROL] ?? (name === "seed" || name === "noise_seed")) ? [CONTROL] : [];
    case "FLOAT":
      return options[CONTROL] ? [CONTROL] : [];
    case COMBO:
      return options[CONTROL] ? [CONTROL, "control_filter_list"] : [];
    case "BOUNDING_BOX":
      return ["x", "y", "width", "height"].map((field) => `${name}.${field}`);
    default:
      return [];
  }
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
export function uniqueNames(taken: Iterable<string> = []): (name: string) => string {
  const given = new Set(taken);
  const lastSuffixes = new Map<string, number>();
  return (name) => {
    let unique = name;
    let suffix = lastSuffixes.get(name) ?? 0;
    while (given.has(unique)) unique = `${name}_${++suffix}`;
    if (suffix > 0) lastSuffixes.set(name, suffix);
    given.add(unique);
    return unique;
  };
}
