import type { Port } from "../../graph/model";
import { isWithin, type JsonPath } from "../../syntax/path";
import { asArray, asObject } from "../../syntax/value";
import type { Dialect, SchemaErrorOverride, NodeTypeRuling, NodeTypeKey } from "../../contract/dialect";
import { allNodes } from "../../contract/editing";
import type { SchemaError } from "../../contract/shape";
import { hasKeys, isDispensable } from "../../contract/shared/canvas";
import { secretsByName } from "../../contract/shared/secret-names";
import { completeText } from "./completion";
import { editing, exporting } from "./editing";
import { fields } from "./fields";
import { mentions } from "./mentions";
import { type FlowiseFile, type FlowiseWorkflow, read } from "./read";
import { ANCHOR_LISTS, findFlows, isApiForm } from "./recognise";
import { references } from "./references";
import { unusedEdge } from "./rules/unused-edge";

export const flowise: Dialect<FlowiseWorkflow> = {
  name: "flowise",
  title: "Flowise",
  markers: ["nodes", "flowData"],
  recognise: (value) => findFlows(value).length > 0 || isApiForm(value),
  resembles: (text) => hasKeys(text, "nodes", "inputParams", "inputAnchors"),
  read,
  fields,
  keys: { parent: ["parentNode"], settings: ["inputs"] },
  rules: [unusedEdge],
  ruleOnNodeType,
  overrideSchemaError,
  typesClash,
  whyUnroutable: (id, of) =>
    of === "node" && /[-.]/.test(id) ? 'Flowise splits handles at "-" and references at ".".' : undefined,
  secrets: (file) => [...passwords(file), ...secretsByName(file)],
  references,
  mentions,
  completeText,
  editing,
  exporting,
};

/** The server reads no viewport or edge id, and an Agentflow node has only one input to draw an edge to. */
function overrideSchemaError({ workflow }: FlowiseFile, { path }: SchemaError): SchemaErrorOverride | undefined {
  const isImplied =
    path.at(-1) === "targetHandle" && [...workflow.agentflows].some((graph) => isWithin(path, graph.path));
  return isDispensable(path) || isImplied ? { severity: "warning" } : undefined;
}

/** What the user fills in, and what a component's author declares. */
const DATA_KEYS = new Set<unknown>(["inputs", "outputs", ...ANCHOR_LISTS]);

function ruleOnNodeType({ workflow }: FlowiseFile, { path }: NodeTypeKey): NodeTypeRuling {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const [list, , member, key] = path.slice(graph?.path.length);
  if (!graph || (list === "nodes" && member === "data" && DATA_KEYS.has(key))) return { kind: "data" };
  return { kind: "structure", twins: ["type", "name", "node_type_id", "visual_type"] };
}

/** A chatflow's handles end in their type names, and the editor connects two that have one in common. */
function typesClash(output: Port, input: Port): boolean {
  if (output.type === undefined || input.type === undefined) return false;
  const typesOf = ({ handle }: Port): string[] =>
    handle
      .slice(handle.lastIndexOf("-") + 1)
      .split("|")
      .map((type) => type.trim());
  const given = new Set(typesOf(output));
  return !typesOf(input).some((type) => given.has(type));
}

function passwords(file: FlowiseFile): JsonPath[] {
  return allNodes(file).flatMap(({ path, settings }) => {
    const params = asArray(file.json.valueAt([...path, "data", "inputParams"])).map(asObject);
    const names = new Set(params.filter(({ type }) => type === "password").map(({ name }) => name));
    return settings.filter(({ name }) => names.has(name)).map((setting) => setting.path);
  });
}
