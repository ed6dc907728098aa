// What a flow needs of its server, and what it gives away of the one that it came from.
import { typeNeed } from "../../contract/common-needs";
import type { Need } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import type { Graph, GraphNode, Setting } from "../../graph/model";
import { isSecretName } from "../../secrets/names";
import { looksDrawn } from "../../secrets/stand-ins";
import { type JsonPath, parentOf } from "../../syntax/path";
import { asArray, asObject, asString, forEachString, isObject, type JsonObject, mapObjects } from "../../syntax/value";
import { baseNameOf } from "../../text/file-names";
import { oncePer } from "../../util/once";
import { componentOf, componentPath, isCustom, lacksCode } from "./component";
import type { LangflowFile } from "./read";

function entryOf({ document }: LangflowFile, { path }: Setting): JsonObject {
  return asObject(document.valueAt(parentOf(path)));
}

/** Early versions mark `max_tokens` as a password. With `load_from_db`, a value should only name a variable. */
const passwordsIn = oncePer((template: JsonObject) =>
  Object.keys(template).filter((name) => {
    const { password, load_from_db, type, value } = asObject(template[name]);
    if (password !== true || typeof value !== "string" || type === "int" || type === "float") return false;
    return load_from_db !== true || looksDrawn(value);
  }),
);

export function secrets(file: LangflowFile): JsonPath[] {
  return allNodes(file).flatMap((node) =>
    passwordsIn(asObject(componentOf(file.document, node).template)).map((name) => [
      ...componentPath(node),
      "template",
      name,
      "value",
    ]),
  );
}

/** These come with every Langflow. */
const OWN_PACKAGES = new Set<unknown>(["langflow", "lfx", "pydantic", "typing_extensions", "fastapi"]);
const FLOW_FIELDS = new Set(["flow_name", "flow_name_selected"]);

export function needs(file: LangflowFile): Need[] {
  const { document, workflow } = file;
  const releases = [...workflow.versions.values()].flatMap((version): Need | [] =>
    version ? { kind: "application", name: "Langflow", version, at: [] } : [],
  );
  const ofNodes = workflow.graphs.flatMap((graph) =>
    graph.nodes.flatMap((node) => {
      if (node.role === "note") return [];
      const component = componentOf(document, node);
      const isListed = workflow.catalogue && workflow.catalogue.get(node.type ?? "") !== undefined;
      const isForeign = node.subgraphId === undefined && !isCustom(node.type, component) && isListed === false;
      return [
        ...(isForeign || lacksCode(document, node) ? typeNeed(node, isListed) : []),
        ...packagesOf(component, node),
        ...node.settings.flatMap((setting) => needsOf(graph, node, setting, entryOf(file, setting))),
      ];
    }),
  );
  return [...releases, ...ofNodes];
}

function packagesOf({ metadata }: JsonObject, { path }: GraphNode): Need[] {
  return asArray(asObject(asObject(metadata).dependencies).dependencies)
    .map(asObject)
    .flatMap(({ name, version }) =>
      typeof name === "string" && !OWN_PACKAGES.has(name)
        ? { kind: "package", name, version: asString(version), at: path }
        : [],
    );
}

function needsOf({ wired }: Graph, node: GraphNode, { name, path: at, value }: Setting, entry: JsonObject): Need[] {
  if (entry.show === false || node.inputs.some((port) => port.id === name && wired.has(port))) return [];
  const text = asString(value) || undefined;
  if (entry.load_from_db === true && text && !looksDrawn(text)) return [{ kind: "variable", name: text, at }];
  if (entry.password === true && entry.type !== "int") {
    const isWanted = entry.required === true || text !== undefined || (entry.advanced !== true && isSecretName(name));
    return isWanted ? [{ kind: "credential", name: asString(entry.display_name) ?? name, at }] : [];
  }
  if (entry.type === "file") {
    const names = [entry.file_path].flat().flatMap((path) => baseNameOf(asString(path) ?? "") || []);
    const isWanted = entry.required === true || (entry.advanced !== true && entry.temp_file !== true);
    const wanted = names.length > 0 ? names : isWanted ? [text ?? `(to be uploaded as ${name})`] : [];
    return wanted.map((each) => ({ kind: "file", name: each, at }));
  }
  const server = entry.type === "mcp" ? (text ?? asString(asObject(value).name)) : undefined;
  if (server) return [{ kind: "tool", name: `MCP server ${server}`, at }];
  if (text && FLOW_FIELDS.has(name)) return [{ kind: "workflow", name: text, at }];
  if (text && name === "knowledge_base") return [{ kind: "knowledge-base", name: text, at }];
  const chosen = entry.type === "model" ? asString(asObject(asArray(value)[0]).name) : undefined;
  const model = chosen ?? (name === "model_name" || name === "model" ? text : undefined);
  return model ? [{ kind: "model", name: model, at }] : [];
}

const FLOW_IDS = ["user_id", "folder_id", "project_id", "workspace_id", "fs_path"];
const NODE_IDS = ["_frontend_node_flow_id", "_frontend_node_folder_id"];
/** What an output holds until it has run. */
const NO_RESULT = "__UNDEFINED__";

export function traces({ document, workflow }: LangflowFile): Trace[] {
  const found: Trace[] = [];
  for (const { path, nodes } of workflow.graphs) {
    const flow = path.at(-1) === "data" ? parentOf(path) : path;
    for (const key of FLOW_IDS) found.push({ path: [...flow, key], kind: "id" });
    found.push({ path: [...flow, "chat"], kind: "conversation", blank: [] });
    for (const node of nodes) {
      const [component, at] = [componentOf(document, node), componentPath(node)];
      for (const key of NODE_IDS) found.push({ path: [...at, "template", key], kind: "id" });
      mapObjects(component.outputs, [...at, "outputs"], (_, output) =>
        found.push({ path: [...output, "value"], kind: "run-state", blank: NO_RESULT }),
      );
      for (const [name, entry] of Object.entries(asObject(component.template))) {
        if (!isObject(entry)) continue;
        // An upload is kept in a folder that is named after its owner's id.
        forEachString(entry.file_path, [...at, "template", name, "file_path"], (text, upload) => {
          if (/^[\da-f-]{36}\//.test(text))
            found.push({ path: upload, kind: "id", blank: text.slice(text.indexOf("/") + 1) });
        });
      }
    }
  }
  return found;
}
