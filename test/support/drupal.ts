// A small Drupal site's configuration, laid out as an export is.

export const TYPE = "flowdrop_node_type.flowdrop_node_type.";
export const FILE_NAME = "flowdrop_workflow.flowdrop_workflow.digest.yml";

export const DIGEST = `uuid: 0b1f6c52-7d3e-4a90-8c11-5e2f9a7b3d64
langcode: en
status: true
dependencies:
  config:
    - ${TYPE}fetch
    - ${TYPE}log
id: digest
label: Digest
nodes:
  -
    id: fetch.1
    position:
      x: 0
      'y': 0
    data:
      label: Fetch
      config:
        url: 'https://example.com'
      metadata:
        node_type_id: fetch
  -
    id: log.1
    position:
      x: 300
      'y': 0
    data:
      label: Log
      config:
        level: info
      metadata:
        node_type_id: log
edges:
  -
    id: e1
    source: fetch.1
    sourceHandle: fetch.1-output-body
    target: log.1
    targetHandle: log.1-input-message
uid: 0
input_ports: {  }
`;

const nodeType = (id, label, module, ports) => `langcode: en
id: ${id}
label: '${label}'
${ports}
executor_plugin: '${module}:${id}'
tool_exposed: false
`;

const MESSAGE = "  message: { configurable: false, connectable: true, required: false }";

export const SITE = {
  [`${TYPE}fetch.yml`]: nodeType(
    "fetch",
    "Fetch it",
    "flowdrop_http",
    "parameters:\n  url: { configurable: true, connectable: true, required: true }\noutputs:\n  body: { exposed: true }",
  ),
  [`${TYPE}log.yml`]: nodeType(
    "log",
    "Log it",
    "flowdrop",
    `parameters:\n${MESSAGE}\n  level: { configurable: true, default: info }\noutputs: {  }`,
  ),
  [`${TYPE}archive.yml`]: nodeType("archive", "Archive it", "flowdrop", `parameters:\n${MESSAGE}\noutputs: {  }`),
  "flowdrop_trigger.trigger_config.digest__fetch_1.yml": "id: digest__fetch_1\nworkflow_id: digest\nnode_id: fetch.1\n",
};

export const siblingsOf = (files) => ({ names: () => Object.keys(files), read: (name) => files[name] });
