// Copying values as text, so that spellings, folds and comments survive.
import { Copy, type Excerpt, type NewValue } from "../changes";
import { verbatimAt } from "../exact-value";
import { applyEdits } from "../text-edits";
import { isOneLine, shiftLines, spaces } from "./lines";
import { findNode, type YamlNode } from "./node";
import { valueAfter } from "./outcome";
import { parse } from "./parse";
import { Plan } from "./plan";
import { Printer } from "./printer";
import { YamlTree } from "./tree";
import type { Spot, Writer, Written } from "./writer";

/** A copy keeps its text wherever that fits the place that it goes to. */
export function writeCopy(
  own: YamlTree,
  writer: Writer,
  copy: Copy | Excerpt,
  spot: Spot,
  avoidsBlocks: boolean,
): Written | { value: NewValue } {
  const plan = Plan.of(copy instanceof Copy ? copy.changes : []).at(copy.path);
  const origin = copy instanceof Copy ? own : copy.document;
  const byValue = (): { value: NewValue } => ({
    value: copy instanceof Copy ? valueAfter(verbatimAt(own, copy.path), plan, own.reader) : copy.value(),
  });
  if (avoidsBlocks || !(origin instanceof YamlTree) || !isAlike(origin, own)) return byValue();
  let [tree, node] = [origin, origin.nodeAt(copy.path)];
  // An anchor must not be written twice, nor an alias above its anchor.
  if (!node || findNode(node, ({ kind, properties }) => kind === "alias" || properties?.anchor !== undefined))
    return byValue();
  if (node.properties || node.kind === "empty" || node.isBracelessPair) return byValue();

  if (plan.changesValue) {
    const before = isolated(tree, node);
    const edits = new Printer(before, writer, false).print(before.root!.children[0]!, plan);
    tree = new YamlTree(parse(applyEdits(before.text, edits), own.reader));
    node = tree.errors.length === 0 ? tree.root?.children[0] : undefined;
  }
  if (!node || (spot.isFlow && !((node.isFlow || typeof node.value === "number") && isOneLine(tree.text, node))))
    return byValue();
  const column = node.isBlockCollection ? writer.columnAt(spot, node.kind as "map" | "list") : undefined;
  const distance = column === undefined ? Math.max(spot.indent, 0) - Math.max(node.indent, 0) : column - node.column;
  return { text: shiftLines(tree.sourceOf(node), distance, writer.style.lineBreak), column };
}

function isAlike(a: YamlTree, b: YamlTree): boolean {
  return (
    a.reader === b.reader &&
    (["mapStep", "listStep", "isCompact"] as const).every((key) => a.style[key] === b.style[key])
  );
}

/** A document whose one member is the text of a node, at its own indentation, so that the printer can edit the copy alone. */
function isolated(tree: YamlTree, node: YamlNode): YamlTree {
  const { lineBreak, mapStep } = tree.style;
  const gap = node.isBlockCollection ? lineBreak + spaces(node.column + (node.parent ? 0 : mapStep)) : " ";
  const source = node.parent ? tree.sourceOf(node) : shiftLines(tree.sourceOf(node), mapStep, lineBreak);
  return new YamlTree(parse(`${spaces(node.indent)}k:${gap}${source}${lineBreak}`, tree.reader));
}
