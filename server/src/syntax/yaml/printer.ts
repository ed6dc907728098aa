import type { NewValue } from "../changes";
import { refuse } from "../error";
import { LineIndex } from "../lines";
import { applyEdits, disjoint, type TextEdit } from "../text-edits";
import { replaceInBlock, reshapeBlock } from "./block-edits";
import { reshapeFlow } from "./flow-edits";
import { breakBefore, shiftLines } from "./lines";
import type { YamlNode } from "./node";
import { kindAfter, valueAfter } from "./outcome";
import type { Plan } from "./plan";
import { isShadowed, planFor, reshapingOf } from "./reshaping";
import { respelt, rewriteString } from "./rewrite-string";
import { isText, type YamlTree } from "./tree";
import { isMergeKey } from "./values";
import type { Spot, Writer } from "./writer";

/**
 * Turns a plan into text edits. A block scalar (`|`) swallows blank lines and indented comments that an edit leaves
 * below it. `avoidsBlocks` is for the second attempt after that has happened: it writes no block, and clears such lines.
 */
export class Printer {
  constructor(
    private readonly tree: YamlTree,
    private readonly writer: Writer,
    private readonly avoidsBlocks: boolean,
  ) {}

  print(node: YamlNode, plan: Plan): TextEdit[] {
    return disjoint(this.edit(node, plan));
  }

  private edit(node: YamlNode, plan: Plan): TextEdit[] {
    if (!plan.changesValue) return [];
    if (plan.replacement) return this.replace(node, plan.replacement.value);
    if (node.kind === "alias") this.refuseAlias(node);
    if (node.isCollection) return this.editCollection(node, plan);
    return isText(node) ? this.replace(node, applyEdits(node.value as string, plan.splices), plan.splices) : [];
  }

  private editCollection(collection: YamlNode, plan: Plan): TextEdit[] {
    const { tree, writer } = this;
    const { children, value } = collection;
    this.refuseMergedMembers(collection, plan);
    const kind = kindAfter(value, plan, tree.reader);
    const reshaping = reshapingOf(tree, collection, plan, kind, writer.style);
    const isReshaped = reshaping.removed.size + reshaping.additions.size > 0;
    // A `[]` or `{}` is written anew in the file's usual layout, unless that would lose a comment inside it.
    const isBlank = children.length === 0 && (kind !== collection.kind || !tree.sourceOf(collection).includes("#"));
    if (isReshaped && (isBlank || collection.isBracelessPair))
      return this.replace(collection, valueAfter(value, plan, tree.reader));

    const inside = children.flatMap((child, index) => {
      const own = planFor(plan, child, index);
      if (!own || reshaping.removed.has(child) || isShadowed(tree, child)) return [];
      return [...this.renameKey(child, own), ...this.edit(child, own)];
    });
    if (!isReshaped) return inside;
    return inside.concat(
      collection.isFlow
        ? reshapeFlow(tree.text, writer, reshaping)
        : reshapeBlock(tree.text, writer, reshaping, this.avoidsBlocks),
    );
  }

  private renameKey({ key, name }: YamlNode, plan: Plan): TextEdit[] {
    const newName = plan.keyFor(name);
    if (!key || newName === name) return [];
    const text = respelt(this.tree, key, newName, this.writer.contextAt(spotOf(key), true));
    return [{ start: key.start, end: key.end, text }];
  }

  private replace(node: YamlNode, value: NewValue, splices?: TextEdit[]): TextEdit[] {
    const { tree, writer } = this;
    const spot = spotOf(node);
    if (typeof value === "string" && this.canRewrite(node, value))
      return rewriteString(tree, node, value, writer.contextAt(spot), splices);
    // Where the author chose brackets, the new collection has them too.
    spot.isFlow ||= node.isFlow && node.children.length > 0 && value instanceof Object;
    const { head, lead, end, key, slot, parent } = node;
    // A key with no colon, as in `{a, b}`, is written again with one.
    if (key && slot === undefined) {
      const member = { key: node.name, value };
      const text = parent!.isFlow ? writer.flowEntry(member, spot.indent) : writer.blockEntry(member, spot.indent);
      return [{ start: head, end, text }];
    }
    const written = writer.value(value, spot);
    if (parent?.isBlockCollection) return replaceInBlock(tree.text, writer, node, written, spot);
    const text = shiftLines(written.text, parent ? 0 : node.column, writer.style.lineBreak);
    return [{ start: lead, end, text: lead === slot ? ` ${text}` : text }];
  }

  /** Whether the new text can go where the old one stands. One that becomes a block must begin on its key's line. */
  private canRewrite(node: YamlNode, text: string): boolean {
    if (node.kind === "block") return !this.avoidsBlocks;
    const mayBeBlock = this.writer.style.usesBlocks && text.includes("\n");
    return isText(node) && !(mayBeBlock && breakBefore(this.tree.text, node.start) !== undefined);
  }

  /** A member that comes through `<<` is written somewhere else. */
  private refuseMergedMembers(collection: YamlNode, plan: Plan): void {
    const merge = collection.children.find(isMergeKey);
    const isMerged = (key: string): boolean =>
      !this.tree.childOf(collection, key) && Object.hasOwn(collection.value as object, key);
    if (merge && [...plan.children.keys()].some((step) => isMerged(String(step)))) this.refuseAlias(merge);
  }

  private refuseAlias({ start }: YamlNode): never {
    const { line } = new LineIndex(this.tree.text).positionAt(start);
    refuse(
      `The value comes through the alias on line ${line}, so editing it would change every use of its anchor. Write the value out in place of the alias first.`,
    );
  }
}

function spotOf({ indent, parent }: YamlNode): Spot {
  return { indent, within: parent?.kind as Spot["within"], isFlow: parent?.isFlow };
}
