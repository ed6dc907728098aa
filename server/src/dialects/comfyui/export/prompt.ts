import { quote } from "../../../graph/wording";
import { FlowsiftError } from "../../../json/error";
import type { ExactValue } from "../../../json/exact-value";
import { stringify } from "../../../json/stringify";
import { asArray, asObject, setMember } from "../../../json/value";
import type { PromptRequest } from "../../exporting";
import { type ComfyFile, type ComfyNode, EDITOR_TYPES, isLegacyGroup, isUuid } from "../model";
import { CAPTURE_WIDGETS, HOW_TO_GET_DUMP, PLAIN_WIDGETS } from "../object-info";
import { VALUES } from "../settings";
import { describeNode } from "../wording";
import { flatId, flatten, type Placed } from "./flatten";
import { resolveInput, type Source } from "./resolve";
import { asLiteral } from "./values";
import { titleOf, WidgetValues } from "./widget-values";

/** A value for a widget of some type, or a link to another node's output. */
type Input = { value: ExactValue; widget?: string } | { link: [string, number] };

/** The API prompt that the editor would queue. */
export async function prompt(file: ComfyFile, request: PromptRequest): Promise<string> {
  const { root, classes } = file.workflow;
  if (root.raw.version !== 0.4 && root.edges.some((link) => link.isArray)) {
    throw new FlowsiftError("refused", 'The editor would lose every link of this file, as its "version" is not 0.4.');
  }
  const all = flatten(root);
  const emitted = all.filter(({ node }) => isEmitted(node));
  for (const placed of emitted) vet(placed, classes !== undefined, request);
  if (asArray(asObject(root.raw.extra).ue_links).length > 0) {
    request.note("The links that Use Everywhere makes exist only in the browser, and are not in this prompt.");
  }

  const values = new WidgetValues(file, all, request);
  const result: Record<string, ExactValue> = {};
  for (const placed of emitted) {
    const node = { id: flatId(placed), type: placed.node.type!, title: titleOf(placed.node)! };
    const inputs: Record<string, ExactValue> = {};
    for (const [name, input] of inputsOf(placed, values)) {
      if ("link" in input) {
        setMember(inputs, name, input.link);
        continue;
      }
      const value = request.hasHandlers ? await request.serialize(node, name, input.value) : input.value;
      if (value !== undefined) setMember(inputs, name, asLiteral(value, input.widget));
    }
    setMember(result, node.id, { inputs, class_type: node.type, _meta: { title: node.title } });
  }
  return stringify(result);
}

function isEmitted({ mode, subgraph, type }: ComfyNode): boolean {
  return mode === "normal" && !subgraph && !EDITOR_TYPES.has(type);
}

function inputsOf(placed: Placed, values: WidgetValues): Map<string, Input> {
  const sources = new Map<string, Source>();
  for (const slot of placed.node.inputs) {
    const source = slot.cited.length > 0 ? resolveInput(placed, slot) : undefined;
    if (source) sources.set(slot.id, source);
  }
  const inputs = new Map<string, Input>();
  for (const widget of placed.node.layout!.widgets) {
    const { name, input } = widget;
    if (input) inputs.set(name, { value: values.of(placed, widget, sources.get(name)), widget: input.widget });
  }
  for (const [name, source] of sources) {
    if (source.kind !== "output") {
      if (!inputs.has(name)) inputs.set(name, { value: values.from(source) });
    } else if (isEmitted(source.origin.node) && source.origin.node.role !== "boundary") {
      inputs.set(name, { link: [flatId(source.origin), source.index] });
    } else {
      inputs.delete(name);
    }
  }
  return inputs;
}

/** Refuses a node whose inputs cannot be known, and notes one whose inputs are only likely. */
function vet(placed: Placed, hasDump: boolean, request: PromptRequest): void {
  const { type, nodeClass, layout, raw } = placed.node;
  const name = (): string => describeNode({ id: flatId(placed), type });
  const refusal = (reason: string): FlowsiftError => new FlowsiftError("refused", `Cannot export ${name()}: ${reason}`);
  if (!nodeClass || !layout) throw refusal(whyUnknown(type, hasDump));

  for (const { name: input, widget } of layout.inputs) {
    if (widget === undefined || PLAIN_WIDGETS.has(widget)) continue;
    if (CAPTURE_WIDGETS.has(widget) && !request.hasHandlers) {
      throw refusal(`the browser captures its input ${quote(input)}. Supply it from a beforeSerialize handler.`);
    }
    request.note(
      `Input ${quote(input)} of ${name()} has a ${quote(widget)} widget, whose value is sent as it was saved.`,
    );
  }
  if (!nodeClass.isCore && asArray(raw[VALUES]).length > layout.widgets.length) {
    request.note(`There are more values in ${name()} than its class has widgets. Check its inputs in the prompt.`);
  }
}

function whyUnknown(type: string | undefined, hasDump: boolean): string {
  if (type === undefined) return "it has no type.";
  if (isLegacyGroup(type)) return "it is a legacy group node. In ComfyUI, convert it to nodes or to a subgraph first.";
  if (isUuid(type)) return "this file does not define that subgraph.";
  return hasDump
    ? `its class is not in the object_info dump. Install its extension and take a new dump. ${HOW_TO_GET_DUMP}`
    : `naming its widgets needs ComfyUI's object_info. ${HOW_TO_GET_DUMP}`;
}
