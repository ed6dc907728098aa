// A new node, on the canvas and among the components.
import type { NewNode, Writing } from "../../../contract/graph-writer";
import { type Change, set } from "../../../syntax/changes";
import { isObject, type JsonObject } from "../../../syntax/value";
import { componentPath } from "../model";
import type { RagflowWorkflow } from "../model";
import { CONTAINER_STARTS, isOnlyDrawn, usualOutputOf } from "../operators";
import { paramsOf } from "../params";
import { Drawing } from "./drawing";

export const BLANK: JsonObject = {
  components: {},
  globals: { "sys.conversation_turns": 0, "sys.files": [], "sys.query": "", "sys.user_id": "" },
  graph: { nodes: [], edges: [] },
  history: [],
  path: [],
  retrieval: [],
};

/** The settings that an author nearly always fills in. The engine has a default for each of the others. */
const STARTING_FORMS = new Map<string, JsonObject>([
  ["Begin", { mode: "conversational", prologue: "", inputs: {} }],
  [
    "Agent",
    {
      llm_id: "",
      sys_prompt: "",
      prompts: [{ role: "user", content: "{sys.query}" }],
      tools: [],
      mcp: [],
      exception_method: "",
      exception_goto: [],
    },
  ],
  ["Message", { content: [] }],
  ["Note", { text: "" }],
  ["Retrieval", { query: "{sys.query}", kb_ids: [], top_n: 8 }],
  ["Switch", { conditions: [], end_cpn_ids: [] }],
  ["Categorize", { llm_id: "", query: "sys.query", items: [] }],
  ["CodeExec", { lang: "python", script: "", arguments: {} }],
  ["Iteration", { items_ref: "" }],
]);

function startingForm(operator: string): JsonObject {
  const output = usualOutputOf(operator);
  return {
    ...STARTING_FORMS.get(operator),
    ...(output && operator !== "Message" && { outputs: { [output]: { type: "string", value: "" } } }),
  };
}

/** A container is entered by a child of its own, whose id here ends as the container's does. */
function withStart(node: NewNode): NewNode[] {
  const type = CONTAINER_STARTS.get(node.type);
  if (type === undefined) return [node];
  return [
    node,
    { id: `${type}:${node.id.slice(node.id.indexOf(":") + 1)}`, type, position: { x: 0, y: 80 }, parent: node.id },
  ];
}

/** `model` is the form of a node that they are to be like. */
export function create(
  { file, graph }: Writing<RagflowWorkflow>,
  created: readonly NewNode[],
  model?: JsonObject,
): Change[] {
  const { workflow } = file;
  const { layout } = workflow;
  const hasComponents = layout.hasComponents || (graph.nodes.length === 0 && isObject(layout.dsl.components));
  const drawing = new Drawing(file);
  const components = created.flatMap(withStart).flatMap(({ id, type, position, parent }) => {
    const form = (type === created[0]!.type && model) || startingForm(type);
    drawing.add({ id, operator: type, name: id, form }, position, parent);
    const params = paramsOf({ operator: type, values: form, path: [], routes: [] });
    const component = { obj: { component_name: type, params }, downstream: [], upstream: [], parent_id: parent };
    return hasComponents && !isOnlyDrawn(type) ? set(componentPath(workflow, id), component) : [];
  });
  return layout.canvasPath && created.length > 0 ? [...components, ...drawing.changes()] : components;
}
