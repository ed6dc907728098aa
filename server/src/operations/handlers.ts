import type { GraphEdit } from "../contract/graph-edit";
import type { SerializedNode } from "../contract/prompt";
import { nodeRef } from "../contract/refs";
import { maskSecrets } from "../secrets";
import { FlowsiftError, messageOf } from "../syntax/error";
import { type ExactValue, exactValueAt } from "../syntax/exact-value";
import { MAX_DEPTH } from "../syntax/limits";
import { printable, quote } from "../text/wording";
import type { Selection } from "./select";

export const SERIALIZATION_CONTEXTS = ["workflow", "prompt", "clone", "subgraph-promote"] as const;
export type SerializationContext = (typeof SERIALIZATION_CONTEXTS)[number];

export interface BeforeSerializeEvent {
  readonly context: SerializationContext;
  readonly node: SerializedNode;
  /** The input's name. */
  readonly name: string;
  /** As it is in the file, or as an earlier handler set it. An integer too large for a number is a bigint. */
  readonly value: ExactValue;
  /** Writes this value instead. The last call wins. */
  readonly setSerializedValue: (value: ExactValue) => void;
  /** Leaves the input out of a prompt. It does nothing in the other contexts. */
  readonly skip: () => void;
}

export type BeforeSerializeHandler = (event: BeforeSerializeEvent) => void | Promise<void>;

/** Calls the user's `beforeSerialize` handlers, in order and one at a time. */
export class Handlers {
  constructor(
    private readonly context: SerializationContext,
    private readonly handlers: readonly BeforeSerializeHandler[],
  ) {}

  get any(): boolean {
    return this.handlers.length > 0;
  }

  async run(
    { id, type, title }: SerializedNode,
    name: string,
    value: ExactValue,
  ): Promise<{ replacement?: ExactValue; skipped: boolean }> {
    const verdict: { replacement?: ExactValue; skipped: boolean } = { skipped: false };
    for (const handler of this.handlers) {
      try {
        await handler({
          context: this.context,
          node: { id, type, title },
          name,
          value: verdict.replacement === undefined ? value : verdict.replacement,
          setSerializedValue: (replacement) => void (verdict.replacement = asJson(replacement)),
          skip: () => void (verdict.skipped = true),
        });
      } catch (cause) {
        const where = `input ${quote(name)} of node ${quote(id)}`;
        const reason = printable(maskSecrets(messageOf(cause)));
        throw new FlowsiftError("handler", `A beforeSerialize handler failed on ${where}: ${reason}`, { cause });
      }
    }
    return verdict;
  }

  /** The edits that the handlers ask for in the settings of these nodes. */
  async editsFor(selections: readonly Selection[]): Promise<GraphEdit[]> {
    const edits: GraphEdit[] = [];
    for (const { scope, nodes } of this.any ? selections : []) {
      for (const node of nodes) {
        for (const { name, path } of node.settings) {
          const saved = exactValueAt(scope.file.document, path);
          const { replacement: value } = saved === undefined ? {} : await this.run(node, name, saved);
          if (value !== undefined) edits.push({ op: "set", node: nodeRef(scope, node), setting: name, value });
        }
      }
    }
    return edits;
  }
}

/** A copy, or an exception for what JSON cannot hold and would be written as something else. */
function asJson(value: unknown, depth = 0): ExactValue {
  if (depth > MAX_DEPTH) throw new Error("The value contains itself, or is nested too deeply.");
  const isScalar = value === null || ["string", "boolean", "bigint"].includes(typeof value) || Number.isFinite(value);
  if (isScalar) return value as ExactValue;
  if (Array.isArray(value)) return Array.from(value, (item) => asJson(item, depth + 1));
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new Error("The value must be made of strings, finite numbers, booleans, null, arrays and plain objects.");
  }
  const members = Object.entries(value as object).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [key, asJson(member, depth + 1)]));
}
