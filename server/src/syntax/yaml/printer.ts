import type { NewValue } from "../changes";
import { refuse } from "../error";
import { LineIndex } from "../lines";
import { applyEdits, disjoint, type TextEdit } from "../text-edits";
import { replaceInBlock, reshapeBlock, type Reshaping } from "./block-edits";
import { reshapeFlow } from "./flow-edits";
import { breakBefore, shiftLines } from "./lines";
import type { YamlNode } from "./node";
import { kindAfter, valueAfter } from "./outcome";
import { type Addition, byKey, type Plan } from "./plan";
import { respelt, rewriteString } from "./rewrite-string";
import { isSorted } from "./style";
import { isText, type YamlTree } from "./tree";
import { isMergeKey } from "./values";
import type { Spot, Writer } from "./writer";

/**
 * Turns a plan into text edits. A block scalar takes in the comments and blank lines below it, so with `isWary` none
 * is left above such lines.
 */
export class Printer {
  private readonly edits: TextEdit[][] = [];

  constructor(
    private readonly tree: YamlTree,
    private readonly writer: Writer,
    private readonly isWary: boolean,
  ) {}

  print(node: YamlNode, plan: Plan): TextEdit[] {
    this.visit(node, plan);
    return disjoint(this.edits.flat());
  }

  private visit(node: YamlNode, plan: Plan): void {
    if (!plan.changesValue) return;
    if (plan.replacement) this.replace(node, plan.replacement.value);
    else if (node.kind === "alias") this.refuseAlias(node);
    else if (node.isCollection) this.visitCollection(node, plan);
    else if (isText(node)) this.replace(node, applyEdits(node.value as string, plan.splices), plan.splices);
  }

  private visitCollection(collection: YamlNode, plan: Plan): void {
    const { tree, writer } = this;
    const { children } = collection;
    const merge = children.find(isMergeKey);
    const isMerged = (key: string): boolean =>
      !tree.childOf(collection, key) && Object.hasOwn(collection.value as object, key);
    if (merge && [...plan.children.keys()].some((step) => isMerged(String(step)))) this.refuseAlias(merge);

    const planOf = (child: YamlNode, index: number): Plan | undefined =>
      child.key ? plan.member(child.name) : plan.children.get(index);
    const isShadowed = (child: YamlNode): boolean =>
      child.key !== undefined && tree.childOf(collection, child.name) !== child;
    const removed = new Set(
      children.filter((child, index) => {
        const own = planOf(child, index);
        return own && (isShadowed(child) ? own.dropsShadowed : own.isRemoved);
      }),
    );
    const kind = kindAfter(collection.value, plan, tree.reader);
    const added = plan.additionsTo(kind, (key) => tree.childOf(collection, key) !== undefined);
    const isReshaped = removed.size + added.length > 0;
    // Bare brackets give way to the file's usual layout, and `[key: value]` has no braces to add to.
    const isBare = children.length === 0 && (kind !== collection.kind || !tree.sourceOf(collection).includes("#"));
    if (isReshaped && (isBare || (collection.isFlow && collection.start === children[0]?.head)))
      return this.replace(collection, valueAfter(collection.value, plan, tree.reader));

    children.forEach((child, index) => {
      const own = planOf(child, index);
      if (!own || removed.has(child) || isShadowed(child)) return;
      if (child.key) this.rename(child.key, child.name, own.keyFor(child.name));
      this.visit(child, own);
    });
    if (!isReshaped) return;
    const reshaping = { collection, removed, additions: this.byNextEntry(collection, added, removed) };
    this.edits.push(
      collection.isFlow
        ? reshapeFlow(tree.text, writer, reshaping)
        : reshapeBlock(tree.text, writer, reshaping, this.isWary),
    );
  }

  private byNextEntry(
    collection: YamlNode,
    added: readonly Addition[],
    removed: ReadonlySet<YamlNode>,
  ): Reshaping["additions"] {
    const groups = new Map<YamlNode | undefined, Addition[]>();
    const staysSorted = collection.kind === "map" && this.writer.style.sortsKeys && isSorted(collection);
    const nextOf = ({ key, before }: Addition): YamlNode | undefined => {
      if (staysSorted) return collection.children.find(({ name }) => name > key!);
      return before === undefined ? undefined : this.tree.childOf(collection, before);
    };
    const headOf = (addition: Addition): number => nextOf(addition)?.head ?? collection.end;
    for (const addition of added.toSorted(staysSorted ? byKey : (a, b) => headOf(a) - headOf(b))) {
      const from = headOf(addition);
      const next =
        from === collection.end
          ? undefined
          : collection.children.find((child) => child.head >= from && !removed.has(child));
      if (!groups.get(next)?.push(addition)) groups.set(next, [addition]);
    }
    return groups;
  }

  private rename(key: YamlNode, old: string, name: string): void {
    if (name === old) return;
    const text = respelt(this.tree, key, name, this.writer.contextAt(spotOf(key), true));
    this.edits.push([{ start: key.start, end: key.end, text }]);
  }

  private replace(node: YamlNode, value: NewValue, splices?: TextEdit[]): void {
    const { tree, writer, edits } = this;
    const spot = spotOf(node);
    if (typeof value === "string" && this.canRewrite(node, value))
      return void edits.push(rewriteString(tree, node, value, writer.contextAt(spot), splices));
    // A collection in brackets is replaced by another.
    spot.isFlow ||= node.isFlow && node.children.length > 0 && value instanceof Object;
    const { head, lead, end, key, slot, parent } = node;
    if (key && slot === undefined) {
      const member = { key: node.name, value };
      const text = parent!.isFlow ? writer.flowEntry(member, spot.indent) : writer.blockEntry(member, spot.indent);
      return void edits.push([{ start: head, end, text }]);
    }
    const written = writer.value(value, spot);
    if (parent?.isBlockCollection) return void edits.push(replaceInBlock(tree.text, writer, node, written, spot));
    const text = shiftLines(written.text, parent ? 0 : node.column, writer.style.lineBreak);
    edits.push([{ start: lead, end, text: lead === slot ? ` ${text}` : text }]);
  }

  /** A block cannot take the place of a string that is on a line below its key. */
  private canRewrite(node: YamlNode, text: string): boolean {
    if (node.kind === "block") return !this.isWary;
    const mayBeBlock = this.writer.style.usesBlocks && text.includes("\n");
    return isText(node) && !(mayBeBlock && breakBefore(this.tree.text, node.start) !== undefined);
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
