// Whether the built-in table describes a node. The file may be older or newer than it, and a pack may take a core name.
import {
  asArray,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
} from "../../syntax/value";
import { isTypo } from "../../text/names";
import type { Slot } from "./model";
import { type ClassInput, hasUpload, inputNamed, type NodeClass, specsOf } from "./object-info";
import { NAMED_VALUES, VALUES } from "./settings";
import { ANY_TYPE, COMBO, typesConnect } from "./slot-types";
import { CONTROL, CONTROL_MODES, CUSTOM_COMBO, type Layout, type Widget } from "./widgets";

/** What a file shows of a node's inputs and outputs. */
export interface Outline {
  inputs: readonly { id: string; type?: string; isWidget?: boolean }[];
  outputs: readonly { type: string }[];
}

const CORE_PACK = /^(?:comfy-core|(?:comfyanonymous|Comfy-Org)\/ComfyUI)$/i;

/** Buttons and previews that editors save and export as inputs. The server passes over them. */
export const EDITOR_WIDGET = /upload|preview|^(?:audioUI|clear|refresh)$/;

/** Whether a node's `properties`, or its `_meta` in a prompt, say that it comes from a node pack. */
export function namesPack({ cnr_id, aux_id }: JsonObject): boolean {
  const pack = asString(cnr_id) ?? asString(aux_id);
  return Boolean(pack) && !CORE_PACK.test(pack!);
}

/** `declared` are the class's inputs. One that it has gained or lost is no matter, but one in the place of another is. */
export function slotsFit(nodeClass: NodeClass, declared: readonly ClassInput[], { inputs, outputs }: Outline): boolean {
  const clash = (saved = ANY_TYPE, known = ANY_TYPE): boolean => !typesConnect(saved, known);
  if (outputs.some(({ type }, index) => clash(type, nodeClass.outputTypes[index]))) return false;
  const foreign: string[] = [];
  for (const { id, type, isWidget } of inputs) {
    const input = inputNamed(declared, id);
    // Editors have differed in the type that they give the slot of a widget.
    if (input && !isWidget && input.widget === undefined && clash(type, input.type)) return false;
    if (!input && !EDITOR_WIDGET.test(id)) foreign.push(id);
  }
  if (foreign.length === 0) return true;
  const present = new Set(inputs.map(({ id }) => id));
  const absent = specsOf(declared).filter(({ id, required }) => required && !present.has(id));
  return absent.length === 0 || foreign.every((name) => absent.some(({ id }) => isSlipFor(name, id)));
}

export function isSlipFor(written: string, meant: string): boolean {
  return Math.abs(written.length - meant.length) <= 2 && isTypo(written, meant);
}

/** Whether a node's values are those of its class's widgets, though some may be missing or added at the end. */
export function valuesFit(nodeClass: NodeClass, layout: Layout, raw: JsonObject, slots: readonly Slot[]): boolean {
  const { inputs, widgets } = layout;
  const values = raw[VALUES];
  const names = new Set([...inputs, ...widgets].map(({ name }) => name));
  const written = [
    ...slots.flatMap(({ id, isWidget }) => (isWidget && !inputNamed(inputs, id) ? id : [])),
    ...Object.keys(asObject(raw[NAMED_VALUES])),
    ...Object.keys(asObject(values)),
  ];
  const isForeign = (name: string): boolean =>
    !names.has(name) && !EDITOR_WIDGET.test(name) && !/^(?:control_|\$\$)/.test(name);
  const foreign = new Set(nodeClass.name === CUSTOM_COMBO ? [] : written.filter(isForeign));
  const added = addedValues(nodeClass, layout, values);
  if (foreign.size > added.length) return false;

  const positions = widgets.filter(({ key }) => typeof key === "number");
  const last = positions.at(-1);
  // A value put in earlier would have pushed that of the last widget out among these.
  if (last && added.some((value) => suits(last, value))) return false;

  const linked = new Set(slots.flatMap(({ id, cited }) => (cited.length > 0 ? id : [])));
  const [odd, ...others] = widgets.filter(
    (widget) => !linked.has(widget.name) && !suits(widget, childOf(values, widget.key)),
  );
  // One value that is no number, in a list of the right length, is a wrong value and not another layout.
  const isComplete = (asArray(values).length >= positions.length && added.length === 0) || isObject(values);
  return !odd || (others.length === 0 && isComplete && /^(?:INT|FLOAT)$/.test(odd.input?.widget ?? ""));
}

/** The values after the last widget's, which a later release or an extension may have added inputs for. */
export function addedValues(nodeClass: NodeClass, { widgets }: Layout, values: MaybeJson): JsonValue[] {
  const count = widgets.filter(({ key }) => typeof key === "number").length;
  return asArray(values)
    .slice(count)
    .filter((value) => !isEditorsOwn(nodeClass, value));
}

/** Whether a value after the last widget's can be put down to a preview or a button. */
function isEditorsOwn({ isOutput, declared }: NodeClass, value: JsonValue): boolean {
  if (value === null || CONTROL_MODES.has(value) || declared.some(({ options }) => options.remote)) return true;
  if (isOutput && declared.every(({ widget }) => widget === undefined || widget === "IMAGECOMPARE")) return true;
  return value === "" && (isOutput || declared.some(hasUpload));
}

/** Whether a value is of the kind that a widget holds. */
export function suits({ name, input }: Widget, value: MaybeJson): boolean {
  if (value == null) return true;
  if (!input) return name !== CONTROL || typeof value === "boolean" || CONTROL_MODES.has(value);
  // Which widgets follow a choice that the table lacks is not known.
  if (input.branches) return input.branches.has(value);
  switch (input.widget) {
    case "INT":
    case "FLOAT":
      return typeof value === "number" || (typeof value === "string" && value.trim() !== "" && !Number.isNaN(+value));
    case "BOOLEAN":
      return typeof value === "boolean";
    case "STRING":
      return typeof value === "string";
    case COMBO:
      return typeof value === typeof (input.choices[0] ?? "");
    default:
      return true;
  }
}
