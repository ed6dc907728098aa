// What an agent needs of its server, and what it gives away of the one that it came from.
import type { Need, NeedKind } from "../../contract/needs";
import type { Trace } from "../../contract/traces";
import { isSecretName } from "../../secrets/names";
import type { JsonPath } from "../../syntax/path";
import {
  asObject,
  asString,
  childOf,
  forEachString,
  isEmpty,
  isObject,
  type JsonObject,
  type MaybeJson,
} from "../../syntax/value";
import { oncePer } from "../../util/once";
import type { RagflowFile } from "./model";
import { leftoversIn } from "./run-state";

/** Too plain a name to count in other formats. Here it is a webhook's token, or TuShare's. */
const TOKEN = /^(?:env\.)?token(?:_value)?$/i;

const tokensIn = oncePer((values: JsonObject) => {
  const paths: JsonPath[] = [];
  forEachString(values, [], (_, path) => TOKEN.test(String(path.at(-1))) && paths.push(path));
  return paths;
});

export function secrets({ workflow: { allSettings, layout } }: RagflowFile): JsonPath[] {
  const paths: JsonPath[] = [[...layout.path, "variables", "token", "value"]];
  const globals = { values: asObject(layout.dsl.globals), path: [...layout.path, "globals"] };
  for (const { values, path } of [...allSettings, globals])
    for (const inner of tokensIn(values)) paths.push([...path, ...inner]);
  return paths;
}

/** The settings that hold the ids of things on the server, or references to variables that do. */
const STORED = new Map<unknown, NeedKind>([
  ["kb_ids", "knowledge-base"],
  ["dataset_ids", "knowledge-base"],
  ["memory_ids", "knowledge-base"],
  ["mcp_id", "tool"],
]);
const ID = /^[\da-f]{32}$/;
const MODELS = new Set<unknown>(["llm_id", "rerank_id", "embd_id"]);

/** Calls `visit` for each member at any depth, but for what nodes have put out. */
function forEachMember(
  value: MaybeJson,
  path: JsonPath,
  visit: (key: string, value: MaybeJson, path: JsonPath) => void,
): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    const at = [...path, Array.isArray(value) ? Number(key) : key];
    if (!Array.isArray(value)) visit(key, member, at);
    if (key !== "outputs") forEachMember(member, at, visit);
  }
}

export function needs({ workflow }: RagflowFile): Need[] {
  const found: Need[] = [];
  for (const { params, form, node } of workflow.steps.values()) {
    const { values, operator } = params ?? form ?? {};
    const add = (kind: NeedKind, name: string): void => void found.push({ kind, name, at: node.path });
    forEachMember(values, [], (key, value) => {
      const [kind, text] = [STORED.get(key), asString(value)];
      if (MODELS.has(key) && text) add("model", text);
      if (isSecretName(key) && text !== undefined) add("credential", key);
      if (kind)
        for (const id of [value].flat())
          if (ID.test(asString(id) ?? "")) add(kind, `${kind === "tool" ? "MCP server " : ""}${id as string}`);
    });
    const tools = [values?.tools]
      .flat()
      .map(asObject)
      .filter((tool) => tool.component_name === "Retrieval");
    const retrievals = [...(operator === "Retrieval" ? [values] : []), ...tools.map((tool) => tool.params)];
    const isUnchosen = (settings: MaybeJson): boolean =>
      [...STORED.keys()].every((key) => isEmpty(childOf(settings, key as string)));
    if (retrievals.some(isUnchosen)) add("knowledge-base", "(to be chosen)");
  }
  return found;
}

const OWNER_KEYS = ["user_id", "tenant_id", "created_by"];
const TIMINGS = new Set(["_created_time", "_elapsed_time"]);

export function traces({ workflow: { layout, allSettings } }: RagflowFile): Trace[] {
  const found: Trace[] = [
    ...leftoversIn(layout).map(({ path, blank, kind }) => ({ path, blank, kind })),
    { path: [...layout.path, "task_id"], kind: "run-state" },
    ...OWNER_KEYS.map((key): Trace => ({ path: [key], kind: "id" })),
  ];
  // A file that was written by hand may rely on the values that it gives its outputs.
  const hasRun = !isEmpty(layout.dsl.path) || !isEmpty(layout.dsl.history);
  for (const settings of allSettings) {
    forEachMember(settings.values, settings.path, (key, value, path) => {
      if (/^tenant_\w*id$/.test(key)) found.push({ path, kind: "id" });
      if (key === "mcp_id") found.push({ path, kind: "id", blank: "" });
      if (key === "debug_inputs") found.push({ path, kind: "run-state", blank: Array.isArray(value) ? [] : {} });
      if (STORED.has(key) && Array.isArray(value))
        found.push({ path, kind: "id", blank: value.filter((id) => !ID.test(asString(id) ?? "")) });
      if ((key !== "outputs" && key !== "inputs") || !isObject(value) || !(hasRun || "_created_time" in value)) return;
      for (const name of Object.keys(value)) {
        const isTiming = TIMINGS.has(name);
        found.push({
          path: isTiming ? [...path, name] : [...path, name, "value"],
          kind: "run-state",
          blank: isTiming ? undefined : null,
        });
      }
    });
  }
  return found;
}
