import { type Fix, type Rule, safeFix } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import { asString } from "../../../syntax/value";
import { nameMaker } from "../../../text/names";
import { quote } from "../../../text/wording";
import { toolsOf } from "../components";
import type { RagflowWorkflow } from "../model";

export const unidentifiedTool: Rule<RagflowWorkflow> = {
  id: "unidentified-tool",
  severity: "info",
  docs: {
    summary: "A tool of a RAGFlow agent has no id of its own.",
    why: "The engine runs it all the same, but the editor finds a tool by its id. Without one, some versions cannot open its settings, and the others open those of the first tool of its kind.",
    fix: "Give the tool an id.",
    evidence: "RAGFlow's `web/src/pages/agent/store.ts`, and its pull request that mended a template.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [{ "id": "Agent:Scout", "data": { "label": "Agent", "form": { "tools": [{
+  "id": "Wikipedia:Lookup",
   "component_name": "Wikipedia" }] } } }] } }`,
  },
  checkWiring({ workflow }, report) {
    const agents = [...workflow.steps.values()].flatMap(({ node, form }) =>
      form?.operator === "Agent" ? { node, tools: toolsOf(form) } : [],
    );
    // The editor looks an id up among the tools of all agents.
    const taken = new Set(agents.flatMap(({ tools }) => tools.map(({ entry }) => entry.id)));
    const nextId = nameMaker((id) => taken.has(id));
    for (const { node, tools } of agents) {
      const seen = new Set<string>();
      for (const { entry, path, params } of tools) {
        const id = asString(entry.id);
        if (params.operator === "" || (id && seen.size < seen.add(id).size)) continue;
        const fresh = nextId(`${params.operator}:Tool0`);
        taken.add(fresh);
        const fault = id ? "shares its id with another" : 'has no "id"';
        report({
          at: id ? [...path, "id"] : path,
          message: `The tool ${quote(params.operator)} of ${quote(node.id)} ${fault}, so the editor may not open its settings. Give it one of its own.`,
          fixes: (): Fix[] => [safeFix("Give the tool an id", [set([...path, "id"], fresh)])],
        });
      }
    }
  },
};
