// What a workflow needs of its site, and what it gives away of the one that it came from.
import { credentialInputs, typeNeed } from "../../contract/common-needs";
import type { Need, NeedKind } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import type { GraphNode } from "../../graph/model";
import { isWithin, type JsonPath } from "../../syntax/path";
import { asArray, asNumber, asObject, asString, childOf, forEachString, type MaybeJson } from "../../syntax/value";
import { PREFIXES } from "./drupal/site";
import { type FlowdropFile, metadataOf, typeFactsOf } from "./model";

const SECRET_REFERENCE = /\$\{\{\s{0,20}secrets\.(\w{1,200})/g;
/** A plugin's id begins with its module. One that runs another workflow ends with the id of that. */
const PLUGIN = /^(\w+):(?:flowdrop_workflow:(\w+)$)?/;
const RUN_STATE = ["executionInfo", "isProcessing", "error"];
/** Every Drupal site has these two: the anonymous user, and the first administrator. */
const LAST_COMMON_USER = 1;

export function secrets(file: FlowdropFile): JsonPath[] {
  return allNodes(file).flatMap((node) => {
    const { properties } = asObject(metadataOf(file, node).configSchema);
    return node.settings.flatMap(({ name, path }) =>
      asObject(childOf(properties, name)).format === "password" ? [path] : [],
    );
  });
}

export function needs(file: FlowdropFile): Need[] {
  const { document, workflow } = file;
  const references: Need[] = [];
  for (const { value, path } of allNodes(file).flatMap(({ settings }) => settings)) {
    forEachString(value, path, (text, at) => {
      for (const [, name] of text.matchAll(SECRET_REFERENCE)) references.push({ kind: "credential", name: name!, at });
    });
  }
  const listed = workflow.graphs.flatMap(({ path }) => {
    const at = [...path, "dependencies", "module"];
    return modulesIn(file, asArray(document.valueAt(at)), at);
  });
  return [
    ...listed,
    ...allNodes(file).flatMap((node) => (node.role === "note" ? [] : needsOf(file, node))),
    ...references,
    ...credentialInputs(file).filter(({ at }) => !references.some((each) => isWithin(each.at, at))),
  ];
}

function needsOf(file: FlowdropFile, node: GraphNode): Need[] {
  const { site, catalogue } = file.workflow;
  // Only a site's full export shows that something is absent.
  const isThere = (name: string): boolean | undefined => site?.has(name) || (site?.isComplete ? false : undefined);
  const named = (kind: NeedKind, name: string | undefined, isInstalled?: boolean): Need[] =>
    name ? [{ kind, name, at: node.path, isInstalled }] : [];
  const [, module, called] = PLUGIN.exec(asString(typeFactsOf(file, node).executor_plugin) ?? "") ?? [];
  const modules = asArray(asObject(catalogue?.get(node.type ?? "")?.entity.dependencies).module);
  return [
    ...typeNeed(node, isThere(PREFIXES.nodeType + node.type)),
    ...modulesIn(file, modules.length > 0 ? modules : [module], node.path),
    ...named("workflow", called, isThere(PREFIXES.workflow + called)),
    ...named("model", asString(node.settings.find(({ name }) => name === "model")?.value)),
  ];
}

function modulesIn({ workflow: { site } }: FlowdropFile, names: readonly MaybeJson[], at: JsonPath): Need[] {
  return names.flatMap((name) =>
    typeof name === "string" ? { kind: "package", name, at, isInstalled: site?.hasModule(name) } : [],
  );
}

export function traces(file: FlowdropFile): Trace[] {
  const owners = file.workflow.flows.flatMap(({ graph, object }): Trace[] =>
    (asNumber(object.uid) ?? 0) > LAST_COMMON_USER ? [{ path: [...graph.path, "uid"], kind: "id", blank: 0 }] : [],
  );
  const runs = allNodes(file).flatMap(({ path }) =>
    RUN_STATE.map((key): Trace => ({ path: [...path, "data", key], kind: "run-state" })),
  );
  return [...owners, ...runs];
}
