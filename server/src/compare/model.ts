import type { DialectName } from "../dialects/registry";
import type { JsonValue } from "../syntax/value";

export type DiffFormat = "text" | "json" | "markdown";

/** What changed between two workflows, as plain JSON data with every secret masked. */
export interface WorkflowDiff extends ValueChanges {
  /** Layout alone is no difference. */
  different: boolean;
  /** Present when the two files are not of the same format. */
  dialects?: { before: DialectName; after: DialectName };
  /** Changes outside the nodes, wires and subgraphs. */
  values: ValueChange[];
  subgraphs: SubgraphChange[];
  nodes: NodeChange[];
  wires: WireChange[];
  moved: { id: string; subgraph?: string }[];
  /** Present when layout changed. */
  layout?: LayoutChanges;
  /** Present, in unified diff notation, when the files could only be compared as text. */
  lines?: string[];
  /** Present when anything was left out or cut short to bound the size of a report. */
  abridged?: true;
  /** How many entries are missing from the end of each list. */
  omitted?: { subgraphs?: number; nodes?: number; wires?: number; moved?: number };
}

/** One of several files that are compared together. */
export interface FileDiff extends WorkflowDiff {
  path: string;
  /** Present when it was renamed. */
  oldPath?: string;
  change: ChangeKind;
}

export interface ValueChanges {
  values: ValueChange[];
  /** How many more there are, in an abridged diff. */
  omittedValues?: number;
}

export interface LayoutChanges extends ValueChanges {
  /** What changed, other than the places of nodes, such as `size` or `viewport`. */
  fields: string[];
  /** Empty unless the detail was asked for. */
  values: ValueChange[];
}

export interface DiffOptions {
  /** List each change of layout. */
  layout?: boolean;
}

export type ChangeKind = "added" | "removed" | "changed";

export interface SubgraphChange extends ValueChanges {
  change: ChangeKind;
  id: string;
  title?: string;
}

export interface NodeChange extends ValueChanges {
  change: ChangeKind;
  id: string;
  /** Present when it was renamed. */
  oldId?: string;
  type?: string;
  /** Present when it was retyped. */
  oldType?: string;
  title?: string;
  subgraph?: string;
  /** Of an added node, the settings that have a value. */
  values: ValueChange[];
}

export interface WireChange extends ValueChanges {
  change: ChangeKind;
  source: WireEnd;
  target: WireEnd;
  subgraph?: string;
}

export interface WireEnd {
  node?: string;
  port?: string;
}

export interface ValueChange {
  /**
   * A `reordered` list or object has no `before` and `after`. What is `left-behind` is the second record of a wire
   * that is gone, and is the same in both files.
   */
  change: ChangeKind | "reordered" | "left-behind";
  /** A setting's name, or a path such as `data.inputs[model].required`. */
  name: string;
  /** Where it is in the new file or, once removed, where it was in the old one. */
  pointer: string;
  /** A number that a double cannot hold is given as `{ "$number": "18446744073709551615" }`. */
  before?: JsonValue;
  after?: JsonValue;
  /** For long or multi-line text, the change in unified diff notation. */
  lines?: string[];
  /** Present when the value came with the node's type, as the code of a stock component does. */
  stock?: true;
  /** Present when any of the above is cut short. */
  abridged?: true;
}
