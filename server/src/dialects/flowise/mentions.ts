import { SIDES } from "../../graph/model";
import type { JsonPath } from "../../json/path";
import { forEachString } from "../../json/value";
import type { Mention } from "../mentions";
import { ANCHOR_LISTS, type FlowiseFile, readAnchors } from "./read";

/** The editor wraps a reference in a span whose attributes repeat it. */
const SPAN_ATTRIBUTE = /(data-(?:id|label)=\\?["'])([\p{L}\p{N}_]{1,200})(?=[."'\\])/gu;

export function mentions({ json, workflow }: FlowiseFile): Mention[] {
  const graph = workflow.graphs[0]!;
  const found: Mention[] = [];
  const add = (nodeId: string, path: JsonPath, start: number): void => {
    found.push({ graph, nodeId, at: { path, start, end: start + nodeId.length }, role: "record" });
  };
  const addIfLeading = (nodeId: string, path: JsonPath): void => {
    const text = json.valueAt(path);
    if (typeof text === "string" && `${text}-`.startsWith(`${nodeId}-`)) add(nodeId, path, 0);
  };

  for (const { id, path: nodePath, settings } of graph.nodes) {
    addIfLeading(id, [...nodePath, "data", "id"]);
    for (const key of ANCHOR_LISTS) {
      const listPath = [...nodePath, "data", key];
      for (const { path } of readAnchors(json.valueAt(listPath), listPath)) addIfLeading(id, [...path!, "id"]);
    }
    for (const setting of settings) {
      forEachString(setting.value, setting.path, (text, path) => {
        for (const { index, 1: opening, 2: name } of text.matchAll(SPAN_ATTRIBUTE)) {
          if (graph.nodesById.has(name!)) add(name!, path, index + opening!.length);
        }
      });
    }
  }
  for (const { nodeId, handlePath } of graph.edges.flatMap((edge) => SIDES.map((side) => edge[side]))) {
    if (nodeId !== undefined) addIfLeading(nodeId, handlePath!);
  }
  return found;
}
