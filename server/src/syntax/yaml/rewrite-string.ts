// Changing a string that is already written, with as few of its bytes as will do.
import { applyEdits, editBetween, type TextEdit } from "../text-edits";
import { valueAt } from "../value";
import { folded } from "./folding";
import { isOneLine, lineStartAt, spaces } from "./lines";
import type { ScalarKind, YamlNode } from "./node";
import { parse } from "./parse";
import { type Context, continuationColumn, encode, spellString } from "./scalars";
import { isText, type YamlTree } from "./tree";

/** `splices` are what leads to `text` from the old string, if that is known. */
export function rewriteString(
  tree: YamlTree,
  node: YamlNode,
  text: string,
  context: Context,
  splices?: TextEdit[],
): TextEdit[] {
  const old = node.value as string;
  if (text === old) return [];
  const whole = respelt(tree, node, text, context);
  const edits = splices ?? [wholeEditBetween(old, text)];
  // One line is spelt anew if it gains or loses quotes. Several keep their folds unless most of the text changes.
  const keepsLayout = isOneLine(tree.text, node)
    ? splices !== undefined && openerOf(whole) === openerOf(tree.sourceOf(node))
    : splices !== undefined || node.kind === "block" || (edits[0]!.end - edits[0]!.start) * 2 < old.length;
  const inPlace = keepsLayout ? edits.map((edit) => spliced(tree, node, edit, context)) : undefined;
  if (inPlace && readsAs(applyEdits(tree.text, inPlace, node), text, context)) return inPlace;
  const column = node.start - lineStartAt(tree.text, node.start);
  return [{ start: node.start, end: node.end, text: splices ? whole : folded(whole, column, context) }];
}

/**
 * A new text for a key or a value, in the quotes that its author chose. Those that the old text needed go when the new
 * one does not, so that a change and its reverse restore the file.
 */
export function respelt(tree: YamlTree, node: YamlNode, text: string, context: Context): string {
  const isChosen =
    isText(node) && openerOf(tree.sourceOf(node)) !== openerOf(spellString(node.value as string, context));
  return spellString(text, context, isChosen ? (node.kind as ScalarKind) : undefined);
}

const openerOf = (source: string): string => /^['"|>]?/.exec(source)![0];

/** The edit between two texts, widened so that it cuts no character in two. */
function wholeEditBetween(old: string, text: string): TextEdit {
  const edit = editBetween(old, text);
  const start = edit.start - Number(/[\ud800-\udbff]/.test(old.charAt(edit.start - 1)));
  const end = edit.end + Number(/[\udc00-\udfff]/.test(old.charAt(edit.end)));
  return { start, end, text: text.slice(start, text.length - (old.length - end)) };
}

function spliced(tree: YamlTree, node: YamlNode, { start, end, text }: TextEdit, context: Context): TextEdit {
  const kind = tree.text[node.start] === ">" ? "folded" : (node.kind as ScalarKind);
  const column = node.kind === "block" ? node.column : continuationColumn(context);
  return { ...tree.stringMapOf(node).spanOf(start, end), text: encode(text, kind, column, context.style) };
}

function readsAs(source: string, text: string, { reader, indent, isFlow }: Context): boolean {
  const { root, errors } = parse(`${spaces(indent)}k: ${isFlow ? `[${source}]` : source}\n`, reader);
  return errors.length === 0 && valueAt(root?.value, isFlow ? ["k", 0] : ["k"]) === text;
}
