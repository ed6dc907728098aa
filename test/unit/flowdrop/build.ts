export const node = (id, config = {}, metadata = {}) => ({
  id,
  position: { x: 0, y: 0 },
  data: { label: id, config, metadata: { node_type_id: id.split(".")[0], ...metadata } },
});

/** `edge("a.1", "out", "b.1", "in")` */
export const edge = (source, output, target, input, more = {}) => ({
  id: `xy-edge__${source}${source}-output-${output}-${target}${target}-input-${input}`,
  source,
  target,
  sourceHandle: `${source}-output-${output}`,
  targetHandle: `${target}-input-${input}`,
  ...more,
});

export const flow = (nodes, edges = [], more = {}) => ({ id: "example", name: "Example", nodes, edges, ...more });

export const bundle = (content) => ({ format: "flowdrop.bundle/v1", payload: { publisher: "me", flow: content } });

/** The embedded part of a node type with these ports. */
export const ports = (inputs, outputs) => {
  const toPort = (port) => (typeof port === "string" ? { id: port, dataType: "string" } : port);
  return { inputs: inputs.map(toPort), outputs: outputs.map(toPort) };
};
