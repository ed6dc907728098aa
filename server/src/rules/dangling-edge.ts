import { idNounOf } from "../contract/dialect";
import type { GraphEdit } from "../contract/graph-edit";
import { reattachment } from "../contract/refs";
import { type FindingDraft, type Fix, type Rule, suggestionFixes, unsafeFix } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import {
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  nodesByUid,
  type Port,
  portsOn,
  type Side,
  SIDES,
} from "../graph/model";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { groupBy } from "../util/collections";
import { hasUnreadNodes, orRemoveEdges, reattachFix, removeEdgesFix, severityOn } from "./rewiring";

export const danglingEdge: Rule = {
  id: "dangling-edge",
  severity: "error",
  docs: {
    summary: "An edge names a node that does not exist.",
    why: "The application rejects the file, or drops the edge and runs without it (FlowDrop R8).",
    fix: "Point the edge at the node that was meant, or remove it.",
    evidence:
      "FlowDrop's specification, R8; TradingFlow's linter 0.4.6, `invalid-edge-source-node`; ComfyUI's frontend, `ExecutableNodeDTO.ts`; runs of n8n's `safeParseWorkflowStructure`.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load" }, { "id": "save" }],
-  "edges": [{ "source": "load", "target": "sav" }] }
+  "edges": [{ "source": "load", "target": "save" }] }`,
  },
  checkWiring(file, report) {
    const suggest = suggester();
    for (const scope of scopesOf(file)) {
      const { edges, nodesById } = scope.graph;
      // The list of nodes is what to mend, and every edge would only repeat that.
      if (nodesById.size === 0 && hasUnreadNodes(scope)) continue;
      const loose = edges.flatMap((edge) =>
        edge.source.node && edge.target.node
          ? []
          : SIDES.flatMap((side) => (edge[side].node || edge[side].nodeId === undefined ? [] : { edge, side })),
      );
      // Edges that are listed under their source have the one place that names it.
      for (const ends of groupBy(loose, ({ edge, side }) => edge[side].at).values()) {
        const sharing = ends.map(({ edge }) => edge);
        report(byUid(scope, sharing, ends[0]!.side) ?? byLikeness(scope, sharing, ends[0]!.side, suggest));
      }
    }
  },
};

function byUid(scope: Scope, edges: readonly GraphEdge[], side: Side): FindingDraft | undefined {
  const { nodeId, at } = edges[0]![side];
  const [meant, twin] = nodesByUid(scope.graph).get(nodeId!) ?? [];
  if (!meant || twin) return undefined;
  const steps = (): GraphEdit[] => edges.map((edge) => reattachment(scope, edge, side, meant));
  return {
    at,
    message: `The edge's ${side} is ${quote(nodeId!)}, which is a node's id, but edges go by name. Write ${quote(meant.id)}.`,
    fixes: () => [unsafeFix(`Change to ${quote(meant.id)}`, steps)],
  };
}

function byLikeness(
  scope: Scope,
  edges: readonly GraphEdge[],
  side: Side,
  suggest: ReturnType<typeof suggester>,
): FindingDraft {
  const { nodesById } = scope.graph;
  const edge = edges[0]!;
  const { nodeId = "", at, recordedAt } = edge[side];
  // One number is as like another as any other.
  const alike = /^-?\d+$/.test(nodeId) ? [] : suggest(nodeId, nodesById).map((id) => nodesById.get(id)!);
  const similar = recordedAt ? [recordedAt.node] : alike;
  const likeliest = similar.find((each) => portMeant(edge, side, each)) ?? similar[0];
  const advice = didYouMean(likeliest?.id, "Name an existing node, or remove the edge.");
  return {
    at,
    severity: severityOn(edge),
    message: `The edge's ${side} is ${quote(nodeId)}, but no node has that ${idNounOf(scope.file)}.${advice}`,
    fixes() {
      const better = suggestionFixes(similar, (each) => retargetAll(scope, edges, side, each));
      // Another record of the edge has it connected, so it is only half written.
      return recordedAt ? [...better, ...removeEdgesFix(scope, edges)] : orRemoveEdges(scope, edges, better);
    },
  };
}

function retargetAll(scope: Scope, edges: readonly GraphEdge[], side: Side, node: GraphNode): Fix | undefined {
  const fixes = edges.flatMap((edge) => retarget(scope, edge, side, node) ?? []);
  return fixes.length === edges.length ? { ...fixes[0]!, steps: fixes.flatMap(({ steps }) => steps) } : undefined;
}

/** The port of `node` that the edge's handle names, even where handles spell out the node's id. */
function portMeant(edge: GraphEdge, side: Side, node: GraphNode): Port | undefined {
  const { handle, nodeId, recordedAt } = edge[side];
  if (recordedAt) return recordedAt.port;
  const handles = [handle, handle?.replace(nodeId!, () => node.id)];
  return portsOn(node, side).find((port) => handles.includes(port.handle));
}

function retarget(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode): Fix | undefined {
  const port = portMeant(edge, side, node);
  const fits = port !== undefined || edge[side].handle === undefined || !knowsPortsOn(node, side);
  return fits && node.role !== "note" ? reattachFix(scope, edge, side, node, port) : undefined;
}
