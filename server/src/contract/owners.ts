import { recordsOf } from "../graph/model";
import { type JsonPath, PathMap, type Place, toPlace } from "../syntax/path";
import { oncePer } from "../util/once";
import type { Workflow, WorkflowFile } from "./dialect";

/** The node that a place lies in, or the target and source of the edge that it lies in. */
export function nodeIdsAt(file: WorkflowFile, at: JsonPath | Place): string[] {
  return ownersIn(file.workflow).enclosing(toPlace(at).path) ?? [];
}

const ownersIn = oncePer((workflow: Workflow) => {
  const owners = new PathMap<string[]>();
  for (const { nodes, edges } of workflow.graphs) {
    for (const { path, source, target } of edges) {
      const ends = [target.node, source.node].flatMap((node) => node?.id ?? []);
      owners.set(path, ends);
    }
    for (const node of nodes) for (const record of recordsOf(node)) owners.set(record, [node.id]);
  }
  return owners;
});
