import { isObject, type JsonObject } from "../../syntax/value";

export type PayloadKind = "snapshot" | "job" | "job-metadata" | "broadcast" | "message" | "polled-status" | "result";

interface Signature {
  kind: PayloadKind;
  all: readonly string[];
  /** Producers leave some keys out, so `least` of these will do. */
  some?: readonly string[];
  least?: number;
}

const SIGNATURES: readonly Signature[] = [
  {
    kind: "job",
    all: ["node_id", "pipeline_id"],
    some: ["retry_count", "max_retries", "input_data", "output_data", "metadata"],
    least: 2,
  },
  { kind: "job-metadata", all: ["node_id", "incoming_edges", "outgoing_edges"] },
  { kind: "broadcast", all: ["execution_id", "node_id", "data"], some: ["status", "event"], least: 1 },
  { kind: "message", all: ["sessionId", "role", "content"], some: ["sequenceNumber", "nodeId", "metadata"], least: 2 },
  {
    kind: "polled-status",
    all: ["node_id", "status", "start_time"],
    some: ["end_time", "execution_time", "error", "output"],
    least: 2,
  },
  { kind: "result", all: ["node_id", "status", "output"], some: ["execution_time", "timestamp", "context"], least: 2 },
  { kind: "result", all: ["nodeId", "output"] },
];

/** The keys under which a snapshot holds its nodes, by id. */
export const NODE_STATE_KEYS: readonly string[] = ["nodeStates", "node_states"];

/** Which of the things that a run writes this object is, if any. */
export function payloadKindOf(object: JsonObject): PayloadKind | undefined {
  if (isSnapshot(object)) return "snapshot";
  const has = (key: string): boolean => key in object;
  return SIGNATURES.find(({ all, some = [], least = 0 }) => all.every(has) && some.filter(has).length >= least)?.kind;
}

function isSnapshot(object: JsonObject): boolean {
  const states = NODE_STATE_KEYS.map((key) => object[key]).find(isObject);
  if (!states) return false;
  const namesRun = ["workflowId", "executionId", "workflow_id", "execution_id"].some((key) => key in object);
  return namesRun || Object.values(states).some((state) => isObject(state) && isObject(state.metadata));
}
