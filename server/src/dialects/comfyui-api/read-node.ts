import type { InputSpec } from "../../graph/catalogue";
import type { GraphNode, Port, Setting } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, asString, childOf, type JsonObject, type MaybeJson } from "../../syntax/value";
import type { NodeClasses } from "../comfyui/catalogue";
import { classesMeantBy } from "../comfyui/class-slips";
import { AUTOGROW, type ClassInput, inputNamed, type NodeClass, specsOf } from "../comfyui/object-info";
import { portTypes } from "../comfyui/slot-types";
import { EDITOR_WIDGET, isSlipFor, namesPack, slotsFit } from "../comfyui/table-fit";
import { CUSTOM_COMBO, layOut } from "../comfyui/widgets";

function isLink(value: MaybeJson): value is [string, number] {
  return Array.isArray(value) && value.length === 2 && typeof value[0] === "string" && typeof value[1] === "number";
}

export interface PromptNode extends GraphNode {
  readonly nodeClass?: NodeClass;
}

export function readNode(id: string, raw: JsonObject, path: JsonPath, classes: NodeClasses): PromptNode {
  const type = asString(raw.class_type);
  const values = asObject(raw.inputs);
  const {
    nodeClass,
    declared = [],
    isFromExtension,
  } = type === undefined ? {} : classOf(classes, type, values, asObject(raw._meta));
  const specs = specsOf(declared);
  // A newer release may have inputs that the table lacks.
  const isWrong = (name: string): boolean =>
    !classes.builtInFor || specs.some(({ id }) => childOf(values, id) === undefined && isSlipFor(name, id));
  const idAt = { path, part: "key" } as const;
  const inputs: Port[] = [];
  const settings: Setting[] = [];

  for (const name of Object.keys(values)) {
    const value = values[name];
    const at = below(path, "inputs", name);
    const input = inputNamed(declared, name);
    if (isLink(value)) {
      inputs.push({
        id: name,
        handle: name,
        type: input?.type,
        types: portTypes(input?.type),
        path: at,
        spec: input?.spec,
        takesOneEdge: true,
      });
    } else {
      const undeclared = nodeClass?.isCore && !input && !isExpected(nodeClass, declared, name, value) && isWrong(name);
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
    typePath: below(path, "class_type"),
    title: asString(asObject(raw._meta).title),
    inputs,
    outputs: outputs ?? [],
    knownInputs: false,
    knownOutputs: nodeClass !== undefined,
    settings,
    settingsPaths: [below(path, "inputs")],
    definition: nodeClass && { ...nodeClass, inputs: specs },
    nodeClass,
    isFromExtension,
    predates: classes.builtInFor ? laterWidgets(declared, values) : undefined,
  };
}

/** A class gains widgets at its end, and with defaults, so that saved workflows still load. Saved prompts lack them. */
function laterWidgets(declared: readonly ClassInput[], values: JsonObject): InputSpec[] {
  const required = declared.filter(({ spec }) => spec.required);
  const last = required.findLastIndex(({ name }) => childOf(values, name) !== undefined);
  const absent = last === -1 ? [] : required.slice(last + 1);
  const hasDefault = ({ widget, options, choices }: ClassInput): boolean =>
    widget !== undefined && (options.default !== undefined || choices.length > 0);
  return absent.every(hasDefault) ? absent.map(({ spec }) => spec) : [];
}

function classOf(
  classes: NodeClasses,
  type: string,
  values: JsonObject,
  meta: JsonObject,
): Pick<PromptNode, "nodeClass" | "isFromExtension"> & { declared?: readonly ClassInput[] } {
  const nodeClass = classes.get(type);
  const declared = nodeClass && layOut(nodeClass, values).inputs;
  if (!classes.builtInFor) return { nodeClass, declared };
  if (namesPack(meta)) return { isFromExtension: true };
  const names = Object.keys(values);
  const outline = { inputs: names.map((id) => ({ id })), outputs: [] };
  if (nodeClass) return slotsFit(nodeClass, declared!, outline) ? { nodeClass, declared } : {};
  const isMeant = (meant: NodeClass): boolean => {
    const { inputs } = layOut(meant, values);
    return names.every((name) => inputNamed(inputs, name) ?? EDITOR_WIDGET.test(name));
  };
  return { isFromExtension: !classesMeantBy(type, classes).some(isMeant) };
}

/** Whether a value that the class does not declare is one that the editor writes all the same. */
function isExpected(nodeClass: NodeClass, declared: readonly ClassInput[], name: string, value: MaybeJson): boolean {
  const isInGroup = (input: ClassInput): boolean =>
    (input.type === AUTOGROW || input.isUnreadable) && name.startsWith(`${input.name}.`);
  const isViewport = name === "image" && value === "";
  return nodeClass.name === CUSTOM_COMBO || isViewport || EDITOR_WIDGET.test(name) || declared.some(isInGroup);
}
