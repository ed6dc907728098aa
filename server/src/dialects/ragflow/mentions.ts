import type { Mention } from "../../contract/mentions";
import type { Place } from "../../syntax/path";
import { forEachString } from "../../syntax/value";
import { subAgentsOf, withTools } from "./components";
import type { IdEntry } from "./id-lists";
import { allLists, type RagflowFile, type RagflowWorkflow } from "./model";

export function mentions({ workflow }: RagflowFile): Mention[] {
  const { graph, components, allSettings } = workflow;
  const found: Mention[] = [];
  const add = (nodeId: string, at: Place): void => void found.push({ graph, nodeId, at, role: "record" });
  for (const { id, path, parentId } of components.values()) {
    add(id, { path, part: "key" });
    if (parentId !== undefined) add(parentId, { path: [...path, "parent_id"] });
  }
  for (const { id, path } of allLists(workflow).flatMap(({ entries }) => entries)) add(id, { path });
  for (const { id, path } of visitedNodes(workflow)) add(id, { path });
  for (const { entry, path } of allSettings.flatMap(withTools).flatMap(subAgentsOf)) {
    if (typeof entry.id === "string") add(entry.id, { path: [...path, "id"] });
  }
  return found;
}

/** The entries of `path`, the engine's record of the last run. Legacy files have a list for each turn. */
export function visitedNodes({ layout }: RagflowWorkflow): IdEntry[] {
  const entries: IdEntry[] = [];
  forEachString(layout.dsl.path, [...layout.path, "path"], (id, path) => entries.push({ id, path }));
  return entries;
}
