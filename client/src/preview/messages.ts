// What the extension and the webview say to each other.
import type { Picture } from "../../../server/src/lsp/protocol";

export type Box = Picture["nodes"][number]["box"];
export type Room = Pick<Box, "width" | "height">;

/** A node or an edge of the picture that is showing. */
export interface Item {
  kind: "node" | "edge";
  index: number;
}

/** Whatever has a place in the text. */
export type Revealable = Item | { kind: "message"; index: number };

/** Which file a preview shows, and whether it stays with it. */
export interface Subject {
  uri: string;
  isLocked: boolean;
  /** It shows the file together with its version at HEAD. */
  isComparison?: boolean;
}

export type Level = "details" | "overview";

export interface Pose {
  level: Level;
  x: number;
  y: number;
  scale: number;
}

/** What the editor keeps for the webview while the window reloads. `pose` is set once the user has chosen one. */
export interface SavedState extends Subject {
  pose?: Pose;
}

export type ToWebview =
  /** `isNew`: it is another workflow, and not the same one renamed or locked. */
  | { type: "subject"; subject: Subject; isNew: boolean }
  | { type: "picture"; picture: Picture; cursor?: Item }
  /** Why the picture is not that of the text as it stands. */
  | { type: "notice"; text: string; keepsPicture: boolean }
  | { type: "cursor"; cursor?: Item };

export type FromWebview =
  | { type: "ready"; room: Room }
  | { type: "resized"; room: Room }
  /** Asks for a fresh layout. */
  | { type: "layOut" }
  | { type: "reveal"; item: Revealable; keepFocus: boolean };
