// What the extension and the webview say to each other.
import type { Picture } from "../../../server/src/lsp/protocol";

/** A node or an edge of the picture that is showing. */
export interface Item {
  kind: "node" | "edge";
  index: number;
}

export type ToWebview =
  | { type: "picture"; picture: Picture; cursor?: Item }
  /** Why the picture is not that of the text as it stands. */
  | { type: "notice"; text: string }
  | { type: "cursor"; cursor?: Item };

export type FromWebview = { type: "ready" } | { type: "reveal"; item: Item; keepFocus: boolean };
