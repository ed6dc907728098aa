// Edits as people and agents write them: by the names that an outline shows.
import { FlowsiftError } from "../../syntax/error";
import type { ExactValue } from "../../syntax/exact-value";
import { isObject } from "../../syntax/value";
import { nearestName } from "../../text/names";
import { didYouMean, quote, quoteList } from "../../text/wording";

/** Nodes go by their id, or by a title that only one has. `subgraph` is the id or title of the one that they are in. */
export type WorkflowEdit = (SetEdit | AddEdit | WireEdit | DeleteEdit | RenameEdit) & { subgraph?: string };

export interface SetEdit {
  op: "set";
  node: string;
  /** A name, or a path into a value such as `messages[0].content`. */
  setting: string;
  value: ExactValue;
  /** Allows a name that neither the node nor its type is known to have. */
  create?: boolean;
}

export interface AddEdit {
  op: "add";
  type: string;
  id?: string;
  title?: string;
  /** The container that it goes into. */
  parent?: string;
}

export interface WireEdit {
  op: "connect" | "disconnect";
  source: string;
  target: string;
  /** Either can be left out where only one fits. */
  output?: string;
  input?: string;
}

export interface DeleteEdit {
  op: "delete";
  node: string;
}

export interface RenameEdit {
  op: "rename";
  node: string;
  id: string;
}

const WIRE_KEYS = ["source", "target", "output?", "input?"];
const KEYS = new Map<unknown, string[]>([
  ["set", ["node", "setting", "value", "create?"]],
  ["add", ["type", "id?", "title?", "parent?"]],
  ["connect", WIRE_KEYS],
  ["disconnect", WIRE_KEYS],
  ["delete", ["node"]],
  ["rename", ["node", "id"]],
]);

/** Checks an edit from a file or a caller without types. A numeric id or port becomes its digits. */
export function readEdit(written: unknown): WorkflowEdit {
  const keys = isObject(written) ? KEYS.get(written.op) : undefined;
  if (!isObject(written) || !keys)
    return reject(`An edit is an object whose "op" is ${quoteList([...KEYS.keys()] as string[])}.`);
  const names = ["op", "subgraph", ...keys.map((key) => key.replace("?", ""))];
  const missing = keys.find((key) => !key.endsWith("?") && written[key] === undefined);
  const entries = Object.entries(written).flatMap(([key, value]): [string, unknown][] => {
    if (value === undefined) return [];
    if (!names.includes(key))
      reject(
        `${quote(key)} is no part of that edit.${didYouMean(nearestName(key, names), `It has ${quoteList(names, "and")}.`)}`,
      );
    if (key === "value" || (key === "create" && typeof value === "boolean")) return [[key, value]];
    if (key === "create") reject('"create" must be true or false.');
    return ["string", "number", "bigint"].includes(typeof value)
      ? [[key, `${value as string}`]]
      : reject(`${quote(key)} must be a string.`);
  });
  if (missing !== undefined) reject(`That edit needs ${quote(missing)}.`);
  return Object.fromEntries(entries) as unknown as WorkflowEdit;
}

function reject(message: string): never {
  throw new FlowsiftError("refused", message);
}
