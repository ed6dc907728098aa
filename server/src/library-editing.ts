// Reading and changing nodes, values and wires by name, as programs call it.
import { requireWorkflow } from "./dialects/open";
import type { Edited } from "./edits/print";
import { type NamingOptions, type Options, read } from "./library";
import { editWorkflow, type WorkflowEdit } from "./operations/editing";
import type { AddEdit, SetEdit, WireEdit } from "./operations/editing/model";
import { findNode } from "./operations/editing/names";
import { applyFixWithId } from "./operations/fix-ids";
import { scopesIn } from "./operations/graph-names";
import type { ExactValue } from "./syntax/exact-value";
import { type NodeData, Values, type WireData } from "./views/values";

export interface ApplyOptions extends Options {
  /** The text of a workflow that has nodes of the types to be added. */
  like?: string;
}

export interface EditOutcome extends Edited {
  /** What was done, what added nodes still need, and what is newly wrong. */
  notes: string[];
  /** The ids of the nodes that were added. */
  added: string[];
}

type GetOptions = NamingOptions & { reveal?: boolean };
type WireOptions = NamingOptions & Pick<WireEdit, "output" | "input">;

/** A node, or one of its values. Secrets are masked unless `reveal` is set. */
export function get(
  text: string,
  node: string,
  setting?: undefined,
  options?: GetOptions,
): NodeData & { wires: WireData[] };
export function get(text: string, node: string, setting: string, options?: GetOptions): ExactValue;
export function get(text: string, node: string, setting?: string, options: GetOptions = {}): unknown {
  const file = read(text, options);
  const [found, values] = [findNode(scopesIn(file, options.subgraph), String(node)), new Values(file, options.reveal)];
  return setting === undefined ? values.node(found) : values.at(found, setting);
}

/** Makes the edits one after another, all or none. With `dialect`, the text may be empty. */
export function apply(text: string, edits: readonly WorkflowEdit[], options: ApplyOptions = {}): EditOutcome {
  const like = options.like === undefined ? undefined : requireWorkflow(options.like, options);
  const result = editWorkflow(read(text, options), edits, like);
  return { text: result.text, edits: result.edits, notes: result.notes, added: result.addedIds };
}

export function set(
  text: string,
  node: string,
  setting: string,
  value: ExactValue,
  options: NamingOptions & Pick<SetEdit, "create"> = {},
): EditOutcome {
  return apply(
    text,
    [{ op: "set", node, setting, value, create: options.create, subgraph: options.subgraph }],
    options,
  );
}

export function add(
  text: string,
  type: string,
  options: NamingOptions & ApplyOptions & Pick<AddEdit, "id" | "title" | "parent"> = {},
): EditOutcome {
  return apply(
    text,
    [{ op: "add", type, id: options.id, title: options.title, parent: options.parent, subgraph: options.subgraph }],
    options,
  );
}

export function connect(text: string, source: string, target: string, options: WireOptions = {}): EditOutcome {
  const { output, input, subgraph } = options;
  return apply(text, [{ op: "connect", source, target, output, input, subgraph }], options);
}

export function disconnect(text: string, source: string, target: string, options: WireOptions = {}): EditOutcome {
  const { output, input, subgraph } = options;
  return apply(text, [{ op: "disconnect", source, target, output, input, subgraph }], options);
}

/** Makes the one fix that `check` gave this id, for this very text. */
export function applyFix(text: string, id: string, options: Options = {}): Edited & { notes: string[] } {
  const result = applyFixWithId(read(text, options), id);
  return { text: result.text, edits: result.edits, notes: result.notes };
}
