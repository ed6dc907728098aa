export const node = (id, type, data = {}, more = {}) => ({
  data: { title: `The ${type}`, type, ...data },
  id,
  position: { x: 0, y: 0 },
  type: "custom",
  ...more,
});

export const edge = (source, target, sourceHandle = "source") => ({
  id: `${source}-${sourceHandle}-${target}-target`,
  source,
  sourceHandle,
  target,
  targetHandle: "target",
});

/** Edges from each id to the next. */
export const path = (...ids) => ids.slice(1).map((id, index) => edge(ids[index], id));

export const start = (id = "1", names = ["topic"]) =>
  node(id, "start", { variables: names.map((variable) => ({ label: variable, type: "text-input", variable })) });

/** Its variables are called `v0`, `v1` and so on. */
export const template = (id, text, ...selectors) =>
  node(id, "template-transform", {
    template: text,
    variables: selectors.map((selector, index) => ({ value_selector: selector, variable: `v${index}` })),
  });

export const answer = (id, text) => node(id, "answer", { answer: text });

export const llm = (id, text, data = {}) =>
  node(id, "llm", {
    context: { enabled: false, variable_selector: [] },
    model: { mode: "chat", name: "small", provider: "acme/models/models" },
    prompt_template: [{ role: "user", text }],
    ...data,
  });

export const ifElse = (id, selector, value = "yes") =>
  node(id, "if-else", {
    cases: [
      {
        case_id: "true",
        conditions: [{ comparison_operator: "is", value, variable_selector: selector }],
        logical_operator: "and",
      },
    ],
  });

export const aggregator = (id, ...variables) => node(id, "variable-aggregator", { output_type: "string", variables });

/** The container, its marker and its children. */
export function container(id, type, data, children) {
  const inside = (child) => ({ ...child, data: { ...child.data, [`${type}_id`]: id }, parentId: id });
  return [
    node(id, type, { ...data, start_node_id: `${id}start` }, { height: 200, width: 600 }),
    node(`${id}start`, `${type}-start`, {}, { parentId: id, type: `custom-${type}-start` }),
    ...children.map(inside),
  ];
}

export const variable = (name, value, type = "string") => ({
  id: "5b1f6c1e-0c55-4a43-9d0b-6f3c2a1d7e90",
  name,
  value,
  value_type: type,
});

export const app = (nodes, edges, workflow = {}, mode = "advanced-chat") => ({
  app: { icon: "🤖", mode, name: "Sample" },
  kind: "app",
  version: "0.5.0",
  workflow: { ...workflow, graph: { edges, nodes } },
});

export const chain = () =>
  app(
    [start(), template("2", "On {{ v0 }}", ["1", "topic"]), answer("3", "Here: {{#2.output#}}")],
    path("1", "2", "3"),
  );
