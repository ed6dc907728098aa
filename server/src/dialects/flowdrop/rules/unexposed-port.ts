import type { EditStep } from "../../../contract/graph-edit";
import { disconnection } from "../../../contract/refs";
import { manualFix } from "../../../contract/rule";
import { type GraphNode, type Side, SIDES } from "../../../graph/model";
import { append, type Change, remove, replace, set } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asArray, asObject, isEmpty, isObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { splitHandle } from "../handles";
import { configPathOf, type Flow, type FlowdropFile, type FlowdropRule, PORT_LISTS } from "../model";
import { hiddenPorts } from "../ports";

/** An edge end or a binding. */
interface Use {
  node?: GraphNode;
  port?: string;
  at: JsonPath;
  noun: "edge" | "binding";
  removal: () => EditStep[];
}

export const unexposedPort: FlowdropRule = {
  id: "unexposed-port",
  severity: "error",
  docs: {
    summary: "An edge or a workflow port uses a FlowDrop port that is not exposed.",
    why:
      "A server refuses an edge into (R7.a) or out of (R7.b) a hidden port, and a workflow port bound to one (R10). " +
      "It is a warning when only the port's `exposedByDefault` hides it, since an embedded node type can be stale.",
    fix: "Expose the port in the node's `config.ports`, or remove what uses it.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R7.a, R7.b and R10.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "text.1" }, { "id": "log.1", "data": { "config": { "ports": {
-    "inputs": [{ "id": "message", "exposed": false }] } } } }],
+    "inputs": [{ "id": "message", "exposed": true }] } } } }],
   "edges": [{ "source": "text.1", "target": "log.1", "targetHandle": "log.1-input-message" }] }`,
  },
  checkWiring(file, report) {
    for (const flow of file.workflow.flows) {
      for (const side of SIDES) {
        for (const [node, uses] of groupBy(usesOf(file, flow, side), (use) => use.node)) {
          const hidden = hiddenPorts(file, node, side);
          for (const { port = "", at, noun, removal } of uses) {
            const hiding = hidden.get(port);
            if (!hiding) continue;
            report({
              at,
              severity: hiding.byOverride ? undefined : "warning",
              message: `The port ${quote(port)} of ${quote(node.id)} is not exposed. Expose it, or remove this ${noun}.`,
              related: [{ at: hiding.path, message: "The port is hidden here." }],
              fixes() {
                const change = hiding.byOverride ? replace(hiding.path, true) : override(file, node, side, port);
                const exposing = change ? [manualFix(`Expose ${quote(port)}`, [change])] : [];
                return [...exposing, manualFix(`Remove this ${noun}`, removal)];
              },
            });
          }
        }
      }
    }
  },
};

function usesOf(file: FlowdropFile, { graph, ports }: Flow, side: Side): Use[] {
  const ends = graph.edges.map((edge): Use => {
    const { node, nodeId, handle = "", handlePath } = edge[side];
    // A server does not check a handle that it cannot split.
    return {
      node,
      port: splitHandle(handle, side, nodeId)?.port,
      at: handlePath!,
      noun: "edge",
      removal: () => [disconnection({ file, graph }, edge)],
    };
  });
  const bindings = ports.flatMap((port) => (port.side === side ? port.bindings : []));
  return [
    ...ends,
    ...bindings.map((binding): Use => ({
      ...binding,
      at: binding.portPath,
      noun: "binding",
      removal: () => binding.records.map(remove),
    })),
  ];
}

/** Adds an override, with whatever is missing of `config.ports` around it. */
function override({ document }: FlowdropFile, node: GraphNode, side: Side, id: string): Change | undefined {
  const list = PORT_LISTS[side];
  const entry = { id, exposed: true };
  const configPath = configPathOf(node);
  const listPath = [...configPath, "ports", list];
  const overrides = document.valueAt(listPath);
  const index = asArray(overrides).findIndex((each) => asObject(each).id === id);
  if (index !== -1) return set([...listPath, index, "exposed"], true);
  if (Array.isArray(overrides)) return append(listPath, entry);

  const levels = [
    { path: listPath, value: [entry] },
    { path: [...configPath, "ports"], value: { [list]: [entry] } },
    { path: configPath, value: { ports: { [list]: [entry] } } },
  ];
  const level = levels.find(({ path }) => isObject(document.valueAt(path.slice(0, -1))));
  return level && isEmpty(document.valueAt(level.path)) ? set(level.path, level.value) : undefined;
}
