import { edgeIdMaker, idMaker, reattachmentOf, type Scope, scopesOf, writeId } from "../contract/editing";
import { mentionsIn } from "../contract/mentions";
import { manualFix, type Report, type Rule, unsafeFix } from "../contract/rule";
import { repeats } from "../util/collections";
import { type GraphNode, type Port, SIDES } from "../graph/model";
import { quote } from "../text/wording";
import { type Change, remove, replace } from "../syntax/changes";
import { isWithin } from "../syntax/path";
import { sameValue } from "../syntax/value";

const FIRST_USE = "It is first used here.";

export const duplicateId: Rule = {
  id: "duplicate-id",
  severity: "error",
  docs: {
    summary: "Two nodes, two edges, or two ports on one side of a node have the same id.",
    why: "The application rejects the file or silently keeps only one of them (FlowDrop R2, R3).",
    fix: "Give the later one a fresh id, then check which of the two each edge was meant for.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [
   { "id": "load" },
-  { "id": "load" }] }
+  { "id": "load_2" }] }`,
  },
  check(file, report) {
    for (const scope of scopesOf(file)) {
      checkNodes(scope, report);
      checkEdges(scope, report);
      for (const node of scope.graph.nodes) {
        checkPorts(scope, node.inputs, "input", report);
        checkPorts(scope, node.outputs, "output", report);
      }
    }
  },
};

function checkNodes(scope: Scope, report: Report): void {
  const { nodes, nodesById } = scope.graph;
  if (nodesById.size === nodes.length) return;
  const freshId = idMaker(scope);
  for (const [node, first] of repeats(nodes, ({ id }) => id)) {
    let id: string | undefined;
    report({
      at: node.idAt,
      message: `Another node already has the id ${quote(node.id)}. Give this one its own.`,
      related: [{ at: first.idAt, message: FIRST_USE }],
      fixes() {
        const fresh = (id ??= freshId(node));
        return [unsafeFix(`Change the id to ${quote(fresh)}`, () => renumber(scope, node, fresh))];
      },
    });
  }
}

/** The node takes along what is plainly its own: the repeats of its id inside it, and edges to ports that only it has. */
function renumber(scope: Scope, node: GraphNode, id: string): Change[] {
  const { file, graph } = scope;
  const inside = mentionsIn(file).filter(
    ({ nodeId, at, role }) => nodeId === node.id && role !== "reference" && isWithin(at.path, node.path),
  );
  const wires = graph.edges.flatMap((edge) =>
    SIDES.filter((side) => edge[side].node === node).flatMap(
      (side) => reattachmentOf(scope, edge, side, { ...node, id }, edge[side].port) ?? [],
    ),
  );
  return [
    ...inside.map(({ at }) => writeId(file, at, id)),
    ...wires,
    ...(file.dialect.editing?.rename?.(scope, node, id) ?? []),
  ];
}

function checkEdges(scope: Scope, report: Report): void {
  const { file, graph } = scope;
  let freshId: ((wanted: string) => string) | undefined;
  for (const [edge, first] of repeats(graph.edges, ({ id }) => id)) {
    const at = edge.idPath ?? edge.path;
    const isNamed = typeof file.json.valueAt(at) === "string";
    let id: string | undefined;
    report({
      at,
      severity: edge.inert || first.inert ? "warning" : undefined,
      message: `Another edge already has the id ${quote(edge.id!)}. Give this one its own.`,
      related: [{ at: first.idPath ?? first.path, message: FIRST_USE }],
      fixes() {
        const renumbering = file.dialect.editing?.renumberEdge?.(scope, edge);
        if (!isNamed) return renumbering?.length ? [unsafeFix("Give it a fresh id", renumbering)] : [];
        id ??= (freshId ??= edgeIdMaker(graph))(edge.id!);
        return [unsafeFix(`Change the id to ${quote(id)}`, [replace(at, id)])];
      },
    });
  }
}

function checkPorts({ file: { json } }: Scope, ports: readonly Port[], side: string, report: Report): void {
  for (const [{ id, idPath, path }, first] of repeats(ports, (port) => port.idPath && port.handle)) {
    report({
      at: idPath!,
      message: `This node already has an ${side} ${quote(id)}. Remove or rename one of them.`,
      related: [{ at: first.idPath!, message: FIRST_USE }],
      fixes() {
        if (!path || !first.path) return [];
        const isCopy = sameValue(json.valueAt(path), json.valueAt(first.path));
        return [(isCopy ? unsafeFix : manualFix)(`Remove this ${side}`, [remove(path)])];
      },
    });
  }
}
