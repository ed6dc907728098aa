import { SEVERITIES, type Severity } from "../contract/options";
import { levelOf, type Rule } from "../contract/rule";
import type { Scope } from "../contract/scope";
import type { InputSpec } from "../graph/catalogue";
import type { GraphNode } from "../graph/model";

/** How much a departure from a node's definition matters: less if that may be stale, and less again if the node does not run. */
export function severityAt(
  { file, graph }: Scope,
  rule: Rule,
  node: GraphNode | undefined,
  spec?: InputSpec,
): Severity {
  const level = spec?.isEnforced ? 0 : SEVERITIES.indexOf(levelOf(file, rule) as Severity);
  const certain = node?.definition?.origin === "built-in" ? Math.max(level, SEVERITIES.indexOf("warning")) : level;
  return SEVERITIES[certain + Number(graph.idle.has(node))] ?? "hint";
}
