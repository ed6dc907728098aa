import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Item } from "../messages";

const MAX_LISTED = 3;

/** Writes out what a pointer gets by hovering: a wire's ends, and an item's findings or else the one stepped to. */
export function writeCaption(caption: HTMLElement, picture?: Picture, item?: Item, message?: number): void {
  const stepped = picture?.messages[message ?? -1];
  const own = picture?.messages.filter(({ owner }) => item && owner?.kind === item.kind && owner.index === item.index);
  const messages = stepped ? [stepped] : (own ?? []);
  const lines: HTMLElement[] = [];
  if (picture && (stepped || messages.length > 0 || item?.kind === "edge")) {
    const name = item ? picture[`${item.kind}s`][item.index]!.description : "The file";
    lines.push(line("", name, stepped ? `(finding ${message! + 1} of ${picture.messages.length})` : ""));
    lines.push(...messages.slice(0, MAX_LISTED).map(({ severity, text }) => line(severity, severity, text)));
    if (messages.length > MAX_LISTED) lines.push(line("", "", `and ${messages.length - MAX_LISTED} more`));
  }
  // A screen reader would say it again after every redrawing.
  if (caption.textContent !== lines.map(({ textContent }) => textContent).join("")) caption.replaceChildren(...lines);
}

function line(className: string, lead: string, rest: string): HTMLElement {
  const paragraph = Object.assign(document.createElement("p"), { className });
  paragraph.append(Object.assign(document.createElement("b"), { textContent: lead }), ` ${rest}`);
  return paragraph;
}
