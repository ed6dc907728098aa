// Reads one class of an `/object_info` dump, or of the built-in table, which has the same form.
import type { InputSpec, NodeType } from "../../graph/catalogue";
import {
  asArray,
  asNumber,
  asObject,
  asString,
  childOf,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
} from "../../syntax/value";
import { ANY_TYPE, COMBO, slotType, portTypes } from "./slot-types";

export interface NodeClass extends NodeType {
  displayName: string;
  outputTypes: readonly string[];
  /** Required ones first, each in the order of its widgets. */
  declared: readonly ClassInput[];
  /** The server runs it and whatever feeds it. */
  isOutput: boolean;
  /** It ships with ComfyUI, so no extension adds widgets or validation that the dump does not show. */
  isCore: boolean;
}

export interface ClassInput {
  /** An input of a dynamic combo's choice is `combo.input`. */
  name: string;
  type: string;
  /** The type of its widget. A plain socket has none. */
  widget?: string;
  isRequired: boolean;
  /** It is a dynamic input of a kind that is not known here. */
  isUnreadable: boolean;
  options: JsonObject;
  choices: readonly JsonValue[];
  /** For a dynamic combo, the inputs that each choice brings. */
  branches?: ReadonlyMap<MaybeJson, readonly ClassInput[]>;
  /** For a growing list, the type of its sockets, and those of them that must be connected. */
  members?: { type: string; required: readonly ClassInput[] };
  spec: InputSpec;
}

/** A workflow's missing widget values take their defaults. A prompt's are rejected. */
export type Usage = "workflow" | "prompt";

export interface Reading {
  usage: Usage;
  isBuiltIn: boolean;
}

export const AUTOGROW = "COMFY_AUTOGROW_V3";
const DYNAMIC_COMBO = "COMFY_DYNAMICCOMBO_V3";

export const PLAIN_WIDGETS = new Set(["INT", "FLOAT", "STRING", "BOOLEAN", COMBO]);
/** Their value is captured by the browser when the prompt is queued. */
export const CAPTURE_WIDGETS = new Set(["WEBCAM", "LOAD_3D", "AUDIO_RECORD"]);
const WIDGETS = new Set([
  ...PLAIN_WIDGETS,
  ...CAPTURE_WIDGETS,
  ...["MARKDOWN", "TEXTAREA", "COLOR", "COLORS", "CURVE", "RANGE"],
  ...["BOUNDING_BOX", "BOUNDING_BOXES", "IMAGECOMPARE", "PAINTER", "CHART", "GALLERIA"],
  ...["COMPOSITOR", "VIDEO_EDIT", "RESOLUTION_PREVIEW", "LOAD_3D_ADVANCED"],
]);

const UPLOAD_OPTIONS = ["image_upload", "video_upload", "animated_image_upload", "audio_upload"];

export function hasUpload({ options }: Pick<ClassInput, "options">): boolean {
  return UPLOAD_OPTIONS.some((key) => options[key]);
}

export function readClass(name: string, entry: JsonObject, reading: Reading): NodeClass {
  const declared = readInputs(asObject(entry.input), asObject(entry.input_order), "", reading);
  const outputTypes = asArray(entry.output).map(slotType);
  const outputNames = asArray(entry.output_name);
  return {
    name,
    description: asString(entry.description) || undefined,
    retired: entry.deprecated === true,
    origin: reading.isBuiltIn ? "built-in" : undefined,
    inputs: specsOf(declared),
    outputs: outputTypes.map((type, index) => ({ id: asString(outputNames[index]) ?? type })),
    displayName: asString(entry.display_name) || name,
    outputTypes,
    declared,
    isOutput: entry.output_node === true,
    isCore: !asString(entry.python_module)?.startsWith("custom_nodes"),
  };
}

function readInputs(groups: JsonObject, order: JsonObject, prefix: string, reading: Reading): ClassInput[] {
  return ["required", "optional"].flatMap((group) => {
    const inputs = asObject(groups[group]);
    const ordered = asArray(order[group]).filter((name) => typeof name === "string");
    return [...new Set([...ordered, ...Object.keys(inputs)])]
      .filter((name) => Array.isArray(childOf(inputs, name)))
      .map((name) => readInput(prefix + name, asArray(inputs[name]), group === "required", reading));
  });
}

