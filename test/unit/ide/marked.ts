import { requireWorkflow } from "../../../server/src/dialects/open";
import { completionsAt } from "../../../server/src/ide/completion";
import { applyEdits } from "../../../server/src/syntax/text-edits";

/** Opens a text, or a value printed as one, in which `‸` marks the cursor. */
export function marked(source, options = {}) {
  const text = typeof source === "string" ? source : JSON.stringify(source, null, 2);
  const offset = text.indexOf("‸");
  if (offset < 0) throw new Error("The text has no cursor.");
  return [requireWorkflow(text.replace("‸", ""), options), offset];
}

export const labels = (source, options = {}) => completionsAt(...marked(source, options)).map(({ label }) => label);

/** The text after choosing a completion. */
export function completed(source, label, form = "text") {
  const [file, offset] = marked(source);
  const chosen = completionsAt(file, offset).find((each) => each.label === label);
  return applyEdits(file.document.text, [{ ...chosen.span, text: chosen[form] }]);
}

/** The line of each span, with the span in «». */
export const shown = (file, spans) =>
  spans.map(({ start, end }) => {
    const { text } = file.document;
    return `${text.slice(0, start).split("\n").at(-1)}«${text.slice(start, end)}»${text.slice(end).split("\n")[0]}`.trim();
  });

const port = (id, type) => ({ id, type });

/** A React Flow canvas whose edges, which come first, are written as `edges`. */
export const canvas = (edges, firstNode = "") => `{
  "edges": [${edges}],
  "nodes": [
    { "id": "load", "position": { "x": 0, "y": 0 }, "handles": ${JSON.stringify([port("rows", "source"), port("errors", "source")])}${firstNode} },
    { "id": "save", "position": { "x": 9, "y": 0 }, "handles": ${JSON.stringify([port("table", "target")])}, "data": { "label": "Save *it*" } }
  ]
}`;

export const COMFY_OPTIONS = {
  objectInfo: {
    Loader: { input: { required: { model: [["small", "large"]], steps: ["INT", { min: 1 }] } }, output: ["IMAGE"] },
    Saver: { input: { required: { images: ["IMAGE"] } }, output: [], output_node: true },
  },
};

export const COMFY = `{
  "last_node_id": 2, "last_link_id": 7, "version": 0.4,
  "nodes": [
    { "id": 1, "type": "Loader", "pos": [0, 0], "widgets_values": ["small", 20],
      "outputs": [{ "name": "IMAGE", "type": "IMAGE", "links": [7] }] },
    { "id": 2, "type": "Saver", "pos": [300, 0],
      "inputs": [{ "name": "images", "type": "IMAGE", "link": 7 }] }
  ],
  "links": [
    [7, 1, 0, 2, 0, "IMAGE"]
  ]
}`;

/** `text` with the plain form of `fragment` replaced by `fragment`, which holds the cursor. */
export function pointAt(text, fragment) {
  const plain = fragment.replace("‸", "");
  if (!text.includes(plain)) throw new Error(`The text has no ${plain}.`);
  return text.replace(plain, () => fragment);
}

export function ragflow(prompt) {
  const form = { content: [prompt] };
  return {
    graph: {
      nodes: [
        { id: "begin", type: "beginNode", position: { x: 0, y: 0 }, data: { label: "Begin", name: "begin", form: {} } },
        {
          id: "Agent:Ask",
          type: "agentNode",
          position: { x: 1, y: 0 },
          data: { label: "Agent", name: "Ask", form: {} },
        },
        {
          id: "Message:Say",
          type: "messageNode",
          position: { x: 2, y: 0 },
          data: { label: "Message", name: "Say", form },
        },
      ],
      edges: [
        { id: "e1", source: "begin", sourceHandle: "start", target: "Agent:Ask", targetHandle: "end" },
        { id: "e2", source: "Agent:Ask", sourceHandle: "start", target: "Message:Say", targetHandle: "end" },
      ],
    },
    components: {
      begin: { obj: { component_name: "Begin", params: {} }, upstream: [], downstream: ["Agent:Ask"] },
      "Agent:Ask": { obj: { component_name: "Agent", params: {} }, upstream: ["begin"], downstream: ["Message:Say"] },
      "Message:Say": {
        obj: { component_name: "Message", params: { content: [prompt.replace("‸", "")] } },
        upstream: ["Agent:Ask"],
        downstream: [],
      },
    },
  };
}
