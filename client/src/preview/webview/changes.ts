import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Item } from "../messages";

const HINT = "Click a marked node or wire to see what changed in it.";

/** The nodes, and then the wires, that a comparison marks. */
export function changedItems(picture: Picture | undefined): Item[] {
  return (["node", "edge"] as const).flatMap((kind) =>
    (picture?.[`${kind}s`] ?? []).flatMap(({ changes }, index) => (changes ? { kind, index } : [])),
  );
}

/** Writes out the lines of the diff for an item or, with none, for the rest of the workflow. */
export function writeChanges(pane: HTMLElement, picture?: Picture, item?: Item): void {
  const own = item && picture?.[`${item.kind}s`][item.index];
  const rest = [...(picture?.otherChanges ?? []), ...(changedItems(picture).length > 0 ? [HINT] : [])];
  const lines = !picture?.otherChanges ? [] : own ? (own.changes ?? [`${own.description}: no change.`]) : rest;
  // It would lose its scroll position, and a screen reader would say it again, after every redrawing.
  if (pane.textContent === lines.join("")) return;
  pane.replaceChildren(
    ...lines.map((textContent) => {
      const className = /^ {6}\+/.test(textContent) ? "plus" : /^ {6}-/.test(textContent) ? "minus" : "";
      return Object.assign(document.createElement("p"), { className, textContent });
    }),
  );
  pane.scrollTop = 0;
}
