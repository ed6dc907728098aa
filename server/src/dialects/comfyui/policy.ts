// What workflows and prompts have in common in how they are judged.
import type { GraphEdge, GraphNode } from "../../graph/model";
import { upstreamOf } from "../../graph/traversal";
import type { RuleLevels } from "../../contract/options";

/** What the server rejects is an error, unless an extension may supply the input or do its own validation. */
export function serverChecks(isCertain: boolean): RuleLevels {
  const level = isCertain ? "error" : "warning";
  return { "missing-input": level, "invalid-value": level, "type-mismatch": level };
}

/**
 * The ids of the output nodes and of all that feeds them, which is all that the server validates. It passes over an
 * output that was left lying unconnected, as long as there is another to run.
 */
export function validatedIds(outputs: readonly GraphNode[], edges: readonly GraphEdge[]): Set<string> {
  const fed = new Set(edges.map(({ target }) => target.nodeId));
  const usable = outputs.filter(
    ({ id, definition }) => fed.has(id) || !definition?.inputs.some((spec) => spec.required),
  );
  const ends = (usable.length > 0 ? usable : outputs).map(({ id }) => id);
  return new Set([...ends, ...upstreamOf(edges, ends)]);
}
