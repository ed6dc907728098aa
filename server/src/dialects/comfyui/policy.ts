// What workflows and prompts have in common in how they are judged.
import type { RuleLevels } from "../../contract/options";
import type { GraphNode } from "../../graph/model";
import type { NodeClasses } from "./catalogue";

/** What the server rejects is an error, unless the table may be stale, or an extension may supply or validate the input. */
export function serverChecks({ builtInFor }: NodeClasses, isCertain: boolean): RuleLevels {
  const level = isCertain && !builtInFor ? "error" : "warning";
  return {
    "missing-input": level,
    "invalid-value": level,
    "type-mismatch": level,
    "no-output-node": builtInFor ? "warning" : "error",
  };
}

/**
 * The server validates only output nodes and what feeds them. It passes over an output that was left lying
 * unconnected, as long as there is another to run, so that is no error. The built-in table gives none anyway.
 */
export function usableOutputs<T extends { node: GraphNode }>(
  outputs: readonly T[],
  isFed: (output: T) => boolean,
): readonly T[] {
  const usable = outputs.filter((output) => {
    const { definition } = output.node;
    return isFed(output) || definition?.origin === "built-in" || !definition?.inputs.some((spec) => spec.required);
  });
  return usable.some(({ node }) => node.definition) ? usable : outputs;
}
