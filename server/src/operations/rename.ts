import type { WorkflowFile } from "../contract/dialect";
import { isInteger } from "../contract/ids";
import { nodeRef } from "../contract/refs";
import type { Scope } from "../contract/scope";
import { type Edited, requireSound } from "../edits/print";
import type { GraphNode } from "../graph/model";
import { LineIndex } from "../syntax/lines";
import type { Place } from "../syntax/path";
import { forEachString } from "../syntax/value";
import { plural, quote, quoteList } from "../text/wording";
import { editFile } from "./edit";
import { requireDistinct } from "./select";

export interface Renaming extends Edited {
  notes: string[];
}

/** Changes a node's id wherever it is written. */
export function renameNode(scope: Scope, node: GraphNode, newId: string): Renaming {
  requireSound(scope.file);
  requireDistinct(scope, [node]);
  const keepsMeaning = `Cannot rename ${quote(node.id)} to ${quote(newId)}.`;
  const { text, edits, notes, file } = editFile(scope.file, [{ op: "rename", node: nodeRef(scope, node), id: newId }], {
    keepsMeaning,
  });
  return { text, edits, notes: [...(edits.length > 0 ? describeLeftovers(file, node.id, newId) : []), ...notes] };
}

/** A shorter id is likely to be an ordinary word too, unless it is written as part of an expression. */
const MIN_TELLING_LENGTH = 8;
const IN_EXPRESSION = /(?:\{\s{0,4}|[$@]|\(['"]\/?)$/;
const MAX_LINES_NAMED = 8;

/** An application can keep ids in its own data, where nobody else can tell them from prose. */
function describeLeftovers({ document }: WorkflowFile, oldId: string, newId: string): string[] {
  const places: Place[] = [];
  forEachString(document.value, [], (text, path) => {
    for (let start = text.indexOf(oldId); start !== -1; start = text.indexOf(oldId, start + oldId.length)) {
      const end = start + oldId.length;
      const isWhole = !/[\w-]/.test((text[start - 1] ?? "") + (text[end] ?? ""));
      const isInNewId = newId.includes(oldId) && text.startsWith(newId, start - newId.indexOf(oldId));
      const isTelling =
        oldId.length >= MIN_TELLING_LENGTH ||
        (!isInteger(oldId) && IN_EXPRESSION.test(text.slice(Math.max(start - 6, 0), start)));
      if (isWhole && isTelling && !isInNewId) places.push({ path, start, end });
    }
  });
  if (places.length === 0) return [];
  const index = new LineIndex(document.text);
  const lines = [...new Set(places.slice(0, 100).map((place) => index.positionAt(document.spanOf(place).start).line))];
  const where =
    lines.length === 1
      ? `Line ${lines[0]} still says`
      : `Lines ${quoteList(
          lines.sort((a, b) => a - b),
          "and",
          MAX_LINES_NAMED,
        )} still say`;
  const count = places.length > 1 ? `, ${plural(places.length, "time")}` : "";
  return [
    `${where} ${quote(oldId)}${count}. It is not known to mean the node there, so it was left alone. If it does, change it too.`,
  ];
}
