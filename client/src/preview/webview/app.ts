import type { Picture } from "../../../../server/src/lsp/protocol";
import { count } from "../../text";
import type { FromWebview, Item, ToWebview } from "../messages";
import { Drawing } from "./drawing";
import { handleKeys } from "./keyboard";
import { handlePointer } from "./pointer";
import { Viewport, ZOOM_STEP } from "./viewport";

const byId = (id: string): HTMLElement => document.getElementById(id)!;

/** Brings the page to life, and gives the function that takes the extension's messages. */
export function startPreview(send: (message: FromWebview) => void): (message: ToWebview) => void {
  const view = byId("view");
  const viewport = new Viewport(view, byId("sheet"));
  const drawing = new Drawing(byId("sheet"));
  const reveal = (item: Item, keepFocus: boolean): void => {
    drawing.highlight(item);
    send({ type: "reveal", item, keepFocus });
  };

  handlePointer(view, viewport, (target) => {
    const item = drawing.itemOf(target);
    if (item) reveal(item, false);
    else drawing.highlight(undefined);
  });
  handleKeys(view, viewport, drawing, reveal);
  byId("zoom-in").addEventListener("click", () => viewport.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / ZOOM_STEP));
  byId("fit").addEventListener("click", () => viewport.fit());
  window.addEventListener("focus", () => document.activeElement === document.body && view.focus());

  return (message) => {
    if (message.type === "notice") {
      byId("notice").textContent = message.text;
    } else if (message.type === "picture") {
      describe(message.picture);
      drawing.show(message.picture);
      // A redraw must not take away the node that the user has stepped to.
      drawing.highlight((document.hasFocus() && drawing.current) || message.cursor);
      viewport.setContent(message.picture, drawing.currentNode?.box ?? message.picture.nodes[0]?.box);
    } else if (message.type === "cursor") {
      const before = drawing.currentNode;
      drawing.highlight(message.cursor);
      // Only on entering a node, so that typing inside one never moves the picture.
      if (drawing.currentNode && drawing.currentNode !== before) viewport.bringIntoView(drawing.currentNode.box);
    }
  };
}

function describe({ summary, findings, styles }: Picture): void {
  if (byId("picture-styles").textContent !== styles) byId("picture-styles").textContent = styles;
  byId("notice").textContent = "";
  byId("summary").textContent = summary;
  byId("errors").textContent = findings.error > 0 ? count(findings.error, "error") : "";
  byId("warnings").textContent = findings.warning > 0 ? count(findings.warning, "warning") : "";
}
