import type { TextCompletions } from "../../contract/mentions";
import type { Graph, GraphNode } from "../../graph/model";
import { isWithin, type JsonPath, parentOf, samePath } from "../../syntax/path";
import { flowOf } from "./flow";
import { dataPath, type DifyFile } from "./model";
import { comesBefore, isInside } from "./run";
import { sitesIn } from "./uses";
import { isOfRound, outputsOf, variablesIn } from "./variables";

const OPEN_REFERENCE = /\{\{(#[\w.-]*)?$/;
const MAX_TYPED = 200;

interface Offer {
  parts: string[];
  detail?: string;
}

/** After `{{` or `{{#` in a text, whole references. In a selector, the part at the cursor. */
export function completeText(file: DifyFile, path: JsonPath, before: string): TextCompletions | undefined {
  const [graph] = file.workflow.graphs;
  const reader = graph?.nodes.find((node) => isWithin(path, dataPath(node)));
  if (!graph || !reader) return undefined;
  const site = sitesIn(reader, () => true).find((each) =>
    samePath(each.path, typeof each.value === "string" ? path : parentOf(path)),
  );
  if (!site) return undefined;
  if (typeof site.value !== "string") {
    const earlier = site.value.slice(0, path.at(-1) as number).map(String);
    const fitting = offersTo(file, graph, reader).filter(({ parts }) => isWithin(parts.slice(0, -1), earlier));
    const items = new Map(fitting.map(({ parts, detail }) => [parts[earlier.length]!, detail]));
    return { start: 0, whole: true, items: Array.from(items, ([text, detail]) => ({ text, detail })) };
  }

  const open = OPEN_REFERENCE.exec(before.slice(-MAX_TYPED));
  if (!open) return undefined;
  const [, typed] = open;
  return {
    start: before.length - (typed?.slice(1).length ?? 0),
    closer: "#}}",
    items: offersTo(file, graph, reader).map(({ parts, detail }) => ({
      text: (typed ? "" : "#") + parts.join("."),
      // An id is a timestamp, so people look for a node by its title.
      label: detail && [detail, ...parts.slice(1)].join("."),
      detail: detail && parts[0],
    })),
  };
}

/** What has a value when the node runs. One that is not connected yet is offered every node. */
function offersTo(file: DifyFile, graph: Graph, reader: GraphNode): Offer[] {
  const isLoose = flowOf(graph).idle.has(reader);
  const sources = [...graph.nodesById.values()].filter((node) =>
    node === reader ? node.type === "loop" : isLoose || comesBefore(graph, node, reader),
  );
  return [
    ...sources.flatMap((node) =>
      [...outputsOf(node)]
        .filter((output) => node.type !== "iteration" || isOfRound(node, output) === isInside(graph, reader, node))
        .map((output) => ({ parts: [node.id, output], detail: node.title ?? node.type })),
    ),
    ...[...variablesIn(file)].flatMap(([prefix, names]) =>
      Array.from(names.keys(), (name) => ({ parts: [...prefix.split("."), name] })),
    ),
  ];
}
