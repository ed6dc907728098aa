// The arguments that the tools share, and the edits.
import { z } from "zod";
import { DIALECT_NAMES } from "../dialects/registry";
import { readJson } from "../operations/editing/set-value";
import { refuse } from "../syntax/error";

export const path = z.string().describe("A workflow file, relative to the first folder that is served");
export const node = z.string().describe("A node's id, or a title that only it has");
export const subgraph = z.string().optional().describe("The id or title of the subgraph, for nodes that are in one");
export const offset = z
  .number()
  .int()
  .min(0)
  .optional()
  .describe("Where to go on from, when a reply says that there is more");
export const dialect = z.enum(DIALECT_NAMES).optional();
const wire = { source: node, target: node, output: z.string().optional(), input: z.string().optional(), subgraph };

export const EDIT = z.discriminatedUnion("op", [
  z.strictObject({
    op: z.literal("set"),
    node,
    setting: z.string().describe("A name, or a path such as messages[0].content"),
    value: z.unknown().optional(),
    json: z.string().optional().describe("The value as JSON text, in place of value, for integers beyond 2^53"),
    create: z.boolean().optional().describe("Allow a name that the node is not known to have"),
    subgraph,
  }),
  z.strictObject({
    op: z.literal("add"),
    type: z.string(),
    id: z.string().optional(),
    title: z.string().optional().describe("Later edits in the list can name the node by this"),
    parent: z.string().optional().describe("The container that it goes into"),
    subgraph,
  }),
  z.strictObject({ op: z.literal("connect"), ...wire }),
  z.strictObject({ op: z.literal("disconnect"), ...wire }),
  z.strictObject({ op: z.literal("delete"), node, subgraph }),
  z.strictObject({ op: z.literal("rename"), node, id: z.string(), subgraph }),
]);

export function withExactValue(edit: z.infer<typeof EDIT>): unknown {
  if (edit.op !== "set") return edit;
  const { json, value, ...rest } = edit;
  if (json !== undefined)
    return { ...rest, value: readJson(json) ?? (json.trim() === "null" ? null : refuse('"json" is not valid JSON.')) };
  if (isRounded(value))
    refuse('An integer beyond 2^53 may have lost digits on its way here. Give the value as text, in "json".');
  return { ...rest, value };
}

function isRounded(value: unknown): boolean {
  return value instanceof Object
    ? Object.values(value).some(isRounded)
    : Number.isInteger(value) && !Number.isSafeInteger(value);
}
