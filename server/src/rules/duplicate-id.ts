import { idNounOf } from "../contract/dialect";
import { edgeIdMaker, holdsNumber } from "../contract/ids";
import { edgeRef, nodeRef } from "../contract/refs";
import { manualFix, type Report, type Rule, unsafeFix } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import { nodeIdMaker } from "../contract/writing/node-ids";
import { type GraphNode, nodesByUid, type Port } from "../graph/model";
import { remove, replace } from "../syntax/changes";
import { sameValue } from "../syntax/value";
import { nameMaker } from "../text/names";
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
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      checkNodes(scope, report);
      checkUids(scope, report);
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
      message: `Another node already has the ${idNounOf(scope.file)} ${quote(node.id)}. Give this one its own.`,
      related: [{ at: first.idAt, message: FIRST_USE }],
      fixes() {
        id ??= (freshId ??= nodeIdMaker(scope))(node);
        return [
          unsafeFix(`Change the ${idNounOf(scope.file)} to ${quote(id)}`, [
            { op: "rename", node: nodeRef(scope, node), id },
          ]),
        ];
      },
    });
  }
}

function checkUids({ graph }: Scope, report: Report): void {
  const nextUid = nameMaker((uid) => nodesByUid(graph).has(uid));
  for (const [{ uid }, first] of repeats(graph.nodes, (node) => node.uid?.value)) {
    let fresh: string | undefined;
    report({
      at: uid!.path,
      message: `${quote(first.id)} already has the id ${quote(uid!.value)}. Give this node its own.`,
      related: [{ at: first.uid!.path, message: FIRST_USE }],
      fixes: () => [unsafeFix("Give it a fresh id", [replace(uid!.path, (fresh ??= nextUid(uid!.value)))])],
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
      severity: edge.inert || first.inert || file.workflow.ignoresEdgeIds ? "warning" : undefined,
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
