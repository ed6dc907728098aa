import type { GraphNode } from "../graph/model";
import { type JsonPath, samePath } from "../syntax/path";
import type { JsonObject } from "../syntax/value";
import type { FindingDraft, Rule } from "./rule";

interface KnownNode {
  path: JsonPath;
  dependencies: readonly unknown[];
  node: GraphNode | undefined;
}

/**
 * What was worked out about each node of a file, kept for its later versions under the same options. An edit makes
 * new objects only of the values that it touches, so the object that holds a node tells whether that has changed.
 */
export class AnalysisCache {
  private readonly nodes = new WeakMap<JsonObject, KnownNode>();
  private readonly findings = new Map<Rule, WeakMap<GraphNode, readonly FindingDraft[]>>();

  /**
   * The node that `read` makes of the object at `path`. `dependencies` lists, for comparing by identity, all else in
   * the file that the node or the findings of a rule about it alone could depend on.
   */
  node<N extends GraphNode | undefined>(
    object: JsonObject,
    path: JsonPath,
    read: () => N,
    dependencies: readonly unknown[] = [],
  ): N {
    const known = this.nodes.get(object);
    const isCurrent =
      known && samePath(known.path, path) && dependencies.every((each, index) => each === known.dependencies[index]);
    if (isCurrent) return known.node as N;
    const node = read();
    this.nodes.set(object, { path, dependencies, node });
    return node;
  }

  /** What `check` finds of one rule in one node. */
  findingsOf(rule: Rule, node: GraphNode, check: () => readonly FindingDraft[]): readonly FindingDraft[] {
    let byNode = this.findings.get(rule);
    if (!byNode) this.findings.set(rule, (byNode = new WeakMap()));
    const known = byNode.get(node);
    if (!known) {
      const fresh = check();
      byNode.set(node, fresh.map(withoutFixes));
      return fresh;
    }
    let fresh: readonly FindingDraft[] | undefined;
    return known.map((finding, index) => ({ ...finding, fixes: () => (fresh ??= check())[index]!.fixes?.() ?? [] }));
  }
}

/** Fixes belong to the version that they were found in, and would keep all of it in memory. */
function withoutFixes({ at, message, severity, related }: FindingDraft): FindingDraft {
  return { at, message, severity, related };
}
