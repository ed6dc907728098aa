// What workflows and prompts have in common in how they are judged.
import type { RuleLevels } from "../options";

/** What the server rejects is an error, unless an extension may supply the input or do its own validation. */
export function serverChecks(isCertain: boolean): RuleLevels {
  const level = isCertain ? "error" : "warning";
  return { "missing-input": level, "invalid-value": level, "type-mismatch": level };
}
