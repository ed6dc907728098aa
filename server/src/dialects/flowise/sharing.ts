// What a flow needs of its workspace, and what it gives away of the one that it came from.
import { credentialInputs, typeNeed } from "../../contract/common-needs";
import type { Need, NeedKind } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import type { GraphNode } from "../../graph/model";
import { type JsonPath, parentOf } from "../../syntax/path";
import {
  asArray,
  asObject,
  asString,
  forEachString,
  isEmpty,
  isObject,
  type JsonObject,
  mapObjects,
} from "../../syntax/value";
import { oncePer } from "../../util/once";
import { dataOf, type FlowiseFile, ownParamOf } from "./model";

/** The settings, at any depth, that hold the id of something stored in the workspace. */
const STORED = new Map<unknown, NeedKind>([
  ...["selectedChatflow", "selectedAgentflow", "selectedFlow", "executeFlowSelectedFlow"].map(
    (name) => [name, "workflow"] as const,
  ),
  ...["selectedStore", "documentStore"].map((name) => [name, "knowledge-base"] as const),
  ...["selectedTool", "selectedAssistant", "mcpServerId"].map((name) => [name, "tool"] as const),
]);
const CREDENTIAL_IDS = new Set<unknown>(["credential", "FLOWISE_CREDENTIAL_ID", "connectedAccountId"]);
const VARIABLE = /\$vars\.([\w-]{1,200})/g;
/** A file that was uploaded is kept on the server, and the setting lists its name. */
const UPLOADED = /^FILE-STORAGE::(.+)/;

const passwordsOf = oncePer((node: GraphNode) =>
  node.settings.flatMap(({ name, path }) => (ownParamOf(node, name)?.type === "password" ? [path] : [])),
);

export function passwords(file: FlowiseFile): JsonPath[] {
  return allNodes(file).flatMap(passwordsOf);
}

export function needs(file: FlowiseFile): Need[] {
  const { catalogue } = file.workflow;
  const nodes = allNodes(file).filter(({ role }) => role !== "note");
  const unknown = nodes.filter(({ type }) => !catalogue.get(type ?? ""));
  return [
    ...unknown.flatMap((node) => typeNeed(node, catalogue.builtInFor ? undefined : false)),
    ...nodes.flatMap((node) => [...credentialsOf(file, node), ...namedIn(node), ...uploadsOf(node)]),
    ...credentialInputs(file, ({ name }, node) => {
      const { type, optional } = ownParamOf(node, name) ?? {};
      return type === "password" && !optional;
    }),
  ];
}

/** Those of the node itself, and of each model, tool or store that an Agentflow node has chosen. */
function credentialsOf({ workflow }: FlowiseFile, node: GraphNode): Need[] {
  const data = dataOf(node);
  const own = asArray(data.inputParams)
    .filter(isObject)
    .find(({ type }) => type === "credential");
  const wanted = [{ param: own, values: { ...asObject(data.inputs), ...data } }];
  for (const { value } of node.settings) {
    for (const holder of asArray(value).filter(isObject)) wanted.push(...choicesIn(holder));
  }
  wanted.push(...choicesIn(asObject(data.inputs)));
  function choicesIn(holder: JsonObject): typeof wanted {
    return Object.entries(holder).flatMap(([key, choice]) => {
      const param = `${key}Config` in holder && workflow.catalogue.get(asString(choice) ?? "")?.entry.credential;
      return isObject(param) ? { param, values: asObject(holder[`${key}Config`]) } : [];
    });
  }
  return wanted.flatMap(({ param, values }) => {
    const isUsed = !param?.optional || !!(values.credential || values.FLOWISE_CREDENTIAL_ID);
    const names = asArray(param?.credentialNames).flatMap((name) => asString(name) ?? []);
    return isUsed && names.length > 0 ? { kind: "credential", name: names.join(" or "), at: node.path } : [];
  });
}

function namedIn({ settings }: GraphNode): Need[] {
  const found: Need[] = [];
  for (const { value, path } of settings) {
    forEachString(value, path, (text, at) => {
      const kind = STORED.get(at.at(-1));
      // A document store's id is followed by its name.
      if (kind) found.push({ kind, name: text.replace(/^[\da-f-]{36}:/, "") || "(to be chosen)", at });
      for (const [, name] of text.matchAll(VARIABLE)) found.push({ kind: "variable", name: name!, at });
    });
  }
  return found;
}

function uploadsOf(node: GraphNode): Need[] {
  const params = asArray(dataOf(node).inputParams).filter(isObject);
  return params.flatMap(({ name, type, optional }): Need[] => {
    if (type !== "file" || typeof name !== "string") return [];
    const value = asObject(dataOf(node).inputs)[name];
    if (isEmpty(value)) return optional ? [] : [{ kind: "file", name: `(to be uploaded as ${name})`, at: node.path }];
    const listed = UPLOADED.exec(asString(value) ?? "")?.[1]?.match(/[^"[\],]+/g) ?? [];
    return listed.map((each) => ({ kind: "file", name: each, at: node.path }));
  });
}

const OWNER_KEYS = ["workspaceId", "organizationId", "userId", "apikeyid"];
const HISTORY = { ChatMessage: "conversation", ChatMessageFeedback: "conversation", Execution: "run-state" } as const;

export function traces(file: FlowiseFile): Trace[] {
  const { document, workflow } = file;
  // A workspace's export holds the tools, stores and flows that its flows name.
  const records = Object.entries(asObject(document.value)).flatMap(([key, list]) =>
    key === "nodes" || key === "edges" ? [] : mapObjects(list, [key], (_, path) => path),
  );
  const holders = [
    ...records,
    ...workflow.graphs.flatMap(({ path }) => (path.at(-1) === "flowData" ? [parentOf(path)] : [])),
  ];
  const included = new Set(holders.map((path) => document.valueAt([...path, "id"])));
  const found: Trace[] = [
    ...Object.entries(HISTORY).map(([key, kind]) => ({ path: [key], kind, blank: [] })),
    ...holders.flatMap((path) => OWNER_KEYS.map((key): Trace => ({ path: [...path, key], kind: "id" }))),
  ];
  for (const node of allNodes(file)) {
    const data = [...node.path, "data"];
    found.push({ path: [...data, "credential"], kind: "id", blank: "" });
    found.push(...["status", "error"].map((key): Trace => ({ path: [...data, key], kind: "run-state" })));
    forEachString(dataOf(node).inputs, [...data, "inputs"], (text, path) => {
      const id = STORED.has(path.at(-1)) ? /^[\da-f-]{36}/.exec(text)?.[0] : undefined;
      if (CREDENTIAL_IDS.has(path.at(-1)) || (id && !included.has(id))) found.push({ path, kind: "id", blank: "" });
    });
  }
  return found;
}
