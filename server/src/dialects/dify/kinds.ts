// What Dify's engine does with each kind of node. The keys that each requires are in the schema.
import type { Catalogue, NodeType } from "../../graph/catalogue";

export interface Kind {
  description: string;
  /** The keys of `data` in which the engine resolves references. Left out, that may be any. */
  reads?: readonly string[];
  /** The outputs that every such node has. */
  gives?: readonly string[];
  /** Outputs that the editor does not offer, or that only some versions have. */
  mayGive?: readonly string[];
  /** Where it declares outputs of its own: a list in `data`, and the key that names each. */
  declares?: readonly [list: string, name: string];
  /** A plugin can add outputs that the file does not show. */
  isOpen?: boolean;
  /** The keys of `data` that it fails without when they are empty. */
  needs?: readonly string[];
  /** The keys of `data` that name something in the workspace, which a template leaves for its user. */
  leavesToUser?: readonly string[];
}

const AGGREGATOR: Kind = {
  description: "Gives the first of several variables that has a value, to join branches.",
  reads: ["variables", "advanced_settings"],
  gives: ["output"],
};
const MODEL_INPUTS = ["memory", "vision", "model_selector"];
const PLUGIN_OUTPUTS = ["text", "files", "json"];

const TABLE: Record<string, Kind> = {
  start: {
    description: "Takes the user's inputs, and begins the run.",
    reads: [],
    declares: ["variables", "variable"],
  },
  end: { description: "Gives the outputs of a workflow.", reads: ["outputs"], declares: ["outputs", "variable"] },
  answer: { description: "Replies in a chatflow.", reads: ["answer"], mayGive: ["answer", "files"] },
  llm: {
    description: "Asks a language model.",
    reads: ["prompt_template", "prompt_config", "context", ...MODEL_INPUTS],
    gives: ["text", "reasoning_content", "usage", "structured_output"],
    mayGive: ["finish_reason", "files", "context", "generation"],
    leavesToUser: ["model"],
  },
  code: { description: "Runs Python or JavaScript.", reads: ["variables"], needs: ["code"] },
  "template-transform": { description: "Fills in a Jinja template.", reads: ["variables"], gives: ["output"] },
  "if-else": {
    description: "Takes the branch of the first case that holds.",
    reads: ["cases", "conditions"],
    mayGive: ["result", "selected_case_id"],
  },
  "question-classifier": {
    description: "Takes the branch of the class that a model chooses.",
    reads: ["query_variable_selector", "classes", "instruction", ...MODEL_INPUTS],
    gives: ["class_name", "class_label", "class_id", "usage"],
    needs: ["query_variable_selector", "classes"],
    leavesToUser: ["model"],
  },
  "parameter-extractor": {
    description: "Has a model pick named values out of a text.",
    reads: ["query", "instruction", ...MODEL_INPUTS],
    gives: ["__is_success", "__reason", "__usage"],
    declares: ["parameters", "name"],
    needs: ["query"],
    leavesToUser: ["model"],
  },
  "http-request": {
    description: "Sends an HTTP request.",
    reads: ["url", "headers", "params", "body", "authorization"],
    gives: ["body", "status_code", "headers", "files"],
    leavesToUser: ["url"],
  },
  tool: {
    description: "Calls a tool.",
    reads: ["tool_parameters", "tool_configurations"],
    gives: PLUGIN_OUTPUTS,
    isOpen: true,
    needs: ["provider_id", "tool_name"],
  },
  agent: {
    description: "Lets a model call tools until it has an answer.",
    gives: PLUGIN_OUTPUTS,
    isOpen: true,
    needs: ["agent_strategy_name"],
  },
  "variable-aggregator": AGGREGATOR,
  "variable-assigner": AGGREGATOR,
  assigner: {
    description: "Writes conversation variables and loop variables.",
    reads: ["items", "assigned_variable_selector", "input_variable_selector"],
  },
  "list-operator": {
    description: "Filters, sorts and shortens a list.",
    reads: ["variable", "filter_by", "extract_by"],
    gives: ["result", "first_record", "last_record"],
    needs: ["variable"],
  },
  "document-extractor": {
    description: "Reads the text of files.",
    reads: ["variable_selector"],
    gives: ["text"],
    needs: ["variable_selector"],
  },
  "knowledge-retrieval": {
    description: "Searches knowledge bases.",
    reads: ["query_variable_selector", "query_attachment_selector", "metadata_filtering_conditions"],
    gives: ["result"],
    leavesToUser: ["dataset_ids"],
  },
  "knowledge-retrieval-v2": {
    description: "Searches knowledge spaces.",
    gives: ["result"],
    isOpen: true,
    leavesToUser: ["control_space_ids"],
  },
  iteration: {
    description: "Runs the nodes inside it once for each item of a list.",
    reads: ["iterator_selector", "output_selector"],
    gives: ["output", "item", "index"],
    needs: ["iterator_selector", "output_selector"],
  },
  loop: {
    description: "Repeats the nodes inside it until a condition holds.",
    reads: ["break_conditions", "loop_variables"],
    mayGive: ["loop_round", "index"],
    declares: ["loop_variables", "label"],
  },
  "iteration-start": { description: "Marks where each round of an iteration begins.", reads: [] },
  "loop-start": { description: "Marks where each round of a loop begins.", reads: [] },
  "loop-end": { description: "Leaves the loop that it lies in.", reads: [] },
  "human-input": {
    description: "Waits for a person, and takes the branch of the action that they choose.",
    gives: ["__action_id", "__rendered_content"],
    mayGive: ["__action_value"],
    declares: ["inputs", "output_variable_name"],
  },
  datasource: {
    description: "Brings documents into a pipeline.",
    reads: ["datasource_parameters"],
    isOpen: true,
    needs: ["plugin_id"],
  },
  "knowledge-index": {
    description: "Stores the chunks of a pipeline in its knowledge base.",
    reads: ["index_chunk_variable_selector"],
    needs: ["index_chunk_variable_selector"],
  },
  "trigger-schedule": { description: "Begins a run at set times.", reads: [], isOpen: true },
  "trigger-webhook": {
    description: "Begins a run when a request arrives.",
    reads: [],
    gives: ["_webhook_raw"],
    mayGive: ["webhook_data", "webhook_headers", "webhook_query_params", "webhook_body"],
    declares: ["variables", "variable"],
  },
  "trigger-plugin": {
    description: "Begins a run at an event of a plugin.",
    reads: [],
    isOpen: true,
    needs: ["event_name"],
  },
};

const KINDS: ReadonlyMap<string | undefined, Kind> = new Map(Object.entries(TABLE));
const UNKNOWN: Kind = { description: "", isOpen: true };

export function kindOf({ type }: { type?: string }): Kind {
  return KINDS.get(type) ?? UNKNOWN;
}

/** The old name of the aggregator, and the markers that come with their containers. */
const NOT_OFFERED = new Set(["variable-assigner", "iteration-start", "loop-start"]);

function asNodeType(name: string, { description, needs = [], leavesToUser = [] }: Kind): NodeType {
  return {
    name,
    description,
    origin: "built-in",
    retired: NOT_OFFERED.has(name),
    inputs: [...needs, ...leavesToUser].map((id) => ({ id, required: true, isLeftToUser: leavesToUser.includes(id) })),
    outputs: [],
  };
}

export const CATALOGUE: Catalogue = Object.assign(
  new Map(Object.entries(TABLE).map(([name, kind]) => [name, asNodeType(name, kind)])),
  { builtInFor: "Dify's format 0.7.0" },
);
