// How a selection is wired to the rest of its graph.
import { downstreamOf } from "../../../graph/traversal";
import { FlowsiftError } from "../../../syntax/error";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { citationsIn, type Socket, uncitedRowInto } from "../links";
import type { ComfyGraph, ComfyNode, Link } from "../model";
import { describeSocket, showId } from "../wording";

/** A link in working order. */
export interface Wire {
  link: Link;
  id: string;
  from: Socket;
  to: Socket;
}

export interface Cut {
  inner: Wire[];
  /** The links that cross the boundary, grouped by the output that they leave. */
  entering: Wire[][];
  leaving: Wire[][];
  /** Rows that touch the selection and feed nothing. */
  unused: Link[];
}

export function cutOut(graph: ComfyGraph, nodes: readonly ComfyNode[]): Cut {
  const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
  const isInside = ({ node }: Socket): boolean => ids.has(node.id);
  for (const citation of citationsIn(graph.nodes, "inputs")) {
    const link = graph.linksById.get(citation.id);
    const isSound = citation.node.role === "boundary" || (link?.attached && link.target.port === citation.slot);
    if (!isSound && (isInside(citation) || ids.has(link?.source.nodeId))) throw brokenLink(citation.id, citation);
  }

  const touching = graph.edges.filter(({ source, target }) => ids.has(source.nodeId) || ids.has(target.nodeId));
  const halfWritten = touching.find((link) => uncitedRowInto(graph, link.target.port) === link);
  if (halfWritten)
    throw brokenLink(halfWritten.id ?? "", { node: halfWritten.target.node!, slot: halfWritten.target.port! });
  const isUsed = (link: Link): boolean => link.attached && graph.linksById.get(link.id ?? "") === link;
  const wires = touching.filter(isUsed).map(asWire);
  const byOutput = (list: Wire[]): Wire[][] => [...groupBy(list, ({ from }) => from.slot).values()];
  const cut = {
    inner: wires.filter(({ from, to }) => isInside(from) && isInside(to)),
    entering: byOutput(wires.filter(({ from }) => !isInside(from))),
    leaving: byOutput(wires.filter(({ to }) => !isInside(to))),
    unused: touching.filter((link) => !isUsed(link)),
  };
  refuseReentry(graph, cut, ids);
  return cut;
}

function asWire(link: Link): Wire {
  const { source, target } = link;
  const to = { node: target.node!, slot: target.port! };
  if (!source.node || !source.port?.path) throw brokenLink(link.id!, to);
  return { link, id: link.id!, from: { node: source.node, slot: source.port }, to };
}

function brokenLink(id: string, into: Socket): FlowsiftError {
  const where = `Link ${showId(id)}, into ${describeSocket(into)},`;
  return new FlowsiftError("refused", `${where} is broken. Repair it first: \`flowsift check\` shows how.`);
}

function refuseReentry(graph: ComfyGraph, { entering, leaving }: Cut, ids: ReadonlySet<string | undefined>): void {
  const outside = graph.edges.filter(({ attached, target }) => attached && !ids.has(target.nodeId));
  const exits = leaving.flat().map(({ to }) => to.node.id);
  const reached = new Set([...exits, ...downstreamOf(outside, exits)]);
  const back = entering.flat().find(({ from }) => reached.has(from.node.id));
  if (!back) return;
  throw new FlowsiftError(
    "refused",
    `A path leaves the selection and re-enters it through node ${quote(back.from.node.id)}, so the subgraph would ` +
      "feed itself. Add the nodes on that path to the selection, or choose fewer.",
  );
}
