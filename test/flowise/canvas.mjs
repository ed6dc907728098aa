// Builds flows as Flowise's editor saves them, from the built-in table.
import { readFileSync } from "node:fs";
import { TABLE } from "../tables/flowise.mjs";

const COMPONENTS = new Map(JSON.parse(readFileSync(TABLE, "utf8")).components.map((each) => [each.name, each]));
const isAnchor = ({ type }) => /^[A-Z]|\|/.test(type);

export class Canvas {
  nodes = [];
  edges = [];

  /** `outputs` are the endings of the handles. */
  add(name, inputs = {}, { outputs = [name], parent, ...data } = {}) {
    const { category, version, inputs: params = [] } = structuredClone(COMPONENTS.get(name));
    const id = `${name}_${this.nodes.length}`;
    const listed = params.map((param) => ({ ...param, id: `${id}-input-${param.name}-${param.type}` }));
    const node = {
      id,
      type: name === "iterationAgentflow" ? "iteration" : category === "Agent Flows" ? "agentFlow" : "customNode",
      position: { x: 200 * this.nodes.length, y: 0 },
      selected: false,
      ...(parent && { parentNode: parent.id, extent: "parent" }),
      data: {
        ...{ id, name, label: id, category, version, inputs, outputs: {}, ...data },
        inputParams: listed.filter((param) => !isAnchor(param)),
        inputAnchors: listed.filter(isAnchor),
        outputAnchors: outputs.map((output) => ({ id: `${id}-output-${output}`, name: output })),
      },
    };
    this.nodes.push(node);
    return node;
  }

  /** In a chatflow, `input` names the anchor or setting that the edge enters. */
  connect(source, target, { output = 0, input } = {}) {
    const port = [...target.data.inputAnchors, ...target.data.inputParams].find(({ name }) => name === input);
    const [sourceHandle, targetHandle] = [
      source.data.outputAnchors.flatMap((each) => each.options ?? each)[output].id,
      port?.id ?? target.id,
    ];
    const edge = {
      id: `edge_${this.nodes.length}_${this.edges.length}`,
      source: source.id,
      sourceHandle,
      target: target.id,
      targetHandle,
    };
    const mirror = `{{${source.id}.data.instance}}`;
    if (port && isAnchor(port))
      target.data.inputs[input] = port.list ? [...(target.data.inputs[input] ?? []), mirror] : mirror;
    this.edges.push(edge);
    return edge;
  }

  named(name) {
    return this.nodes.filter(({ data }) => data.name === name);
  }
}

export const addStart = (canvas, inputs) => canvas.add("startAgentflow", { startInputType: "chatInput", ...inputs });

export const addReply = (canvas, text, parent) =>
  canvas.add("directReplyAgentflow", { directReplyMessage: text }, { parent });

/** It takes branch `n` when the question holds `tokenFor(node, n)`, and otherwise its last. */
export function addCondition(canvas, branchCount, parent) {
  const node = canvas.add("conditionAgentflow", {}, { parent, outputs: [...Array(branchCount).keys()] });
  node.data.inputs.conditions = Array.from({ length: branchCount - 1 }, (_, branch) => ({
    type: "string",
    value1: "{{ question }}",
    operation: "contains",
    value2: tokenFor(node, branch),
  }));
  return node;
}

export const tokenFor = ({ id }, branch) => `n${id.split("_")[1]}b${branch}`;
