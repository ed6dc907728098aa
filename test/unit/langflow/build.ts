import { findingsOf } from "../../support/harness";

export const summary = (value, options) =>
  findingsOf(value, options).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
export const encode = (handle) => JSON.stringify(handle).replaceAll('"', "œ");
export const field = (more) => ({ type: "str", input_types: ["Message"], show: true, value: "", ...more });
export const output = (name, more) => ({ name, types: ["Message"], selected: "Message", ...more });

export const CODE = "class Step(Component): ...";

export const component = (id, template = {}, more = {}) => ({
  id,
  type: "genericNode",
  position: { x: 0, y: 0 },
  data: {
    id,
    type: id.split("-")[0],
    node: {
      template: {
        _type: "Component",
        code: { type: "code", value: CODE },
        question: field(),
        context: field(),
        ...template,
      },
      outputs: [output("message"), output("item", { allows_loop: true })],
      ...more,
    },
  },
});
export const from = (id, name = "message") => ({ dataType: id.split("-")[0], id, name, output_types: ["Message"] });
export const into = (id, fieldName = "question") => ({ fieldName, id, inputTypes: ["Message"], type: "str" });
export const edge = (source, target, more = {}) => ({
  id: `xy-edge__${source.id}${encode(source)}-${target.id}${encode(target)}`,
  source: source.id,
  target: target.id,
  sourceHandle: encode(source),
  targetHandle: encode(target),
  data: { sourceHandle: source, targetHandle: target },
  ...more,
});
export const [A, B] = ["Input-aaaaa", "Model-bbbbb"];
export const flow = (edges, nodes = [component(A), component(B)]) => ({ name: "Flow", data: { nodes, edges } });
export const link = (more) => edge(from(A), into(B), { id: "e", ...more });
