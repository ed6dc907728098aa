import type { WorkflowFile } from "../dialects/dialect";
import type { SerializedNode } from "../dialects/exporting";
import type { GraphNode } from "../graph/model";
import { maskKeys } from "../graph/key-shapes";
import { printable, quote } from "../graph/wording";
import { type Change, replace } from "../json/changes";
import { FlowsiftError, messageOf } from "../json/error";
import { type ExactValue, exactValueAt } from "../json/exact-value";

export const SERIALIZATION_CONTEXTS = ["workflow", "prompt", "clone", "subgraph-promote"] as const;
export type SerializationContext = (typeof SERIALIZATION_CONTEXTS)[number];

export interface BeforeSerializeEvent {
  readonly context: SerializationContext;
  readonly node: SerializedNode;
  /** The input's name. */
  readonly name: string;
  /** As it is in the file. An integer too large for a number is a bigint. */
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
    const event: BeforeSerializeEvent = {
      context: this.context,
      node: { id, type, title },
      name,
      value,
      setSerializedValue: (replacement) => void (verdict.replacement = replacement),
      skip: () => void (verdict.skipped = true),
    };
    for (const handler of this.handlers) {
      try {
        await handler(event);
      } catch (cause) {
        const where = `input ${quote(name)} of node ${quote(id)}`;
        const reason = printable(maskKeys(messageOf(cause)));
        throw new FlowsiftError("handler", `A beforeSerialize handler failed on ${where}: ${reason}`, { cause });
      }
    }
    return verdict;
  }

  /** The changes that the handlers ask for in the settings of these nodes. */
  async changesFor({ json }: WorkflowFile, nodes: readonly GraphNode[]): Promise<Change[]> {
    const changes: Change[] = [];
    for (const node of this.any ? nodes : []) {
      for (const { name, path, copies = [] } of node.settings) {
        const value = exactValueAt(json, path);
        const { replacement } = value === undefined ? {} : await this.run(node, name, value);
        if (replacement !== undefined) for (const each of [path, ...copies]) changes.push(replace(each, replacement));
      }
    }
    return changes;
  }
}
