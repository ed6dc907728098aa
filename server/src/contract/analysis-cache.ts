import type { GraphNode } from "../graph/model";
import { type JsonPath, samePath } from "../syntax/path";
import type { JsonObject, MaybeJson } from "../syntax/value";
import type { Rule } from "./rule";
import type { Shape } from "./shape";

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
  /** What each rule found when it last ran. */
  readonly findings = new Map<Rule, unknown>();
  /** The last value that fitted each schema. */
  readonly fitted = new Map<Shape, MaybeJson>();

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
}
