import { edgeIdMaker, holdsNumber } from "../contract/ids";
import { edgeRef, nodeRef } from "../contract/refs";
import { manualFix, type Report, type Rule, unsafeFix } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import { nodeIdMaker } from "../contract/writing/node-ids";
import type { GraphNode, Port } from "../graph/model";
import { remove } from "../syntax/changes";
import { sameValue } from "../syntax/value";
import { quote } from "../text/wording";
import { repeats } from "../util/collections";

const FIRST_USE = "It is first used here.";

export const duplicateId: Rule = {
  id: "duplicate-id",
  severity: "error",
  docs: {
    summary: "Two nodes, two edges, or two ports on one side of a node have the same id.",
    why: "The application rejects the file or silently keeps only one of them (FlowDrop R2, R3).",
    fix: "Give the later one a fresh id, then check which of the two each edge was meant for.",
    evidence: "FlowDrop's specification, R2 and R3. In a run of TradingFlow's scheduler, the last node with an id won.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [
   { "id": "load" },
-  { "id": "load" }] }
+  { "id": "load_2" }] }`,
  },
  checkNode(scope, node, report) {
    checkPorts(scope, node.inputs, "input", report);
    checkPorts(scope, node.outputs, "output", report);
  },
  checkGraph(file, report) {
    for (const scope of scopesOf(file)) {
      checkNodes(scope, report);
      checkEdges(scope, report);
    }
  },
};

function checkNodes(scope: Scope, report: Report): void {
  const { nodes, nodesById } = scope.graph;
  if (nodesById.size === nodes.length) return;
  let freshId: ((like: GraphNode) => string) | undefined;
  for (const [node, first] of repeats(nodes, ({ id }) => id)) {
    let id: string | undefined;
    report({
      at: node.idAt,
      message: `Another node already has the id ${quote(node.id)}. Give this one its own.`,
      related: [{ at: first.idAt, message: FIRST_USE }],
      fixes() {
        id ??= (freshId ??= nodeIdMaker(scope))(node);
        return [unsafeFix(`Change the id to ${quote(id)}`, [{ op: "rename", node: nodeRef(scope, node), id }])];
      },
    });
  }
}

function checkEdges(scope: Scope, report: Report): void {
  const { file, graph } = scope;
  let freshId: ((wanted: string) => string) | undefined;
  for (const [edge, first] of repeats(graph.edges, ({ id }) => id)) {
    const at = edge.idPath ?? edge.path;
    let id: string | undefined;
    report({
      at,
      severity: edge.inert || first.inert ? "warning" : undefined,
      message: `Another edge already has the id ${quote(edge.id!)}. Give this one its own.`,
      related: [{ at: first.idPath ?? first.path, message: FIRST_USE }],
      fixes() {
        id ??= (freshId ??= edgeIdMaker(graph))(edge.id!);
        const title = holdsNumber(file, { path: at }) ? "Give it a fresh id" : `Change the id to ${quote(id)}`;
        return [unsafeFix(title, [{ op: "connect", edge: edgeRef(scope, edge), id }])];
      },
    });
  }
}

function checkPorts({ file: { document } }: Scope, ports: readonly Port[], side: string, report: Report): void {
  for (const [{ id, idPath, path }, first] of repeats(ports, (port) => port.idPath && port.handle)) {
    report({
      at: idPath!,
      message: `This node already has an ${side} ${quote(id)}. Remove or rename one of them.`,
      related: [{ at: first.idPath!, message: FIRST_USE }],
      fixes() {
        if (!path || !first.path) return [];
        const isCopy = sameValue(document.valueAt(path), document.valueAt(first.path));
        return [(isCopy ? unsafeFix : manualFix)(`Remove this ${side}`, [remove(path)])];
      },
    });
  }
}
