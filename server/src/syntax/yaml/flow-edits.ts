// Adding and removing the entries of collections in brackets.
import type { TextEdit } from "../text-edits";
import { breakBefore, lineStartAt, skip, WHITE_SPACE } from "./lines";
import type { YamlNode } from "./node";
import type { Addition } from "./plan";
import type { Reshaping } from "./reshaping";
import type { Writer } from "./writer";

const SPACE_AND_COMMENTS = /(?:[ \t\r\n]+|#[^\r\n]*)*/y;

/** The comments between entries stay. */
export function reshapeFlow(text: string, writer: Writer, { collection, removed, additions }: Reshaping): TextEdit[] {
  const { children, indent, start, end } = collection;
  const lastKept = children.findLast((child) => !removed.has(child));
  const edits: TextEdit[] = [];
  const edit = (start: number, end: number, text = ""): void => void edits.push({ start, end, text });
  const separatorAt = ({ head }: YamlNode): string =>
    `,${breakBefore(text, head) === undefined ? " " : writer.newLine(head - lineStartAt(text, head))}`;
  const write = (group: readonly Addition[], separator: string): string =>
    group.map((each) => writer.flowEntry(each, indent)).join(separator);

  for (const [next, group] of additions) {
    const beside = next ?? lastKept;
    const separator = beside ? separatorAt(beside) : ", ";
    if (next) edit(next.head, next.head, write(group, separator) + separator);
    else if (lastKept) edit(lastKept.end, lastKept.end, separator + write(group, separator));
    else edit(start + 1, start + 1, write(group, separator));
  }

  const removeComma = ({ end }: YamlNode, withSpace: boolean): void => {
    const comma = skip(text, end, SPACE_AND_COMMENTS);
    const next = skip(text, comma + 1, WHITE_SPACE);
    if (text[comma] === ",") edit(comma, withSpace && text[next] !== "#" ? next : comma + 1);
  };
  children.forEach((child, index) => {
    if (!removed.has(child)) return;
    edit(child.head, child.end);
    if (!lastKept || child.head < lastKept.head) return removeComma(child, lastKept !== undefined);
    // No entry stays after this one, so the comma to remove is the one before it.
    removeComma(children[index - 1]!, true);
  });
  const hasComments = [start + 1, ...children.map((child) => child.end)].some((from, index) =>
    text.slice(from, children[index]?.head ?? end).includes("#"),
  );
  const isEmptied = !lastKept && additions.size === 0 && !hasComments;
  return isEmptied ? [{ start, end, text: writer.empty(collection.kind as "map" | "list") }] : edits;
}
