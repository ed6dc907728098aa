// Joins a saved node to what is known of its class.
import type { Draft } from "../../graph/model";
import { asObject, type JsonObject, valueAt } from "../../syntax/value";
import type { NodeClasses } from "./catalogue";
import { classesMeantBy } from "./class-slips";
import type { ComfyNode, Slot } from "./model";
import { SEARCH_NAME } from "./node-types";
import { inputNamed, type NodeClass, specsOf } from "./object-info";
import { makeSlot } from "./read-slots";
import { VALUES } from "./settings";
import { portTypes } from "./slot-types";
import { namesPack, slotsFit, valuesFit } from "./table-fit";
import { layOut } from "./widgets";

type Classified = Pick<ComfyNode, "nodeClass" | "layout" | "definition" | "isFromExtension">;

/** The `shape` with which the editor draws an optional input. */
const OPTIONAL_SHAPE = 7;

/** Also gives the slots their specifications and types, and adds the outputs that the file leaves out. */
export function classify(
  classes: NodeClasses,
  type: string,
  raw: JsonObject,
  inputs: Draft<Slot>[],
  outputs: Draft<Slot>[],
): Classified {
  const isBuiltIn = classes.builtInFor !== undefined;
  if (isBuiltIn && namesPack(asObject(raw.properties))) return { isFromExtension: true };
  const widgetSlots = inputs.filter((slot) => slot.isWidget);
  const nodeClass = classes.get(type);
  if (!nodeClass) {
    const isMeant = (meant: NodeClass): boolean => {
      const layout = layOut(meant, raw[VALUES], widgetSlots);
      return slotsFit(meant, layout.inputs, { inputs, outputs }) && valuesFit(meant, layout, raw, inputs);
    };
    const wasKnown = asObject(raw.properties)[SEARCH_NAME] === type;
    return { isFromExtension: isBuiltIn && !classesMeantBy(type, classes, wasKnown).some(isMeant) };
  }
  const layout = layOut(nodeClass, raw[VALUES], widgetSlots);
  if (isBuiltIn && !slotsFit(nodeClass, layout.inputs, { inputs, outputs })) return {};
  const knowsValues = !isBuiltIn || valuesFit(nodeClass, layout, raw, inputs);

  const specs = new Set(specsOf(knowsValues ? layout.inputs : nodeClass.declared));
  // The editor matches saved inputs to the class by name, and outputs by position.
  for (const slot of inputs) {
    const input = inputNamed(layout.inputs, slot.id);
    if (!input) continue;
    slot.types = portTypes(input.type);
    slot.isTypedByFile = false;
    if (!input.spec) continue;
    // In the release that saved the file, the input may have been optional, or have had a widget.
    const isOptional = slot.isWidget || valueAt(raw, ["inputs", slot.index, "shape"]) === OPTIONAL_SHAPE;
    if (isBuiltIn && input.spec.required && isOptional && !input.options?.forceInput) specs.delete(input.spec);
    if (specs.has(input.spec) && (knowsValues || input.widget === undefined)) slot.spec = input.spec;
    slot.isWidget = input.widget !== undefined;
  }
  nodeClass.outputTypes.forEach((outputType, index) => {
    const slot = (outputs[index] ??= makeSlot(nodeClass.outputs[index]!.id, outputType, index, "links"));
    slot.types = portTypes(outputType);
    slot.isTypedByFile = false;
  });
  const isPlain = specs.size === nodeClass.inputs.length && nodeClass.inputs.every((spec) => specs.has(spec));
  return {
    nodeClass,
    layout: knowsValues ? layout : undefined,
    definition: isPlain ? nodeClass : { ...nodeClass, inputs: [...specs] },
  };
}
