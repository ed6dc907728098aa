import type { NodeTypeKey, NodeTypeRuling } from "../../contract/dialect";
import type { JsonPath } from "../../syntax/path";
import type { JsonObject } from "../../syntax/value";
import type { FlowdropFile } from "./model";
import { NODE_STATE_KEYS, type PayloadKind } from "./payloads";
import type { Part } from "./recognise";

const VISUAL_TYPES = new Set("default workflowNode simple square tool gateway note terminal idea atom".split(" "));

/** Below these lie settings, their schemas, other modules' data, and values passing through a run. */
const DATA_KEYS = new Set<unknown>([
  ...["config", "configSchema", "schema", "parameter_schema", "output_schema", "inputs", "outputs"],
  ...["extensions", "thirdPartySettings", "third_party_settings"],
  ...["input", "output", "input_data", "output_data", "initialInput", "initial_input", "initial_data"],
  ...["result", "content", "toolArtifacts"],
]);

/** Objects whose keys are node ids. */
const KEYED_BY_ID = new Set<unknown>([...NODE_STATE_KEYS, "node_statuses"]);

/** The member of each payload that holds the type's id. Where there is none, the payload itself does. */
const HOLDERS: Partial<Record<PayloadKind, string>> = { job: "metadata", message: "metadata", broadcast: "data" };

const TYPE_ID = { kind: "structure", certain: true, twins: ["node_type_id"] } as const;
const VISUAL_FIRST = ["visual_type", "node_type_id"];

export function ruleOnNodeType({ workflow }: FlowdropFile, { path, owner }: NodeTypeKey): NodeTypeRuling {
  const value = owner.node_type;
  if (typeof value !== "string" || KEYED_BY_ID.has(path.at(-2))) return { kind: "ignore" };
  const part = workflow.parts.enclosing(path);
  const within = path.slice(part?.path.length, -1);
  if (within.some((step, index) => DATA_KEYS.has(step) && !KEYED_BY_ID.has(within[index - 1]))) return { kind: "data" };

  return (part && inPart(part, within, owner, value)) ?? unplaced(value);
}

/** Where the position does not settle the meaning, the value says which name is likelier. */
function unplaced(value: string): { kind: "structure"; names?: string[] } {
  return { kind: "structure", names: VISUAL_TYPES.has(value) ? VISUAL_FIRST : undefined };
}

function inPart({ kind, path }: Part, within: JsonPath, owner: JsonObject, value: string): NodeTypeRuling | undefined {
  if (kind === "workflow" || kind === "bundled-workflow") return inWorkflow(path, within, owner, value);
  return kind === "snapshot" ? inSnapshot(within, value) : inPayload(kind, path, within);
}

function inWorkflow(base: JsonPath, within: JsonPath, owner: JsonObject, value: string): NodeTypeRuling | undefined {
  const [list, index, ...rest] = within;
  if (list !== "nodes" || typeof index !== "number") return undefined;
  const place = rest.join("/");
  if (place === "" || place === "data") {
    return { kind: "structure", moveTo: [...base, "nodes", index, "data", "metadata", "node_type_id"] };
  }
  if (place !== "data/metadata") return undefined;
  // `node_type_id` outranks `id`, so beside another `id` the rename would change what the node is.
  const changesType = owner.node_type_id !== value && owner.id !== undefined && owner.id !== value;
  return changesType ? { ...unplaced(value), twins: ["node_type_id", "id"] } : TYPE_ID;
}

function inSnapshot(within: JsonPath, value: string): NodeTypeRuling | undefined {
  if (within.length !== 3 || !NODE_STATE_KEYS.includes(String(within[0])) || within[2] !== "metadata") return undefined;
  // Hosts register visual types of their own, so any other word could be either kind of type.
  return VISUAL_TYPES.has(value)
    ? { kind: "structure", names: VISUAL_FIRST, certain: true, twins: ["visual_type"] }
    : { kind: "structure", names: VISUAL_FIRST };
}

function inPayload(kind: PayloadKind, base: JsonPath, within: JsonPath): NodeTypeRuling | undefined {
  // A job is closed to other keys.
  if (kind === "job" && within.length === 0)
    return { kind: "structure", moveTo: [...base, "metadata", "node_type_id"] };
  if (within.length > 1 || within[0] !== HOLDERS[kind]) return undefined;
  // Polling for status has been withdrawn altogether.
  return kind === "polled-status" ? { ...TYPE_ID, severity: "hint" } : TYPE_ID;
}
