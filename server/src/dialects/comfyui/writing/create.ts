// A new node, as the editor saves one.
import type { NewNode, Writing } from "../../../contract/graph-writer";
import { asWritten } from "../../../contract/ids";
import { appendEach, type Change, type NewValue } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import type { JsonObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { highestId, raiseCounters } from "../counters";
import type { ComfyWorkflow } from "../model";
import { getsSearchName, SEARCH_NAME } from "../node-types";
import { type ClassInput, type inputNamed, type NodeClass } from "../object-info";
import { CONTROL, defaultOf, layOut } from "../widgets";

const SIZE = { width: 300, header: 30, row: 26 };

/** The `shape` with which the editor draws an optional input. */
const OPTIONAL_SHAPE = 7;

const COMPANION_VALUES = new Map([
  [CONTROL, "fixed"],
  ["upload", "image"],
]);

export function create({ file, graph }: Writing<ComfyWorkflow>, created: readonly NewNode[]): Change[] {
  const records = created.map((node, index) => {
    const nodeClass = file.workflow.classes.get(node.type) ?? refuse(`${quote(node.type)} is not a known node type.`);
    return [graph.nodesPath!, recordOf(node, nodeClass, graph.nodes.length + index)] as const;
  });
  return [...raiseCounters(file.workflow, "node", highestId(created)), ...appendEach(file.document, records)];
}

function recordOf({ id, type, position }: NewNode, nodeClass: NodeClass, order: number): NewValue {
  const layout = layOut(nodeClass, []);
  if (layout.unreadable)
    refuse(
      `The input ${quote(layout.unreadable.name)} of ${quote(type)} is of a kind that only its editor can set up.`,
    );
  const inputs = layout.inputs
    .filter(({ widget }) => widget === undefined)
    .flatMap((input) => input.members?.required ?? input)
    .map(slotFor);
  const outputs = nodeClass.outputs.map(({ id: name }, index) => ({
    name,
    type: nodeClass.outputTypes[index],
    links: null,
  }));
  const values = layout.widgets
    .filter(({ key }) => typeof key === "number")
    .map(({ name, input }) => (input ? defaultOf(input) : (COMPANION_VALUES.get(name) ?? "")));
  return {
    id: asWritten(id),
    type,
    pos: [position.x, position.y],
    size: [SIZE.width, SIZE.header + SIZE.row * (Math.max(inputs.length, outputs.length) + values.length)],
    flags: {},
    order,
    mode: 0,
    inputs,
    outputs,
    properties: getsSearchName(type) ? { [SEARCH_NAME]: type } : {},
    widgets_values: values,
  };
}

/** The entry for an input, with no link yet. */
export function slotFor({
  name,
  type,
  widget,
  isRequired,
}: NonNullable<ReturnType<typeof inputNamed>> & Pick<ClassInput, "name">): JsonObject {
  return {
    name,
    shape: isRequired === false ? OPTIONAL_SHAPE : undefined,
    type,
    widget: widget && { name },
    link: null,
  };
}
