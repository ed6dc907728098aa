// A new node as the editor makes one from its component, and what the editor changes along with a setting.
import type { Assignment, NewNode, Writing } from "../../contract/graph-writer";
import { append, type Change, remove, set } from "../../syntax/changes";
import { asArray, asObject, asString, isEmpty, isObject, type JsonObject, type JsonValue } from "../../syntax/value";
import type { Graph, GraphNode } from "../../graph/model";
import { quote } from "../../text/wording";
import { type Component, componentsFor } from "./components";
import { isAnchorType, nameOf } from "./params";

const DRAWINGS = new Map([
  ["iterationAgentflow", "iteration"],
  ["stickyNoteAgentflow", "stickyNote"],
  ["stickyNote", "stickyNote"],
]);

/** The node has these in another form, or they are about the server's own disk. */
const NOT_SAVED = new Set(["credential", "inputs", "outputs", "filePath", "icon"]);

export function newNode({ id, position }: NewNode, { name, category, params, entry }: Component): JsonObject {
  const { credential } = entry;
  const isAgentflow = category === "Agent Flows";
  const label = asString(entry.label) ?? labelOf(name.replace(/Agentflow$/, ""));
  const listed = [...(isObject(credential) ? [credential] : []), ...params].map((param) => ({
    ...labelled(param),
    id: `${id}-input-${nameOf(param)}-${asString(param.type)}`,
  }));
  const outputAnchors = entry.hideOutput ? [] : (isAgentflow ? agentflowOutputs : chatflowOutputs)(id, label, entry);
  const chosen = isAgentflow ? undefined : outputAnchors[0]?.default;
  return {
    id,
    position: { ...position },
    data: {
      id,
      label,
      ...Object.fromEntries(Object.entries(entry).filter(([key]) => !NOT_SAVED.has(key))),
      ...(credential && { credential: "" }),
      inputParams: listed.filter((param) => !isAnchorType(param)),
      inputAnchors: listed.filter(isAnchorType),
      inputs: Object.fromEntries(params.map((param) => [nameOf(param), param.default ?? ""])),
      outputAnchors,
      outputs: chosen === undefined ? {} : { output: chosen },
    },
    type: DRAWINGS.get(name) ?? (isAgentflow ? "agentFlow" : "customNode"),
  };
}

/** The built-in table has names alone, and the editor draws its forms from labels. */
function labelled(param: JsonObject): JsonObject {
  const { options, array } = param;
  const each = (list: JsonValue | undefined): JsonValue | undefined =>
    Array.isArray(list) ? list.map((item) => labelled(isObject(item) ? item : { name: item })) : list;
  return {
    label: labelOf(nameOf(param)),
    ...param,
    ...(options && { options: each(options) }),
    ...(array && { array: each(array) }),
  };
}

function labelOf(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])/g, " ").replace(/^./, (first) => first.toUpperCase());
}

function agentflowOutputs(id: string, label: string, { name, outputs }: JsonObject): JsonObject[] {
  const endings = asArray(outputs).length > 0 ? [...asArray(outputs).keys()] : [asString(name)];
  return endings.map((ending) => ({ id: `${id}-output-${ending}`, label, name }));
}

function chatflowOutputs(id: string, label: string, entry: JsonObject): JsonObject[] {
  const anchorOf = ({ name, baseClasses, label: own, isAnchor, hidden }: JsonObject): JsonObject => {
    const classes = asArray(baseClasses).map(asString);
    const handle = `${id}-output-${asString(name)}-${classes.join("|")}`;
    return {
      id: handle,
      name,
      label: own ?? labelOf(asString(name) ?? ""),
      type: classes.join(" | "),
      isAnchor,
      hidden,
    };
  };
  const options = asArray(entry.outputs).map(asObject).map(anchorOf);
  if (options.length === 0) return [anchorOf({ ...entry, label })];
  return [{ name: "output", label: "Output", type: "options", options, default: options[0]!.name }];
}

/** A decision has an output for each of its branches. One that still has an edge stays, for the user to settle. */
export function followBranches(graph: Graph, { node, name, value }: Assignment): Change[] {
  const extra = new Map([
    ["conditions", 1],
    ["conditionAgentScenarios", 0],
  ]).get(name);
  if (extra === undefined || !Array.isArray(value) || !isDecision(node)) return [];
  const count = value.length + extra;
  const missing = Array.from({ length: count }, (_, branch) => String(branch)).filter(
    (branch) => !node.outputs.some(({ id }) => id === branch),
  );
  const spare = node.outputs.filter((port) => Number(port.id) >= count && !graph.wired.has(port));
  return [
    ...missing.map((branch) =>
      append([...node.path, "data", "outputAnchors"], {
        id: `${node.id}-output-${branch}`,
        label: node.title,
        name: node.type,
      }),
    ),
    ...spare.map(({ path }) => remove(path!)),
  ];
}

/** A setting that chooses a component, such as a model, has that component's own settings beside it. */
export function followChoice({ file, note }: Writing, { node, name, value }: Assignment): Change[] {
  const data = asObject(file.document.valueAt([...node.path, "data"]));
  const isChoice = asArray(data.inputParams).some(
    (param) => asObject(param).name === name && asObject(param).loadConfig,
  );
  if (!isChoice || typeof value !== "string" || value === "" || asObject(data.inputs)[name] === value) return [];
  const path = [...node.path, "data", "inputs", `${name}Config`];
  if (!isEmpty(file.document.valueAt(path))) {
    note(`${quote(`${name}Config`)} still has the settings and the credential of the earlier choice.`);
    return [set([...path, name], value)];
  }
  const params = componentsFor(file.options).get(value)?.params ?? [];
  const defaults = params.map((param) => [nameOf(param), param.default ?? ""] as const);
  return [set(path, { credential: "", ...Object.fromEntries(defaults), [name]: value })];
}

function isDecision({ type }: GraphNode): boolean {
  return type === "conditionAgentflow" || type === "conditionAgentAgentflow";
}
