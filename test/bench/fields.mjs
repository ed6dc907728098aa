// The same job, stated for each peer: Weather's sixteen frontend-only fields.
export const FIELDS = {
  node: ["className", "width", "height", "selected", "positionAbsolute", "dragging"],
  data: ["edges", "menuItems", "isDeepEdit", "isFlowExecuting", "isStopping", "signals"],
  port: ["isDeleted", "disabled"],
  edge: ["type", "animated"],
};

const del = (keys) => `del(${keys.map((key) => `.${key}`).join(",")})`;
const data = `${del([...FIELDS.data, "id"])} | .inputs |= map(${del(FIELDS.port)}) | .outputs |= map(${del(FIELDS.port)})`;
export const JQ_FILTER = `.nodes |= map(${del(FIELDS.node)} | .data |= (${data})) | .edges |= map(${del(FIELDS.edge)})`;
