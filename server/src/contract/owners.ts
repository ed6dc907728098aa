import type { WorkflowFile } from "./dialect";
import { recordsOf } from "../graph/model";
import { type JsonPath, PathMap, type Place, toPlace } from "../syntax/path";

const ownersByFile = new WeakMap<WorkflowFile, PathMap<string[]>>();

/** The node that a place lies in, or the target and source of the edge that it lies in. */
export function nodeIdsAt(file: WorkflowFile, at: JsonPath | Place): string[] {
  let owners = ownersByFile.get(file);
  if (!owners) ownersByFile.set(file, (owners = indexOwners(file)));
  return owners.enclosing(toPlace(at).path) ?? [];
}

function indexOwners({ workflow }: WorkflowFile): PathMap<string[]> {
  const owners = new PathMap<string[]>();
  for (const { nodes, edges } of workflow.graphs) {
    for (const { path, source, target } of edges) {
      const ends = [target.node, source.node].flatMap((node) => node?.id ?? []);
      owners.set(path, ends);
    }
    for (const node of nodes) for (const record of recordsOf(node)) owners.set(record, [node.id]);
  }
  return owners;
}
