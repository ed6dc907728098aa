// The widgets that `--widget ID.NAME` names.
import type { Options } from "../../../contract/options";
import type { Setting } from "../../../graph/model";
import { Copy, type NewValue } from "../../../syntax/changes";
import { FlowsiftError } from "../../../syntax/error";
import type { JsonValue } from "../../../syntax/value";
import { nearestName } from "../../../text/names";
import { didYouMean, quote } from "../../../text/wording";
import { howToGiveDump } from "../catalogue";
import { type ComfyFile, type ComfyGraph, type ComfyNode, type ComfyWorkflow, inputsOf, type Slot } from "../model";
import { EDITOR_TYPES } from "../node-types";
import { isUnnamed } from "../settings";
import { ANY_TYPE } from "../slot-types";
import { CONTROL, defaultOf } from "../widgets";
import { describeNode } from "../wording";

export interface ChosenWidget {
  graph: ComfyGraph;
  node: ComfyNode;
  name: string;
  type: string;
  /** Absent when the file left out the widget's input slot. */
  slot: Slot | undefined;
  value: NewValue;
  /** Its text has something that the editor fills in, but only while the widget is not promoted. */
  isProcessed: boolean;
}

/**
 * The widget must be on one of `nodes`, which are in `within`. With none, it is in a definition: that one if it has
 * the node, and otherwise any, to which `92:11` names a way in.
 */
export function chooseWidget(
  { workflow, options }: ComfyFile,
  written: string,
  within: ComfyGraph,
  nodes: readonly ComfyNode[],
): ChosenWidget {
  const refusal = (reason: string): FlowsiftError =>
    new FlowsiftError("refused", `Cannot promote ${quote(written)}: ${reason}`);
  const dot = written.indexOf(".");
  if (dot < 1) throw refusal("write the node's id, a dot and the widget's name, such as 3.seed.");
  const [id, name] = [written.slice(0, dot), written.slice(dot + 1)];

  const isChosen = nodes.length > 0;
  const isNear = isChosen || (within !== workflow.root && within.nodesById.has(id));
  const graphs = isNear ? [within] : definitionsWith(workflow, id);
  const [graph] = graphs;
  const node = graph?.nodesById.get(isNear ? id : id.split(":").at(-1)!);
  if (!graph || !node || (isChosen && !nodes.includes(node))) {
    throw refusal(
      isChosen ? "that node is not among the chosen ones." : "no subgraph has that node. Add --nodes to make one.",
    );
  }
  if (graphs.length > 1)
    throw refusal(`several subgraphs have that node. Write the instance's id first, as in 12:${node.id}.`);
  if (EDITOR_TYPES.has(node.type)) throw refusal(`${describeNode(node)} has no widget that a link can feed.`);

  const slot = node.inputs.find((each) => each.id === name);
  const setting = node.settings.find((each) => each.name === name && !name.startsWith(CONTROL));
  const input = node.layout?.inputs.find((each) => each.name === name && each.widget !== undefined);
  const inner = node.subgraph && inputsOf(node.subgraph).find((each) => each.id === name);
  if (slot && slot.cited.length > 0) throw refusal("a link already feeds that input.");
  if (node.layout ? !input : !setting || (node.subgraph && !inner)) throw refusal(whyMissing(node, name, options));

  const value = setting ? setting.value : defaultOf(input!);
  const isDynamic = input?.options.dynamicPrompts && typeof value === "string" && /\{|\/[/*]/.test(value);
  return {
    graph,
    node,
    name,
    type: input?.type ?? slot?.type ?? inner?.type ?? ANY_TYPE,
    slot,
    value: valueOf(setting) ?? (value as JsonValue),
    isProcessed: Boolean(isDynamic) || (name === "filename_prefix" && typeof value === "string" && value.includes("%")),
  };
}

export function valueOf(setting: Setting | undefined): NewValue | undefined {
  return setting && new Copy(setting.path);
}

function definitionsWith({ root, definitions }: ComfyWorkflow, id: string): ComfyGraph[] {
  const steps = id.split(":");
  if (steps.length === 1) return definitions.filter((definition) => definition.nodesById.has(id));
  const inside = (graph: ComfyGraph | undefined, step: string): ComfyGraph | undefined =>
    graph?.nodesById.get(step)?.subgraph;
  const definition = steps.slice(0, -1).reduce(inside, root);
  return definition ? [definition] : [];
}

function whyMissing(node: ComfyNode, name: string, options: Options): string {
  if (!node.layout && node.settings.some(isUnnamed)) {
    return `naming the widgets of ${describeNode(node)} needs an object_info dump that has its class. ${howToGiveDump(options)}`;
  }
  const declared = node.layout?.widgets.filter(({ input }) => input);
  const names = (declared ?? node.settings).map((each) => each.name).filter((each) => each !== name);
  return `${describeNode(node)} has no such widget.${didYouMean(nearestName(name, names))}`;
}
