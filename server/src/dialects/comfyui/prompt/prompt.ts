import type { PromptRequest } from "../../../contract/prompt";
import { toJsonText } from "../../../syntax";
import { FlowsiftError } from "../../../syntax/error";
import type { ExactValue } from "../../../syntax/exact-value";
import { setMember } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { ComfyFile } from "../model";
import { CAPTURE_WIDGETS } from "../object-info";
import { flatId, flatten, isEmitted, type Placed } from "../run/flatten";
import { routeOf, type Source } from "../run/resolve";
import { hasUnseenLinks } from "../run/use-everywhere";
import { CUSTOM_COMBO } from "../widgets";
import { asLiteral } from "./values";
import { noteDefaults, refusal, vet } from "./vet";
import { titleOf, WidgetValues } from "./widget-values";

/** A value for a widget of some type, or a link to another node's output. */
type Input = { value: ExactValue; widget?: string } | { link: [string, number] };

/** The API prompt that the editor would queue. */
export async function toPrompt(file: ComfyFile, request: PromptRequest): Promise<string> {
  const { root, graphs } = file.workflow;
  if (root.raw.version !== 0.4 && root.edges.some((link) => link.isArray)) {
    throw new FlowsiftError("refused", 'The editor would lose every link of this file, as its "version" is not 0.4.');
  }
  const all = flatten(root);
  const emitted = all.filter(({ node }) => isEmitted(node));
  for (const placed of emitted) vet(file, placed, request);
  noteDefaults(file, emitted, request);
  if (hasUnseenLinks(graphs)) {
    request.note("The links that Use Everywhere makes exist only in the browser, and are not in this prompt.");
  }

  const values = new WidgetValues(file, all, request);
  const result: Record<string, ExactValue> = {};
  for (const placed of emitted) {
    const node = { id: flatId(placed), type: placed.node.nodeClass!.name, title: titleOf(placed.node)! };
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

function inputsOf(placed: Placed, values: WidgetValues): Map<string, Input> {
  const sources = new Map<string, Source>();
  for (const slot of placed.node.inputs) {
    const end = routeOf(placed, slot)?.end;
    if (end?.kind === "broken") {
      const input = `Input ${quote(slot.id)} of node ${quote(flatId(placed))}`;
      throw new FlowsiftError("refused", `${input} ${end.error}. \`flowsift check\` shows where.`);
    }
    if (end && end.kind !== "gap") sources.set(slot.id, end);
  }
  const inputs = new Map<string, Input>();
  for (const widget of placed.node.layout!.widgets) {
    const { name, input, isSent } = widget;
    if (isSent) inputs.set(name, { value: values.of(placed, widget, sources.get(name)), widget: input?.widget });
  }
  for (const [name, source] of sources) {
    if (source.kind !== "output") {
      if (!inputs.has(name)) inputs.set(name, { value: values.from(source) });
    } else if (isEmitted(source.origin.node)) {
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
