import { type Report, type Rule, unsafeFix } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import { nodesByUid } from "../../../graph/model";
import { remove, replace } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asArray, asString, type JsonObject, mapObjects } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { repeats } from "../../../util/collections";
import { rootOf } from "../model";

export const invalidGroup: Rule = {
  id: "invalid-group",
  severity: "error",
  docs: {
    summary: "An n8n node group is empty, repeats another's id or name, or lists a node that it cannot have.",
    why: "n8n refuses to save the workflow. A group lists nodes by id, and a node can be in one group only.",
    fix: "Take the entry out of the group, or remove the group.",
    evidence: "Runs of `validateWorkflowGroups` in n8n-workflow 2.44.1.",
  },
  example: {
    dialect: "n8n",
    diff: `
 { "nodes": [{ "id": "a1", "name": "Fetch" }],
-  "nodeGroups": [{ "id": "g1", "name": "Input", "nodeIds": ["Fetch"] }] }
+  "nodeGroups": [{ "id": "g1", "name": "Input", "nodeIds": ["a1"] }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      const groups = mapObjects(rootOf(scope).nodeGroups, [...scope.graph.path, "nodeGroups"], (group, path) => ({
        group,
        path,
      }));
      for (const key of ["id", "name"]) {
        for (const [{ path }] of repeats(groups, ({ group }) => asString(group[key])))
          report({ at: [...path, key], message: `Another group already has this ${key}. Give this one its own.` });
      }
      const grouped = new Set<string>();
      for (const { group, path } of groups) checkMembers(scope, group, path, grouped, report);
    }
  },
};

function checkMembers({ graph }: Scope, group: JsonObject, path: JsonPath, grouped: Set<string>, report: Report): void {
  const members = asArray(group.nodeIds);
  const removal = unsafeFix("Remove the group", [remove(path)]);
  if (members.length === 0)
    report({ at: path, message: "This group has no nodes. Remove it.", fixes: () => [removal] });
  members.forEach((member, index) => {
    const [id, at] = [asString(member) ?? "", [...path, "nodeIds", index]];
    const [node] = nodesByUid(graph).get(id) ?? [];
    if (node && !grouped.has(id) && grouped.add(id)) return;
    const meant = node ? undefined : graph.nodesById.get(id)?.uid?.value;
    const fact = node ? `${quote(node.id)} is in a group already` : `No node has the id ${quote(id)}`;
    const leaving = members.length === 1 ? removal : unsafeFix("Take it out of the group", [remove(at)]);
    report({
      at,
      message: `${fact}. ${meant ? "A group lists ids, and this is a name." : "Take it out of this group."}`,
      fixes: () => [meant ? unsafeFix("Use the node's id", [replace(at, meant)]) : leaving],
    });
  });
}
