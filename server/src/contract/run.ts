import type { GraphNode } from "../graph/model";
import type { Severity } from "./options";
import type { Fix } from "./rule";

/** How an engine runs one graph, as far as the file tells. */
export interface Run {
  /** The nodes that no run reaches, where the cause lies with them. Those that only come after one are left out. */
  unreached: ReadonlyMap<GraphNode, Verdict>;
  /** Set when `source` will have no result at the time that `reader` runs. */
  whyUnready(source: GraphNode, reader: GraphNode): Verdict | undefined;
}

/** A node after which several others run, one after another. */
export interface Fork {
  node: GraphNode;
  /** Set where each output has an order of its own. */
  output?: string;
  /** The first node of each branch, in the order in which they run. */
  branches: readonly GraphNode[];
}

export interface Verdict {
  /** Sentences that name the cause, and then the cure. */
  why: string;
  severity?: Severity;
  fixes?: () => readonly Fix[];
}
