import { repeatedIds } from "../../contract/canvas/repeated-ids";
import type { Mention } from "../../contract/mentions";
import { type Graph, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { forEachString } from "../../syntax/value";
import type { FlowiseFile } from "./model";
import { readAnchors } from "./read";
import { ANCHOR_LISTS } from "./recognise";
import { attributesIn } from "./references";

export function mentions(file: FlowiseFile): Mention[] {
  const within = file.workflow.graphs.flatMap((graph) => mentionsWithinStrings(file.document, graph));
  return [...repeatedIds(file, ["data", "id"]), ...within];
}

function mentionsWithinStrings(document: SourceDocument, graph: Graph): Mention[] {
  const found: Mention[] = [];
  const add = (nodeId: string, path: JsonPath, start: number): void => {
    found.push({ graph, nodeId, at: { path, start, end: start + nodeId.length }, role: "record" });
  };
  const addIfLeading = (nodeId: string, path: JsonPath): void => {
    const text = document.valueAt(path);
    if (typeof text === "string" && `${text}-`.startsWith(`${nodeId}-`)) add(nodeId, path, 0);
  };

  for (const { id, path: nodePath, settings } of graph.nodes) {
    for (const key of ANCHOR_LISTS) {
      const listPath = [...nodePath, "data", key];
      for (const { path } of readAnchors(document.valueAt(listPath), listPath)) addIfLeading(id, [...path!, "id"]);
    }
    for (const setting of settings) {
      // The tab that a node is set to, and so which of its settings run, is kept under a key that ends in its id.
      if (setting.name.endsWith(`Tab_${id}`)) {
        const at = { path: setting.path, start: setting.name.length - id.length, end: setting.name.length };
        found.push({ graph, nodeId: id, at: { ...at, part: "key" }, role: "record" });
      }
      forEachString(setting.value, setting.path, (text, path) => {
        for (const { name, start } of attributesIn(text)) if (graph.nodesById.has(name)) add(name, path, start);
      });
    }
  }
  for (const { nodeId, handlePath } of graph.edges.flatMap((edge) => SIDES.map((side) => edge[side]))) {
    if (nodeId !== undefined) addIfLeading(nodeId, handlePath!);
  }
  return found;
}
