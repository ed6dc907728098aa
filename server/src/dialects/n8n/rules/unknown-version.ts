import { manualFix, type Report, type Rule } from "../../../contract/rule";
import { allNodes } from "../../../contract/scope";
import type { GraphNode } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { quote, quoteList } from "../../../text/wording";
import { versionsOf } from "../catalogue/dump";
import type { NodeTypes } from "../catalogue/node-types";
import { asN8n, type N8nWorkflow } from "../model";
import { EXAMPLE_CATALOGUE } from "./example-catalogue";

export const unknownVersion: Rule<N8nWorkflow> = {
  id: "unknown-version",
  severity: "warning",
  docs: {
    summary: "The catalogue does not have an n8n node's `typeVersion`.",
    why: "A type with a separate implementation for each version cannot be loaded in another. Any other type runs whatever the number, so there this is a hint. Either way, the node's settings are not checked.",
    fix: "Update n8n, or use a version that it has and check the settings, whose meaning may differ.",
    evidence: "`VersionedNodeType.getNodeType` in n8n-workflow 2.44.1.",
  },
  example: {
    dialect: "n8n",
    catalogues: [EXAMPLE_CATALOGUE],
    diff: `
 { "nodes": [{ "name": "Table", "type": "n8n-nodes-acme.table",
-  "typeVersion": 3 }] }
+  "typeVersion": 2 }] }`,
  },
  checkGraph(file, report) {
    const { catalogue } = file.workflow;
    if (catalogue) for (const node of allNodes(file)) checkVersion(catalogue, node, report);
  },
};

function checkVersion(catalogue: NodeTypes, node: GraphNode, report: Report): void {
  const entries = catalogue.entriesOf(node.type ?? "")?.entries;
  const { typeVersion } = asN8n(node).raw;
  if (!entries || typeof typeVersion !== "number") return;
  const versions = entries.flatMap(versionsOf).sort((a, b) => b - a);
  if (versions.length === 0 || versions.includes(typeVersion)) return;
  const at = [...node.path, "typeVersion"];
  const nearest = versions.find((version) => version < typeVersion) ?? versions.at(-1)!;
  report({
    at,
    severity: entries.length > 1 ? undefined : "hint",
    message: `The catalogue has no version ${typeVersion} of ${quote(node.type!)}. Use ${quoteList(versions)}, or update n8n.`,
    fixes: () => [manualFix(`Change to ${nearest}`, [replace(at, nearest)])],
  });
}
