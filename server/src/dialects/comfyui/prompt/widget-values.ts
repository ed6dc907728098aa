import type { PromptRequest } from "../../../contract/prompt";
import type { ExactValue } from "../../../syntax/exact-value";
import { asObject, asString, childOf } from "../../../syntax/value";
import type { ComfyFile, ComfyNode } from "../model";
import { getsSearchName, SEARCH_NAME } from "../node-types";
import { valuesPath } from "../promoted";
import type { Placed } from "../run/flatten";
import { proxiedValueOf } from "../run/held-values";
import type { Source } from "../run/resolve";
import { VALUES } from "../settings";
import { replacementOnLoad, type Widget } from "../widgets";
import { resolveDynamicPrompt } from "./dynamic-prompts";
import { replaceTokens } from "./filename-tokens";
import { loadedValueAt } from "./values";

export function titleOf({ title, nodeClass, subgraph, type }: ComfyNode): string | undefined {
  return title ?? nodeClass?.displayName ?? subgraph?.title ?? type;
}

/** The values that widgets contribute to a prompt. */
export class WidgetValues {
  constructor(
    private readonly file: ComfyFile,
    private readonly nodes: readonly Placed[],
    private readonly request: PromptRequest,
  ) {}

  /** `source` is what the widget's input resolved to, if it is linked. */
  of(placed: Placed, widget: Widget, source: Source | undefined): ExactValue {
    // A promoted value overwrites the widget after its text has been processed.
    if (source?.kind === "promoted") return this.from(source);
    const value = source?.kind === "primitive" ? this.from(source) : this.saved(placed, widget);
    if (typeof value !== "string") return value;
    const { isCore, name } = placed.node.nodeClass!;
    const isFileName = widget.name === "filename_prefix" && isCore && name.includes("Save");
    const text = widget.input?.options.dynamicPrompts ? resolveDynamicPrompt(value, this.request.random) : value;
    return isFileName ? this.withTokens(text) : text;
  }

  from(source: Exclude<Source, { kind: "output" }>): ExactValue {
    const { document } = this.file;
    if (source.kind === "promoted") return loadedValueAt(document, source.path) ?? null;
    const { node } = source.origin;
    const value = loadedValueAt(document, proxiedValueOf(source.origin, "value") ?? [...valuesPath(node), 0]) ?? null;
    const replaces = asObject(node.raw.properties)["Run widget replace on values"];
    return replaces && typeof value === "string" ? this.withTokens(value) : value;
  }

  private saved(placed: Placed, { name, key, input }: Widget): ExactValue {
    const { node } = placed;
    const proxied = proxiedValueOf(placed, name);
    const replacement = input && replacementOnLoad(node.nodeClass!, input, childOf(node.raw[VALUES], key));
    if (replacement !== undefined && !proxied) return structuredClone(replacement) as ExactValue;
    return loadedValueAt(this.file.document, proxied ?? [...valuesPath(node), key]) ?? null;
  }

  private withTokens(text: string): string {
    return replaceTokens(text, this.request.now, (nodeName, widgetName) => {
      const placed =
        this.nodes.find(({ node }) => searchNameOf(node) === nodeName) ??
        this.nodes.find(({ node }) => titleOf(node) === nodeName);
      const value = placed && this.named(placed, widgetName);
      if (value === undefined) return undefined;
      return typeof value === "object" ? "" : String(value);
    });
  }

  private named(placed: Placed, name: string): ExactValue | undefined {
    const widget = placed.node.layout?.widgets.find((each) => each.name === name);
    if (widget) return this.saved(placed, widget);
    const setting = placed.node.settings.find((each) => each.name === name);
    return setting && loadedValueAt(this.file.document, setting.path);
  }
}

function searchNameOf({ raw, type }: ComfyNode): string | undefined {
  return asString(asObject(raw.properties)[SEARCH_NAME]) ?? (type && getsSearchName(type) ? type : undefined);
}
