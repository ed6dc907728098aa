// What workflows and prompts have in common in how they are judged.
import type { JsonPath } from "../../json/path";
import type { WorkflowFile } from "../dialect";
import type { RuleLevels } from "../options";

/** What the server rejects is an error, unless an extension may supply the input or do its own validation. */
export function serverChecks(isCertain: boolean): RuleLevels {
  const level = isCertain ? "error" : "warning";
  return { "missing-input": level, "invalid-value": level, "type-mismatch": level };
}

/** Node authors name their own inputs, and a bare `token` or `key` is as often a word of a prompt or a musical key. */
export const SECRET_NAME =
  /(?:^|[_. -])(?:password|api[_ -]?(?:key|token|secret)|(?:access|auth|hf)_?token|secret_?key|client_?secret)(?:_comfy_org)?$/i;

export function secretSettings({ workflow }: WorkflowFile): JsonPath[] {
  const paths: JsonPath[] = [];
  for (const graph of workflow.graphs) {
    for (const node of graph.nodes) {
      for (const { name, value, path, copies = [] } of node.settings) {
        if (typeof value === "string" && SECRET_NAME.test(name.slice(-40))) paths.push(path, ...copies);
      }
    }
  }
  return paths;
}
