import { repeatedIds } from "../../contract/canvas/repeated-ids";
import type { WorkflowFile } from "../../contract/dialect";
import type { Mention } from "../../contract/mentions";
import { type EdgeEnd, type Graph, SIDES } from "../../graph/model";
import { asString } from "../../syntax/value";

const SEPARATOR = /[-_:.|]/;

/** Anything else in `data` that equals an id may do so by chance. */
export function mentions(file: WorkflowFile): Mention[] {
  return [...repeatedIds(file, ["data", "id"]), ...file.workflow.graphs.flatMap((graph) => idsInHandles(file, graph))];
}

/** Many applications build handles from node ids. One such handle may be chance, so all of them must show it. */
function idsInHandles({ document }: WorkflowFile, graph: Graph): Mention[] {
  const ends = graph.edges.flatMap((edge) => SIDES.map((side) => edge[side]));
  // A node that lists its handles has spelt them out, whatever its id.
  const named = ends.filter(
    ({ node, handlePath }) => node && !node.knownInputs && asString(document.valueAt(handlePath!)),
  );
  const found = named.flatMap((end) => idInHandle(graph, end) ?? []);
  return found.length === named.length && new Set(found.map(({ nodeId }) => nodeId)).size > 1 ? found : [];
}

function idInHandle(graph: Graph, { nodeId = "", handle = "", handlePath }: EdgeEnd): Mention | undefined {
  const isBoundary = (index: number): boolean => SEPARATOR.test(handle[index] ?? "-");
  const start = [0, handle.length - nodeId.length].find(
    (index) => handle.startsWith(nodeId, index) && isBoundary(index - 1) && isBoundary(index + nodeId.length),
  );
  if (start === undefined) return undefined;
  return { graph, nodeId, at: { path: handlePath!, start, end: start + nodeId.length }, role: "record" };
}
