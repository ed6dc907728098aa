// The names that a reference can use: the outputs of nodes, and the groups of variables that stand beside them.
import { asId } from "../../contract/ids";
import type { GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, type JsonObject, mapObjects } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import { kindOf } from "./kinds";
import { dataOf, type DifyFile } from "./model";

/** The first parts of a reference that are no node's id. */
export const NAMESPACES: ReadonlySet<string> = new Set(["sys", "env", "conversation", "rag"]);

/** In `rag.shared.name`, it stands where a data source's id does otherwise. */
export const SHARED = "shared";

export const PIPELINE_VARIABLES: JsonPath = ["workflow", "rag_pipeline_variables"];

export const CHAT_VARIABLES: readonly string[] = ["query", "conversation_id", "dialogue_count"];
const COMMON = ["files", "user_id", "app_id", "workflow_id", "workflow_run_id", "timestamp"];
const OF_PIPELINES = [
  ...["document_id", "original_document_id", "batch", "dataset_id"],
  ...["datasource_type", "datasource_info", "invoke_from"],
];

/** From each name to where it is declared. */
export type Variables = ReadonlyMap<string, JsonPath | undefined>;

/** The variables of a file, by what is written before their names: `env`, or `rag.shared`. */
export const variablesIn = oncePer(({ document, workflow: { mode } }: DifyFile): ReadonlyMap<string, Variables> => {
  const declared = (list: JsonPath, key: string): { name: string; at: JsonPath; owner?: string }[] =>
    mapObjects(document.valueAt(list), list, (entry, path) => {
      const name = asId(entry[key]);
      return name === undefined ? undefined : { name, at: [...path, key], owner: asId(entry.belong_to_node_id) };
    });
  const byName = (all: { name: string; at?: JsonPath }[]): Variables => new Map(all.map(({ name, at }) => [name, at]));
  const system = [...(mode === "pipeline" ? OF_PIPELINES : mode === "workflow" ? [] : CHAT_VARIABLES), ...COMMON];
  const ofPipeline = groupBy(declared(PIPELINE_VARIABLES, "variable"), ({ owner }) => owner);
  return new Map([
    ["sys", byName(system.map((name) => ({ name })))],
    ["env", byName(declared(["workflow", "environment_variables"], "name"))],
    ["conversation", byName(declared(["workflow", "conversation_variables"], "name"))],
    ...Array.from(ofPipeline, ([owner, all]) => [`rag.${owner}`, byName(all)] as const),
  ]);
});

/** The outputs of a node that are worth offering. */
export const outputsOf = oncePer((node: GraphNode): ReadonlySet<string> => {
  const data = dataOf(node);
  const isGrouped = asObject(data.advanced_settings).group_enabled;
  return new Set([
    ...(node.results ?? []).map(({ name }) => name),
    ...(isGrouped ? [] : (kindOf(node).gives ?? [])),
    ...(node.type === "trigger-webhook" ? parametersOf(data) : []),
    ...(data.error_strategy ? ["error_message", "error_type"] : []),
  ]);
});

/** The engine gives these whether or not the editor's list, `variables`, repeats them. */
function parametersOf(webhook: JsonObject): string[] {
  const namesIn = (list: string): string[] => asArray(webhook[list]).flatMap((each) => asId(asObject(each).name) ?? []);
  return [...namesIn("headers").map((name) => name.replaceAll("-", "_")), ...namesIn("params"), ...namesIn("body")];
}

export function mayGive(node: GraphNode, output: string): boolean {
  const { isOpen = false, mayGive: others = [] } = kindOf(node);
  // Old files read the system's variables from the node at which a run begins.
  const isOfSystem = node.isEntry && /^(?:sys|userinput)(?:\.|$)/.test(output);
  return isOpen || isOfSystem || outputsOf(node).has(output) || others.includes(output);
}

/** The outputs of an iteration that exist only in its body. It has the others only once it is over. */
export function isOfRound({ type }: GraphNode, output: string): boolean {
  return type === "iteration" && (output === "item" || output === "index");
}
