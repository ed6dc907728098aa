// What workflows and prompts have in common in how they are judged.
import type { RuleLevels } from "../../contract/options";
import type { GraphNode } from "../../graph/model";

/** What the server rejects is an error, unless an extension may supply the input or do its own validation. */
export function serverChecks(isCertain: boolean): RuleLevels {
  const level = isCertain ? "error" : "warning";
  return { "missing-input": level, "invalid-value": level, "type-mismatch": level };
}

/**
 * The server validates only output nodes and what feeds them. It passes over an output that was left lying
 * unconnected, as long as there is another to run.
 */
export function usableOutputs<T extends { node: GraphNode }>(
  outputs: readonly T[],
  isFed: (output: T) => boolean,
): readonly T[] {
  const usable = outputs.filter(
    (output) => isFed(output) || !output.node.definition?.inputs.some((spec) => spec.required),
  );
  return usable.length > 0 ? usable : outputs;
}
