// A group is a node that holds a flow. Its fields and outputs stand for those of the nodes inside, and name them in a
// `proxy`. The backend puts those nodes in the group's place, so their ids must be unique in the whole flow.
import type { Reference } from "../../contract/mentions";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphNode, Port } from "../../graph/model";
import { type Change, remove } from "../../syntax/changes";
import type { SourceDocument } from "../../syntax/document";
import { parentOf } from "../../syntax/path";
import { asObject, asString, isObject, type JsonObject } from "../../syntax/value";
import { oncePer } from "../../util/once";
import type { Group, LangflowFile, LangflowWorkflow } from "./read";

/** The fields, hidden ones included, and the outputs of a group. */
function membersOf({ node }: Group): Pick<Port, "id" | "path">[] {
  return [...node.settings.map(({ name, path }) => ({ id: name, path: parentOf(path) })), ...node.outputs];
}

function proxyOf(
  document: SourceDocument,
  { path }: Pick<Port, "path">,
  key: "id" | "field" | "name",
): string | undefined {
  return asString(document.valueAt([...path!, "proxy", key]));
}

/** A group's fields, by the id of the node and the name of the field that each takes the place of. */
export const proxiesIn = oncePer((template: JsonObject) => {
  const proxies = new Map<string, Map<string, JsonObject>>();
  for (const entry of Object.values(template).filter(isObject)) {
    const { id, field } = asObject(entry.proxy);
    if (typeof id !== "string" || typeof field !== "string") continue;
    proxies.set(id, (proxies.get(id) ?? new Map<string, JsonObject>()).set(field, entry));
  }
  return proxies;
});

/** The output that stands for the inner output of this name. Some versions kept that name in the group's edges. */
export function outputStandingFor(document: SourceDocument, node: GraphNode, name: string): Port | undefined {
  return node.outputs.find((output) => proxyOf(document, output, "name") === name);
}

export function proxyReferences({ document, workflow }: LangflowFile): Reference[] {
  return workflow.groups.flatMap((group) =>
    membersOf(group).flatMap((member): Reference | [] => {
      const name = proxyOf(document, member, "id");
      if (name === undefined) return [];
      const { inner: graph } = group;
      const at = { path: [...member.path!, "proxy", "id"] };
      const why = "No node in the group has that id.";
      return { graph, kind: "node", name, at, known: graph.nodesById, severity: "warning", why };
    }),
  );
}

/** Removes what the groups around these nodes show of them, and the edges attached there. */
export function removeProxies({ file, graph }: Scope<LangflowWorkflow>, nodes: readonly GraphNode[]): Change[] {
  const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
  return withdraw(file, graph, (member) => ids.has(proxyOf(file.document, member, "id")));
}

function withdraw(file: LangflowFile, inner: Graph, goes: (member: Pick<Port, "path">) => boolean): Change[] {
  const group = file.workflow.groups.find((each) => each.inner === inner);
  if (!group) return [];
  const { document } = file;
  const members = membersOf(group).filter(goes);
  const names = new Set<string | undefined>(members.map(({ id }) => id));
  const edges = group.outer.edges.filter(({ source, target }) =>
    [source, target].some(({ node, handle }) => node === group.node && names.has(handle)),
  );
  const goesInTurn = (member: Pick<Port, "path">): boolean =>
    proxyOf(document, member, "id") === group.node.id &&
    names.has(proxyOf(document, member, "field") ?? proxyOf(document, member, "name"));
  return [...[...members, ...edges].map(({ path }) => remove(path!)), ...withdraw(file, group.outer, goesInTurn)];
}
