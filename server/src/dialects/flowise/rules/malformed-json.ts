import type { Rule } from "../../../contract/rule";
import { parseJson } from "../../../syntax";
import { quote } from "../../../text/wording";
import type { FlowiseWorkflow } from "../model";

/** Digits can stand for a variable both inside a string and outside one. */
const PLACEHOLDER = /\{\{[^{}]{1,500}\}\}/g;

export const malformedJson: Rule<FlowiseWorkflow> = {
  id: "malformed-json",
  severity: "error",
  docs: {
    summary: "A Flowise setting that the server parses does not hold the JSON that it expects.",
    why: "The node fails when it runs. An iteration needs a list, and `promptValues` must parse.",
    fix: "Correct the text.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "each_0", "type": "iteration", "data": { "name": "iterationAgentflow",
-  "inputs": { "iterationInput": "apples, pears" } } }] }
+  "inputs": { "iterationInput": "[\\"apples\\", \\"pears\\"]" } } }] }`,
  },
  checkWiredNode({ graph }, node, report) {
    if (graph.idle.has(node)) return;
    for (const { name, value, path, blank } of node.settings) {
      if (typeof value !== "string" || value === "" || blank) continue;
      // The server mends much in a list, and a variable can bring one.
      if (name === "iterationInput" && !value.includes("[") && !value.includes("{{")) {
        report({
          at: path,
          message: `The input of ${quote(node.id)} is not a list, so the run fails there. Write a JSON array, or a variable that holds one.`,
        });
      }
      const isParsed = name === "promptValues" || name === "functionInputVariables";
      const [error] = isParsed ? parseJson(value.replace(PLACEHOLDER, (text) => "1".repeat(text.length))).errors : [];
      if (error)
        report({
          at: { path, start: error.start, end: error.end },
          message: `${quote(name)} is not valid JSON, so the run fails. ${error.message}`,
        });
    }
  },
};
