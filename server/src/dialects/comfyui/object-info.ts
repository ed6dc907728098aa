// The user's `/object_info` dump. It can be 100 MB, so a class is read only when a file uses it.
import { type CatalogueForm, dumpsOf } from "../../contract/catalogues";
import type { Options } from "../../contract/options";
import type { Catalogue, InputSpec, NodeType } from "../../graph/catalogue";
import {
  asArray,
  asNumber,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
} from "../../syntax/value";
import { ANY_TYPE, COMBO, slotType } from "./slot-types";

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
  spec: InputSpec;
}

/** A workflow's missing widget values take their defaults. A prompt's are rejected. */
export type Usage = "workflow" | "prompt";

export const HOW_TO_GET_DUMP =
  'Save it with "curl http://127.0.0.1:8188/object_info > object_info.json" while ComfyUI is running, and name that ' +
  'file with --object-info or the "objectInfo" setting.';

export const SKIPPED_CHECKS =
  "Without ComfyUI's object_info, the checks of node classes, required inputs, link types, widget values and ranges " +
  `were skipped. ${HOW_TO_GET_DUMP}`;

export const OBJECT_INFO: CatalogueForm = {
  recognise: (dump) => Object.values(asObject(dump)).some((entry) => isObject(entry) && "input" in entry),
  route: "/object_info",
};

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

export class NodeClasses implements Catalogue {
  private readonly built = new Map<string, NodeClass>();

  constructor(
    private readonly dump: JsonObject,
    private readonly usage: Usage,
  ) {}

  get(name: string): NodeClass | undefined {
    let found = this.built.get(name);
    const entry = found ? undefined : childOf(this.dump, name);
    if (isObject(entry)) this.built.set(name, (found = readClass(name, entry, this.usage)));
    return found;
  }

  keys(): string[] {
    return Object.keys(this.dump);
  }
}

const classesByDump = new WeakMap<JsonObject, Record<Usage, NodeClasses>>();

export function classesFor(options: Options, usage: Usage): NodeClasses | undefined {
  const { objectInfo } = options;
  const dump = (typeof objectInfo === "function" ? objectInfo() : objectInfo) ?? dumpsOf(options, OBJECT_INFO)[0];
  if (!isObject(dump)) return undefined;
  let classes = classesByDump.get(dump);
  if (!classes) {
    classes = { workflow: new NodeClasses(dump, "workflow"), prompt: new NodeClasses(dump, "prompt") };
    classesByDump.set(dump, classes);
  }
  return classes[usage];
}

export function hasUpload({ options }: Pick<ClassInput, "options">): boolean {
  return UPLOAD_OPTIONS.some((key) => options[key]);
}

function readClass(name: string, entry: JsonObject, usage: Usage): NodeClass {
  const declared = readInputs(asObject(entry.input), asObject(entry.input_order), "", usage);
  const outputTypes = asArray(entry.output).map(slotType);
  const outputNames = asArray(entry.output_name);
  return {
    name,
    description: asString(entry.description) || undefined,
    retired: entry.deprecated === true,
    inputs: declared.map(({ spec }) => spec),
    outputs: outputTypes.map((type, index) => ({ id: asString(outputNames[index]) ?? type })),
    displayName: asString(entry.display_name) || name,
    outputTypes,
    declared,
    isOutput: entry.output_node === true,
    isCore: !asString(entry.python_module)?.startsWith("custom_nodes"),
  };
}

function readInputs(groups: JsonObject, order: JsonObject, prefix: string, usage: Usage): ClassInput[] {
  return ["required", "optional"].flatMap((group) => {
    const inputs = asObject(groups[group]);
    const ordered = asArray(order[group]).filter((name) => typeof name === "string");
    return [...new Set([...ordered, ...Object.keys(inputs)])]
      .filter((name) => Array.isArray(childOf(inputs, name)))
      .map((name) => readInput(prefix + name, asArray(inputs[name]), group === "required", usage));
  });
}

function readInput(name: string, entry: readonly JsonValue[], isRequired: boolean, usage: Usage): ClassInput {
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
    required: isRequired && !isGroup && (usage === "prompt" || widget === undefined),
    default: options.default,
    ...limitsOf({ name, type, options, choices }),
  };
  const branchOf = (choice: JsonValue): [MaybeJson, ClassInput[]] => {
    const { key, inputs } = asObject(choice);
    return [key, readInputs(asObject(inputs), {}, `${name}.`, usage)];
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
    spec,
  };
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
