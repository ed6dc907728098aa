// Ways in which hands and agents break a workflow. Each changes it in place, or gives false if it does not apply.

const steps = ({ nodes }) => nodes.filter(({ type }) => !type.endsWith("stickyNote"));
const entries = ({ connections }) => Object.values(connections).flatMap(Object.values).flat(2).filter(Boolean);
const sources = (flow) => Object.keys(flow.connections).filter((name) => flow.connections[name].main?.[0]?.length);
const idOf = ({ nodes }, name) => nodes.find((node) => node.name === name).id;

const on = (candidatesOf, change) => (flow, pick) => {
  const candidates = candidatesOf(flow);
  return candidates.length > 0 && change(pick(candidates), flow) !== false;
};

function rekey(object, from, to) {
  if (to === undefined) return false;
  object[to] = object[from];
  delete object[from];
}

function copyFromAnother(key) {
  return on(steps, (node, flow) => {
    const other = steps(flow).find((each) => each !== node && each[key]);
    return other ? void (node[key] = other[key]) : false;
  });
}

/** Those for which n8n refuses the file. */
export const REFUSED = {
  "target that is no node": on(entries, (entry) => void (entry.node += " gone")),
  "target by id": on(entries, (entry, flow) => (entry.node = idOf(flow, entry.node) ?? false)),
  "source that is no node": on(sources, (name, flow) => rekey(flow.connections, name, `${name} gone`)),
  "source by id": on(sources, (name, flow) => rekey(flow.connections, name, idOf(flow, name))),
  "empty entry of a deleted node": (flow) => Boolean((flow.connections.Gone = { main: [[]] })),
  "missing array level": on(
    sources,
    (name, { connections }) => void (connections[name].main = connections[name].main.flat()),
  ),
  "missing type level": on(sources, (name, { connections }) => void (connections[name] = connections[name].main)),
  "connection without a type": on(entries, (entry) => delete entry.type),
  "connection without an index": on(entries, (entry) => delete entry.index),
  "negative index": on(entries, (entry) => void (entry.index = -1)),
  "repeated name": copyFromAnother("name"),
  "repeated id": copyFromAnother("id"),
  "node without a type": on(steps, (node) => delete node.type),
  "node without a position": on(steps, (node) => delete node.position),
  "position as an object": on(steps, (node) => void (node.position = { x: 1, y: 2 })),
  "version as a string": on(steps, (node) => void (node.typeVersion = String(node.typeVersion))),
  "parameters as a list": on(steps, (node) => void (node.parameters = [])),
};

const withValue = (type, key, value) =>
  on(
    (flow) =>
      steps(flow).filter(
        (node) => node.type === `n8n-nodes-base.${type}` && !node.disabled && !node.parameters.language,
      ),
    (node) => void (node.parameters[key] = value),
  );

/** Those that n8n saves, and then misruns. */
export const MISRUN = {
  "dead $('Name') in an expression": withValue("httpRequest", "url", "={{ $('Gone').item.json.url }}"),
  'dead $node["Name"] in an expression': withValue("httpRequest", "url", '={{ $node["Gone"].json.url }}'),
  "dead $('Name') in code": withValue("code", "jsCode", "return $('Gone').all();"),
  "expression without =": withValue("httpRequest", "url", "{{ $json.url }}"),
  "unknown connection type": on(sources, (name, { connections }) => rekey(connections[name], "main", "output")),
  "short package name": on(
    (flow) => steps(flow).filter(({ type }) => type.startsWith("n8n-nodes-base.")),
    (node) => void (node.type = node.type.slice("n8n-".length)),
  ),
};
