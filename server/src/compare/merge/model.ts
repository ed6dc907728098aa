export interface MergeOptions {
  /** The side that wins every conflict. Without it, conflicts get git's markers. */
  prefer?: "ours" | "theirs";
  /** How many characters a marker has. The default is git's, 7. */
  markerSize?: number;
}

export interface MergeResult {
  text: string;
  /** Empty when the merge is clean. */
  conflicts: MergeConflict[];
  /** What the merge decided by itself, such as a new id, or a conflict that `prefer` settled. */
  notes: string[];
}

export interface MergeConflict {
  /**
   * - `value`: one value was changed both ways, or changed and removed.
   * - `deletion`: one side deleted or replaced a node or a wire that the other built on.
   * - `wires`: the two sides' wires exclude each other.
   * - `rename`: a node got two new ids.
   * - `error`: the result has an error that neither side had.
   */
  kind: "value" | "deletion" | "wires" | "rename" | "error";
  /** With secrets masked. */
  message: string;
}
