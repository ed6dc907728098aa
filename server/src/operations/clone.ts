import { graphRef, nodeRef } from "../contract/refs";
import { scopesOf } from "../contract/scope";
import { nodeIdMaker } from "../contract/writing/node-ids";
import { applySteps, completeNodes } from "../edits/apply";
import { graphIn, nodeIn } from "../edits/resolve";
import { withBelongings } from "../graph/traversal";
import { quoteList } from "../text/wording";
import type { Random } from "../util/random";
import { inSequence, verify } from "./edit";
import type { Exported } from "./export";
import type { Handlers } from "./handlers";
import { requireDistinct, type Selection } from "./select";

/** Duplicates nodes, with their belongings and the edges among them, as an independent copy. */
export async function cloneNodes(
  { scope, nodes: chosen }: Selection,
  reseed: boolean,
  handlers: Handlers,
  random: Random,
): Promise<Exported> {
  const nodes = withBelongings(scope.graph, chosen);
  requireDistinct(scope, nodes);
  const freshId = nodeIdMaker(scope, random);
  const additions = nodes.map(
    (node) => ({ op: "add", id: freshId(node), copyOf: nodeRef(scope, node), reseed }) as const,
  );
  const cloned = applySteps(scope.file, additions, random);

  const after = { file: cloned.file, graph: graphIn(cloned.file, graphRef(scope)) };
  const copies = additions.map(({ id }) => nodeIn(after, { id }));
  // The subgraphs of the copies were copied too.
  const oldGraphs = new Set(scope.file.workflow.graphs.map(({ id }) => id));
  const inner = scopesOf(cloned.file).filter(({ graph }) => !oldGraphs.has(graph.id));
  const handled = await handlers.editsFor([
    { scope: after, nodes: copies },
    ...inner.map((each) => ({ scope: each, nodes: each.graph.nodes })),
  ]);
  const completed = completeNodes(after, copies, [], handled, random);
  const { text, edits, notes } = verify(scope.file, inSequence(scope.file, cloned, completed), additions);
  const summary = `Added ${quoteList(
    copies.map(({ id }) => id),
    "and",
    20,
  )}.`;
  return { text, edits, notes: [...notes, summary] };
}