function readInput(name: string, entry: readonly JsonValue[], isRequired: boolean, reading: Reading): ClassInput {
  const [written] = entry;
  const options = asObject(entry[1]);
  const isDynamic = written === DYNAMIC_COMBO;
  const type = isDynamic ? COMBO : slotType(written);
  const listed = Array.isArray(written) ? written : asArray(options.options);
  const choices = isDynamic ? listed.map((choice) => asObject(choice).key ?? null) : listed;
  const kind = asString(options.widgetType) ?? type;
  const widget = !options.forceInput && (WIDGETS.has(kind) || options.socketless) ? kind : undefined;
  const isGroup = /^COMFY_\w+_V3$/.test(type);

  const spec: InputSpec = {
    id: name,
    description: asString(options.tooltip) ?? (type === ANY_TYPE ? undefined : type),
    required: isRequired && !isGroup && (reading.usage === "prompt" || widget === undefined),
    needsEdge: widget === undefined && (reading.usage === "workflow" || !PLAIN_WIDGETS.has(type)),
    needsChoice: isRequired && widget === COMBO,
    accepts: portTypes(type),
    hasMoreOptions: reading.isBuiltIn,
    default: options.default ?? (reading.isBuiltIn ? choices[0] : undefined),
    ...limitsOf({ name, type, options, choices }),
  };
  const branchOf = (choice: JsonValue): [MaybeJson, ClassInput[]] => {
    const { key, inputs } = asObject(choice);
    return [key, readInputs(asObject(inputs), {}, `${name}.`, reading)];
  };
  const branches = isDynamic ? new Map(listed.map(branchOf)) : undefined;
  return {
    name,
    type,
    widget,
    isRequired,
    isUnreadable: isGroup && type !== AUTOGROW,
    options,
    choices,
    branches,
    members: type === AUTOGROW ? readMembers(name, asObject(options.template), reading) : undefined,
    spec,
  };
}

/** The server allows no more sockets than this in a growing list. */
const MAX_MEMBERS = 100;

function readMembers(list: string, { input, names, prefix, min }: JsonObject, reading: Reading): ClassInput["members"] {
  const [model] = readInputs(asObject(input), {}, "", reading);
  if (!model) return undefined;
  const required = Array.from(
    { length: model.isRequired ? Math.min(asNumber(min) ?? 0, MAX_MEMBERS) : 0 },
    (_, index) => {
      const name = asString(asArray(names)[index]) ?? `${asString(prefix) ?? ""}${index}`;
      return readInput(`${list}.${name}`, [model.type, { forceInput: true }], true, reading);
    },
  );
  return { type: model.type, required };
}

export function specsOf(inputs: readonly ClassInput[]): InputSpec[] {
  const specs: InputSpec[] = [];
  for (const { spec, members } of inputs) {
    specs.push(spec);
    if (members) specs.push(...members.required.map((member) => member.spec));
  }
  return specs;
}

/** The input that a file means by this name, which may be a socket of a growing list. */
export function inputNamed(
  inputs: readonly ClassInput[],
  name: string,
): (Pick<ClassInput, "type"> & Partial<ClassInput>) | undefined {
  const declared = inputs.find((input) => input.name === name);
  if (declared) return declared;
  const members = inputs.find((input) => input.members && name.startsWith(`${input.name}.`))?.members;
  return members && (members.required.find((member) => member.name === name) ?? { type: members.type });
}

/** The server coerces any value to a string or a boolean, so only numbers and choices can be wrong. */
function limitsOf(input: Pick<ClassInput, "name" | "type" | "options" | "choices">): Partial<InputSpec> {
  const { name, type, options, choices } = input;
  if (type === "INT" || type === "FLOAT") {
    return { types: ["number"], numericStrings: true, min: asNumber(options.min), max: asNumber(options.max) };
  }
  // A list of files that was cut from the dump can keep one built-in entry, such as "pixel_space" among the VAEs.
  const lacksFiles = choices.length === 0 || (choices.length === 1 && /name|folder|file|lora/.test(name));
  const isOpen = lacksFiles || hasUpload(input) || options.remote || options.multiselect || options.multi_select;
  return type === COMBO && !isOpen ? { options: choices } : {};
}
