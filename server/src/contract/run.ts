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

export interface Verdict {
  /** Sentences that name the cause, and then the cure. */
  why: string;
  severity?: Severity;
  fixes?: () => readonly Fix[];
}
