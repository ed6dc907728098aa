import type { PromptRequest } from "../../../contract/prompt";
import { toJsonText } from "../../../syntax";
import { FlowsiftError } from "../../../syntax/error";
import type { ExactValue } from "../../../syntax/exact-value";
import { asArray, setMember } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { type ComfyFile, type ComfyNode, hasUnseenLinks } from "../model";
import { EDITOR_TYPES, isLegacyGroup, isUuid } from "../node-types";
import { CAPTURE_WIDGETS, HOW_TO_GET_DUMP, PLAIN_WIDGETS } from "../object-info";
import { VALUES } from "../settings";
import { CUSTOM_COMBO } from "../widgets";
import { describeNode } from "../wording";
import { flatId, flatten, type Placed } from "./flatten";
import { resolveInput, type Source } from "./resolve";
import { asLiteral } from "./values";
import { titleOf, WidgetValues } from "./widget-values";

/** A value for a widget of some type, or a link to another node's output. */
type Input = { value: ExactValue; widget?: string } | { link: [string, number] };

/** The API prompt that the editor would queue. */
export async function toPrompt(file: ComfyFile, request: PromptRequest): Promise<string> {
  const { root, classes } = file.workflow;
  if (root.raw.version !== 0.4 && root.edges.some((link) => link.isArray)) {
    throw new FlowsiftError("refused", 'The editor would lose every link of this file, as its "version" is not 0.4.');
  }
  const all = flatten(root);
  const emitted = all.filter(({ node }) => isEmitted(node));
  for (const placed of emitted) vet(placed, classes !== undefined, request);
  if (hasUnseenLinks(root)) {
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
      if (value === input.value && CAPTURE_WIDGETS.has(input.widget ?? "")) {
        throw refusal(
          placed,
          `the browser captures its input ${quote(name)}. Supply it from a beforeSerialize handler.`,
        );
      }
      if (value !== undefined) setMember(inputs, name, asLiteral(value, input.widget));
    }
    setMember(result, node.id, { inputs, class_type: node.type, _meta: { title: node.title } });
  }
  return toJsonText(result);
}

function isEmitted({ mode, subgraph, type }: ComfyNode): boolean {
  return mode === "normal" && !subgraph && !EDITOR_TYPES.has(type);
}

function inputsOf(placed: Placed, values: WidgetValues): Map<string, Input> {
  const sources = new Map<string, Source>();
  for (const slot of placed.node.inputs) {
    const source = resolveInput(placed, slot);
    if (source) sources.set(slot.id, source);
  }
  const inputs = new Map<string, Input>();
  for (const widget of placed.node.layout!.widgets) {
    const { name, input, isSent } = widget;
    if (isSent) inputs.set(name, { value: values.of(placed, widget, sources.get(name)), widget: input?.widget });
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
  if (placed.node.type === CUSTOM_COMBO) indexChoice(inputs);
  return inputs;
}

/** The editor works the index out from the choice, whatever was saved. */
function indexChoice(inputs: Map<string, Input>): void {
  const [choice, index, ...options] = [...inputs.values()].map((input) => ("value" in input ? input.value : undefined));
  if (choice !== undefined && index !== undefined) inputs.set("index", { value: options.indexOf(choice) });
}

function nameOf(placed: Placed): string {
  return describeNode({ id: flatId(placed), type: placed.node.type });
}

function refusal(placed: Placed, reason: string): FlowsiftError {
  return new FlowsiftError("refused", `Cannot export ${nameOf(placed)}: ${reason}`);
}

/** Refuses a node whose inputs cannot be known, and notes one whose inputs are only likely. */
function vet(placed: Placed, hasDump: boolean, request: PromptRequest): void {
  const { type, nodeClass, layout, raw } = placed.node;
  if (!nodeClass || !layout) throw refusal(placed, whyUnknown(type, hasDump));
  if (layout.unreadable) {
    const { name, type: kind } = layout.unreadable;
    throw refusal(
      placed,
      `its input ${quote(name)} is a ${quote(kind)}, which only the editor can read. Export it there.`,
    );
  }

  for (const { name, input } of layout.widgets) {
    if (!input?.widget || PLAIN_WIDGETS.has(input.widget) || CAPTURE_WIDGETS.has(input.widget)) continue;
    const kind = quote(input.widget);
    request.note(
      `Input ${quote(name)} of ${nameOf(placed)} has a ${kind} widget, whose value is sent as it was saved.`,
    );
  }
  if (!nodeClass.isCore && asArray(raw[VALUES]).length > layout.widgets.length) {
    request.note(
      `There are more values in ${nameOf(placed)} than its class has widgets. Check its inputs in the prompt.`,
    );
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
