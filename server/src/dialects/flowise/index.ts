import type { Port } from "../../graph/model";
import type { JsonPath } from "../../json/path";
import { asArray, asObject } from "../../json/value";
import type { Dialect, NodeTypeRuling, NodeTypeSite } from "../dialect";
import { hasKeys } from "../shared/canvas";
import { secretsByName } from "../shared/secret-names";
import { completeText } from "./completion";
import { editing, exporting } from "./editing";
import { fields } from "./fields";
import { mentions } from "./mentions";
import { ANCHOR_LISTS, type FlowiseFile, type FlowiseWorkflow, isFlowise, read } from "./read";
import { references } from "./references";

export const flowise: Dialect<FlowiseWorkflow> = {
  name: "flowise",
  title: "Flowise",
  markers: ["nodes"],
  recognise: isFlowise,
  resembles: (text) => hasKeys(text, "nodes", "inputParams", "inputAnchors"),
  read,
  fields,
  rules: [],
  ruleOnNodeType,
  // The server reads neither.
  judgeFault: (_, { path }) =>
    path[0] === "viewport" || (path[0] === "edges" && path[2] === "id") ? { severity: "warning" } : undefined,
  typesClash,
  secrets: (file) => [...passwords(file), ...secretsByName(file)],
  references,
  mentions,
  completeText,
  editing,
  exporting,
};

/** What the user fills in, and what a component's author declares. */
const DATA_KEYS = new Set<unknown>(["inputs", "outputs", ...ANCHOR_LISTS]);

function ruleOnNodeType(_file: FlowiseFile, { path }: NodeTypeSite): NodeTypeRuling {
  const [list, , member, key] = path;
  if (list === "nodes" && member === "data" && DATA_KEYS.has(key)) return { kind: "data" };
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

function passwords({ json, workflow }: FlowiseFile): JsonPath[] {
  return workflow.graphs[0]!.nodes.flatMap(({ path }) =>
    asArray(json.valueAt([...path, "data", "inputParams"]))
      .map(asObject)
      .flatMap(({ type, name }) =>
        type === "password" && typeof name === "string" ? [[...path, "data", "inputs", name]] : [],
      ),
  );
}
