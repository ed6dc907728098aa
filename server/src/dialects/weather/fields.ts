import { CANVAS_STRUCTURE, EDGE_SELECTION, nodeState } from "../../contract/canvas/fields";
import { type Field, type FieldContext, fieldsOf, FieldTable } from "../../contract/fields";
import { parentOf } from "../../syntax/path";
import { asObject, isEmpty, sameValue } from "../../syntax/value";

const NODE = "nodes[]";
const DATA = "nodes[].data";
const INPUT = "nodes[].data.inputs[]";
const OUTPUT = "nodes[].data.outputs[]";

const RELOADED = "The editor loads it from its own definition of the node.";
const CALLBACK = "It is a callback that the editor attaches when it loads the flow.";
const SIZE = "The editor works it out from the node's content.";
const CONTROL_STATE = "It is the working state of the input's control.";

const isLean = ({ file }: FieldContext): boolean => file.options.weatherEdition === "lean";
const LEAN = { when: isLean, condition: "lean edition" };

const same = (why: string, ...keys: string[]): Record<string, string> =>
  Object.fromEntries(keys.map((key) => [key, why]));

function suggestedEdits(owner: string, ...properties: string[]): Field[] {
  const keys = properties.map((property) => `${property}Diff`);
  return fieldsOf(owner, "frontend", same("It shows a suggested edit in the editor.", ...keys), {
    loss: ({ value }) =>
      value === null || asObject(value).accepted === true
        ? undefined
        : "This one has not been accepted, so removing it discards the suggestion.",
  });
}

/** Numbers that are equal as doubles can still differ in their last digits. */
function repeatsValue({ file: { document }, path, value, owner }: FieldContext): boolean {
  const isInexact = typeof value === "number" && !Number.isSafeInteger(value);
  return isInexact
    ? document.sourceAt(path) === document.sourceAt([...parentOf(path), "value"])
    : sameValue(value, owner.value);
}

function portFields(owner: string): Field[] {
  return [
    {
      at: `${owner}.isDeleted`,
      kind: "frontend",
      why: "Unless it is true, it says nothing.",
      when: ({ value }) => value !== true,
      condition: "not `true`",
    },
    { at: `${owner}.disabled`, kind: "frontend", why: "It is a passing state of the editor's control." },
    { at: `${owner}.handle`, kind: "frontend", why: RELOADED, ...LEAN },
    ...fieldsOf(owner, "essential", {
      id: "The port's name, which edges give as their handle.",
      title: "The name that the editor shows.",
      type: "The kind of value.",
      description: "What the port is for.",
      handle: "The look of the port's handle. The lean edition drops it.",
      isDeleted: "The port was deleted or folded away. See `deleted-port`.",
    }),
  ];
}

const FRONTEND: Field[] = [
  ...fieldsOf(NODE, "frontend", { className: "The editor sets it when it draws the node.", width: SIZE, height: SIZE }),
  ...nodeState("selected", "positionAbsolute", "dragging", "measured"),
  {
    at: `${DATA}.edges`,
    kind: "frontend",
    why: "It repeats entries of the top-level `edges`, from which the editor refills it.",
    loss: ({ file, value }) =>
      Array.isArray(asObject(file.document.value).edges) || isEmpty(value)
        ? undefined
        : "This file has no such list, so removing it loses the wiring.",
  },
  ...fieldsOf(DATA, "frontend", {
    menuItems: "The editor builds the context menu from the node's type.",
    isDeepEdit: "It records which editing mode was open.",
    isFlowExecuting: "It records whether the flow was running.",
    isStopping: "It records whether the flow was being stopped.",
    signals: "It holds the messages of a past run.",
    executionInfo: "It holds the status of a past run.",
    icon: RELOADED,
    isLocked: "It records whether the editor had locked the node.",
    lintErrors: "The editor works these out again.",
    ...same(
      CALLBACK,
      "handleDeleteNode",
      "onDataChange",
      "onRunOnce",
      "onViewLogs",
      "onRefreshSignals",
      "onViewHandleSignals",
    ),
  }),
  {
    at: `${DATA}.id`,
    kind: "redundant",
    why: "It repeats the node's id, from which the editor restores it.",
    when: ({ file, path, value }) => value === file.document.valueAt([...path.slice(0, -2), "id"]),
    condition: "equal to the node's id",
  },
  ...fieldsOf(INPUT, "frontend", {
    ...same(CONTROL_STATE, "_instanceState", "_preloadState"),
    ...same(RELOADED, "preload", "layout", "tooltip", "className", "chainRef"),
  }),
  {
    at: `${INPUT}._actualValue`,
    kind: "frontend",
    why: "The editor keeps the real value here while `value` shows a label.",
    loss: (context) =>
      repeatsValue(context) ? undefined : "This one differs from `value`, so removing it loses the real value.",
  },
  { at: `${INPUT}.options`, kind: "frontend", why: RELOADED, ...LEAN },
  ...suggestedEdits(INPUT, "title", "tooltip", "type", "required", "placeholder", "value", "options", "handle"),
  ...suggestedEdits(OUTPUT, "title", "type", "handle"),
  ...fieldsOf("edges[]", "frontend", {
    type: "It only sets the style of the line, and the editor supplies it.",
    animated: "It only animates the line, and the editor supplies it.",
    className: "The editor sets it when it draws the edge.",
  }),
  EDGE_SELECTION,
];

const VERSION = "The version of the node's type that the flow was written for.";

const ESSENTIAL: Field[] = [
  ...fieldsOf("", "essential", {
    $schema: "The JSON Schema for editors to use.",
    name: "The flow's name.",
    thumbnailUrl: "A picture of the flow.",
  }),
  { at: `${NODE}.version`, kind: "essential", why: VERSION },
  ...fieldsOf(DATA, "essential", {
    title: "The name that the editor shows.",
    description: "What the node is for.",
    collection: "The group that the node's type belongs to.",
    inputs: "The node's input ports, with their values.",
    outputs: "The node's output ports.",
    version: VERSION,
    id: "It should repeat the node's id, and stays while it does not.",
  }),
  ...fieldsOf(INPUT, "essential", {
    value: "What the user set. Nothing inside it is ever a frontend field.",
    inputType: "The control that edits the value.",
    required: "Whether the editor asks for a value.",
    placeholder: "The hint in the empty control.",
    options: "The choices that the control offers. The lean edition drops them.",
    min: "The least value allowed.",
    max: "The greatest value allowed.",
    switchOptions: "The modes of a switch control.",
    advanced: "Whether the input is among the advanced ones.",
    isHidden: "Whether the input is hidden. It is stored on purpose.",
    skipUserValueRestore: "Whether the editor ignores the saved value on load.",
  }),
  ...CANVAS_STRUCTURE,
];

export const fields = new FieldTable(
  [...FRONTEND, ...portFields(INPUT), ...portFields(OUTPUT), ...ESSENTIAL],
  "specification",
);
