// The settings of a new node: all that the engine requires, with nothing chosen yet.
import type { JsonObject } from "../../../syntax/value";

const MODEL = { completion_params: {}, mode: "chat", name: "", provider: "" };
const OFF = { enabled: false };

const unset = (...keys: string[]): JsonObject => Object.fromEntries(keys.map((key) => [key, ""]));

const BLANKS = new Map<string, JsonObject>(
  Object.entries({
    start: { variables: [] },
    end: { outputs: [] },
    answer: { answer: "" },
    llm: {
      context: { ...OFF, variable_selector: [] },
      model: MODEL,
      prompt_template: [{ role: "system", text: "" }],
      vision: OFF,
    },
    code: { code: "", code_language: "python3", outputs: {}, variables: [] },
    "template-transform": { template: "", variables: [] },
    "if-else": { cases: [{ case_id: "true", conditions: [], logical_operator: "and" }] },
    "question-classifier": {
      classes: ["1", "2"].map((id) => ({ id, name: "" })),
      instruction: "",
      model: MODEL,
      query_variable_selector: [],
      vision: OFF,
    },
    "parameter-extractor": {
      instruction: "",
      model: MODEL,
      parameters: [],
      query: [],
      reasoning_mode: "prompt",
      vision: OFF,
    },
    "http-request": {
      authorization: { config: null, type: "no-auth" },
      body: { data: [], type: "none" },
      headers: "",
      method: "get",
      params: "",
      url: "",
    },
    tool: {
      ...unset("provider_id", "provider_name", "tool_label", "tool_name"),
      provider_type: "builtin",
      tool_configurations: {},
      tool_node_version: "2",
      tool_parameters: {},
    },
    agent: {
      ...unset("agent_strategy_label", "agent_strategy_name", "agent_strategy_provider_name"),
      agent_parameters: {},
      tool_node_version: "2",
    },
    datasource: {
      ...unset("datasource_name", "plugin_id", "provider_name", "provider_type"),
      datasource_configurations: {},
      datasource_parameters: {},
    },
    "trigger-plugin": {
      ...unset("event_name", "plugin_id", "plugin_unique_identifier", "provider_id", "subscription_id"),
      event_parameters: {},
    },
    "variable-aggregator": { output_type: "string", variables: [] },
    assigner: { items: [], version: "2" },
    "list-operator": {
      filter_by: { conditions: [], ...OFF },
      limit: { ...OFF, size: 10 },
      order_by: { ...OFF, key: "", value: "asc" },
      variable: [],
    },
    "document-extractor": { is_array_file: false, variable_selector: [] },
    "knowledge-retrieval": {
      dataset_ids: [],
      multiple_retrieval_config: { reranking_enable: false, top_k: 4 },
      query_variable_selector: [],
      retrieval_mode: "multiple",
    },
    "knowledge-retrieval-v2": { control_space_ids: [], query_variable_selector: [] },
    iteration: { iterator_selector: [], output_selector: [] },
    loop: { break_conditions: [], logical_operator: "and", loop_count: 10, loop_variables: [] },
    "loop-end": {},
    "human-input": {
      delivery_methods: [],
      form_content: "",
      inputs: [],
      timeout: 3,
      timeout_unit: "day",
      user_actions: [],
    },
    "knowledge-index": { chunk_structure: "text_model", index_chunk_variable_selector: [] },
    "trigger-schedule": { cron_expression: "0 0 * * *", mode: "cron", timezone: "UTC" },
    "trigger-webhook": {
      body: [],
      content_type: "application/json",
      headers: [],
      method: "POST",
      params: [],
      variables: [],
    },
  }),
);

export function blankDataOf(type: string): JsonObject | undefined {
  return BLANKS.get(type);
}

export const BLANK_APP: JsonObject = {
  app: { description: "", icon: "🤖", icon_background: "#FFEAD5", mode: "workflow", name: "Workflow" },
  kind: "app",
  version: "0.5.0",
  workflow: { conversation_variables: [], environment_variables: [], features: {}, graph: { edges: [], nodes: [] } },
};
