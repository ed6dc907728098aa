import { replace } from "../../syntax/changes";
import type { Editing } from "../../contract/editing";
import type { Exporting } from "../../contract/exporting";
import { AGENTFLOW_VARIABLES } from "./completion";
import { adoptReferences } from "./extraction";
import { addMirror, clearMirror, clearMirrorsOf, mirrorOf, mirrorsIn, mirrorText } from "./mirrors";
import type { FlowiseWorkflow } from "./read";

export const editing: Editing<FlowiseWorkflow> = {
  refuseRename(_scope, _node, newId) {
    if (/[^\p{L}\p{N}_]/u.test(newId)) return 'Use only letters, digits and "_".';
    return Object.hasOwn(AGENTFLOW_VARIABLES, newId) ? "It is the name of a built-in variable." : undefined;
  },

  remove({ graph }, nodes, edges) {
    const ids = new Set(nodes.map(({ id }) => id));
    const ofNodes = graph.nodes.flatMap(mirrorsIn).filter(({ sourceId }) => ids.has(sourceId));
    return [...ofNodes.map(clearMirror), ...clearMirrorsOf(graph, edges)];
  },

  reattach({ file, graph }, edge, side, node, port) {
    if (side === "source") {
      const mirror = mirrorOf(edge);
      return mirror && mirror.sourceId !== node.id ? [replace(mirror.path, mirrorText(node.id))] : [];
    }
    const sourceId = edge.source.node?.id;
    if (!port || port === edge.target.port || sourceId === undefined) return [];
    return [...clearMirrorsOf(graph, [edge]), ...addMirror(file, node, port, sourceId)];
  },
};

export const exporting: Exporting<FlowiseWorkflow> = {
  // Edges from outside are not copied, so neither are their mirrors.
  clone: (_scope, { nodes, newIds }) => ({
    inCopies: nodes
      .flatMap(mirrorsIn)
      .filter(({ sourceId }) => !newIds.has(sourceId))
      .map(clearMirror),
  }),
  requiredNodes: ({ graph }) => graph.nodes.filter(({ type }) => type === "startAgentflow").map(({ id }) => id),
  adoptReferences,
};
