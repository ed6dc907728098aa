import type { TextCompletions } from "../../contract/mentions";
import { upstreamOf } from "../../graph/traversal";
import { isWithin, type JsonPath } from "../../syntax/path";
import { LOOP_TARGET } from "./agentflow/structure";
import { AGENTFLOW_VARIABLES, COMMON_VARIABLES } from "./built-in-variables";
import type { FlowiseFile } from "./model";

const OPEN_REFERENCE = /\{\{\s*([\p{L}\p{N}_$.]*)$/u;
const MAX_TYPED = 200;

/** After `{{` in a setting: the other nodes, those that run earlier first, and the built-in variables. */
export function completeText({ workflow }: FlowiseFile, path: JsonPath, before: string): TextCompletions | undefined {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const owner = graph?.nodes.find((node) => isWithin(path, [...node.path, "data", "inputs"]));
  if (!graph || !owner) return undefined;
  const ids = new Set([...upstreamOf(graph.edges, [owner.id]), ...graph.nodesById.keys()]);
  const nodes = [...ids].flatMap((id) => graph.nodesById.get(id) ?? []);
  const others = nodes.filter((node) => node !== owner && node.role !== "note");
  if (path.at(-1) === LOOP_TARGET) {
    return { start: 0, whole: true, items: others.map(({ id, title = "" }) => ({ text: `${id}-${title}` })) };
  }

  const typed = OPEN_REFERENCE.exec(before.slice(-MAX_TYPED))?.[1];
  if (typed === undefined) return undefined;
  const isAgentflow = workflow.agentflows.has(graph);
  const variables = Object.entries(isAgentflow ? AGENTFLOW_VARIABLES : COMMON_VARIABLES);
  return {
    start: before.length - typed.length,
    closer: /\s/.test(before.at(-typed.length - 1)!) ? " }}" : "}}",
    items: [
      ...others.map(({ id, title }) => ({ text: isAgentflow ? id : `${id}.data.instance`, detail: title })),
      ...variables.map(([text, detail]) => ({ text, detail })),
    ],
  };
}
