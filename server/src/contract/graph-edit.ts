// The ways in which a graph can change. They name things by id and never by path, so that they stay true while the
// file changes around them. `edits/` carries them out.
import type { Point } from "../graph/model";
import type { Ends } from "../graph/traversal";
import type { Change } from "../syntax/changes";
import type { ExactValue } from "../syntax/exact-value";

/** A subgraph's id, or the pointer of a canvas that has none. Left out, it means the main graph. */
export type GraphRef = string | undefined;

export interface NodeRef {
  graph?: GraphRef;
  id: string;
  /** Which of several nodes with this id, counted from 0. */
  occurrence?: number;
}

/** An edge goes by its ends, since not every format gives it an id. */
export interface EdgeRef extends Ends {
  graph?: GraphRef;
  id?: string;
  /** Which of several edges that are alike in all the above. */
  occurrence?: number;
}

export interface PortRef {
  node: NodeRef;
  /** Its handle or its name. Left out, it means the one that the edge has now, or else the only one. */
  port?: string;
}

export type GraphEdit =
  | { op: "add"; graph?: GraphRef; id: string; type: string; position?: Point; parent?: string }
  /** Copies that are added together keep the edges and references among them. */
  | { op: "add"; id: string; copyOf: NodeRef; reseed?: boolean }
  /** The nodes move into a new subgraph, of which the added node is an instance. `widgets` become its inputs. */
  | { op: "add"; graph?: GraphRef; holding: readonly NodeRef[]; widgets?: readonly string[] }
  /** Its edges go with it. */
  | { op: "remove"; node: NodeRef }
  | { op: "rename"; node: NodeRef; id: string }
  /** A `parent` of null takes it out of its container. Without a `position`, it stays where it is on the canvas. */
  | { op: "move"; node: NodeRef; position?: Point; parent?: string | null }
  | { op: "connect"; source: PortRef; target: PortRef; edge?: undefined }
  /** Writes every record of the given ends of an existing edge, whether they move or not, and can give it a new `id`. */
  | { op: "connect"; edge: EdgeRef; source?: PortRef; target?: PortRef; id?: string }
  | { op: "disconnect"; edge: EdgeRef }
  /** Without a `value`, it adds the setting with the one that a new node would have. */
  | { op: "set"; node: NodeRef; setting: string; value?: ExactValue };

/** One step of a batch: an edit of the graph, or a change to the file that leaves the graph to itself. */
export type EditStep = GraphEdit | Change;

export function isGraphEdit(step: EditStep): step is GraphEdit {
  return "op" in step;
}

export function isChange(step: EditStep): step is Change {
  return !isGraphEdit(step);
}
