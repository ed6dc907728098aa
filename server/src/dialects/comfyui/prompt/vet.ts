// What stands in the way of a true prompt, or leaves it in doubt.
import type { PromptRequest } from "../../../contract/prompt";
import { FlowsiftError } from "../../../syntax/error";
import { asArray, childOf } from "../../../syntax/value";
import { quote, quoteList } from "../../../text/wording";
import { howToGiveDump } from "../catalogue";
import type { ComfyFile, ComfyNode } from "../model";
import { isLegacyGroup, isUuid } from "../node-types";
import { CAPTURE_WIDGETS, PLAIN_WIDGETS } from "../object-info";
import { flatId, type Placed } from "../run/flatten";
import { VALUES } from "../settings";
import { addedValues } from "../table-fit";
import { describeNode } from "../wording";

function nameOf(placed: Placed): string {
  return describeNode({ id: flatId(placed), type: placed.node.type });
}

export function refusal(placed: Placed, reason: string): FlowsiftError {
  return new FlowsiftError("refused", `Cannot export ${nameOf(placed)}: ${reason}`);
}

/** Refuses a node whose inputs cannot be known, and notes one whose inputs are only likely. */
export function vet(file: ComfyFile, placed: Placed, request: PromptRequest): void {
  const { nodeClass, layout, raw } = placed.node;
  if (!nodeClass || !layout) throw refusal(placed, whyUnknown(file, placed.node));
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
  const hasMore = nodeClass.origin
    ? addedValues(nodeClass, layout, raw[VALUES]).length > 0
    : !nodeClass.isCore && asArray(raw[VALUES]).length > layout.widgets.length;
  if (hasMore) {
    request.note(
      `There are more values in ${nameOf(placed)} than its class has widgets. Check its inputs in the prompt.`,
    );
  }
}

/** The built-in table's defaults may not be those of the user's server. */
export function noteDefaults(
  { workflow: { classes } }: ComfyFile,
  emitted: readonly Placed[],
  request: PromptRequest,
): void {
  const lacking = (classes.builtInFor ? emitted : []).flatMap((placed) => {
    const { layout, raw } = placed.node;
    const unsaved = layout!.widgets.filter(
      ({ key, input }) => PLAIN_WIDGETS.has(input?.widget ?? "") && childOf(raw[VALUES], key) === undefined,
    );
    return unsaved.map(({ name }) => `${flatId(placed)}.${name}`);
  });
  if (lacking.length === 0) return;
  request.note(
    `The file has no value for ${quoteList(lacking, "and")}, so the prompt has the defaults of ${classes.builtInFor}.`,
  );
}

function whyUnknown({ workflow: { classes }, options }: ComfyFile, { type, nodeClass }: ComfyNode): string {
  if (type === undefined) return "it has no type.";
  if (isLegacyGroup(type)) return "it is a legacy group node. In ComfyUI, convert it to nodes or to a subgraph first.";
  if (isUuid(type)) return "this file does not define that subgraph.";
  const { builtInFor } = classes;
  const how = howToGiveDump(options);
  if (!builtInFor) return `its class is not in the object_info dump. Install its extension and take a new dump. ${how}`;
  const cause = nodeClass
    ? `its values are not laid out as in ${builtInFor}`
    : `it is not ${classes.get(type) ? "the core node of that name in" : "a core node of"} ${builtInFor}`;
  return `${cause}, so its widgets cannot be named. ${how}`;
}
