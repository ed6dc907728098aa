// RAGFlow's answers to the questions that the general rules ask.
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { NodeTypeKey, NodeTypeRuling, SchemaErrorOverride } from "../../contract/dialect";
import { type Fix, unsafeFix } from "../../contract/rule";
import type { SchemaError } from "../../contract/shape";
import { set } from "../../syntax/changes";
import { isWithin, type JsonPath, PathMap } from "../../syntax/path";
import { sameValue } from "../../syntax/value";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";
import type { RagflowFile, RagflowWorkflow } from "./model";
import { RUN_LISTS } from "./run-state";

const USER_DATA = new Set(["globals", "variables", "history", "messages", "memory", "retrieval", "reference"]);

const TYPE_KEYS = ["type", "label", "component_name", "node_type_id", "visual_type"];

export function ruleOnNodeType(file: RagflowFile, { path }: NodeTypeKey): NodeTypeRuling {
  const { layout } = file.workflow;
  const [section, ...rest] = isWithin(path, layout.path) ? path.slice(layout.path.length) : [];
  if (section === "components" && rest.length === 1) return { kind: "ignore" };
  const [, owner, member] = section === "graph" ? rest.slice(1) : rest;
  const isSetting = (owner === "data" && member === "form") || (owner === "obj" && member === "params");
  if (isSetting) return { kind: "data", copies: counterpartsOf(file, path) };
  return USER_DATA.has(String(section)) ? { kind: "data" } : { kind: "structure", twins: TYPE_KEYS };
}

/** From each copy of a node's settings to both their paths, its own first. */
const pairsIn = oncePer(({ steps }: RagflowWorkflow) => {
  const pairs = new PathMap<[JsonPath, JsonPath]>();
  for (const { form, params } of steps.values()) {
    if (!form || !params) continue;
    pairs.set(form.path, [form.path, params.path]);
    pairs.set(params.path, [params.path, form.path]);
  }
  return pairs;
});

/** The same place in the other copy of a node's settings, if it holds the same value. */
function counterpartsOf({ document, workflow }: RagflowFile, path: JsonPath): JsonPath[] {
  const [here, there] = pairsIn(workflow).enclosing(path) ?? [];
  const other = here && there && [...there, ...path.slice(here.length)];
  return other && sameValue(document.valueAt(other), document.valueAt(path)) ? [other] : [];
}

export function overrideSchemaError(file: RagflowFile, error: SchemaError): SchemaErrorOverride | undefined {
  const { keyword, path } = error;
  if (keyword !== "required") return undefined;
  const key = String(path.at(-1));
  const addList = (): Fix[] => [unsafeFix(`Add an empty "${key}"`, [set(path, [])])];
  if (RUN_LISTS.includes(key)) {
    const message = `${quote(key)} is missing, so RAGFlow's Python engine cannot load the file unless the editor imports it first. Add an empty list.`;
    return { severity: "warning", message, fixes: addList };
  }
  if (key === "tools") return { severity: "warning", fixes: addList };
  const isTolerated = key === "name" || (key === "id" && path.at(-3) === "edges");
  return withSuppliedField(file, error, isTolerated ? { severity: "warning" } : {});
}
