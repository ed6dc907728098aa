import { type Graph, type GraphEdge, type GraphNode, recordsOf, type Side } from "../graph/model";
import type { JsonPath } from "../syntax/path";
import { isEmpty } from "../syntax/value";
import type { AlignedGraph } from "./align";
import { Censor } from "./censor";
import { compareValues, type Difference, isHollow } from "./compare";
import { endsOf } from "./cutting";
import { pairRecords, type Version } from "./marking";
import type { ChangeKind, NodeChange, SubgraphChange, ValueChanges, WireChange, WireEnd, WorkflowDiff } from "./model";
import { mapPair, type Pair } from "./pairing";
import { describeValue, dropMirroredChanges, isRetyping, type Names, namesInNode, namesWithin } from "./values";

/** Compares the parts of two aligned files, and describes those that differ. */
export class Report {
  private builtCensor: Censor | undefined;

  constructor(
    private readonly versions: Pair<Version>,
    private readonly maxValues: number,
  ) {}

  /** Looking for secrets reads both texts again, so it waits until there is something to show. */
  private get censor(): Censor {
    return (this.builtCensor ??= new Censor([this.versions.before.file, this.versions.after.file]));
  }

  valuesAt(paths: Pair<JsonPath>): ValueChanges {
    const differences = this.compare(paths);
    return differences.length === 0 ? { values: [] } : this.describe(differences, mapPair(paths, namesWithin));
  }

  subgraph({ graphs: { before, after } }: AlignedGraph): SubgraphChange[] {
    const { id, title } = (after ?? before)!;
    if (id === undefined) return [];
    const changes = before && after ? this.valuesAt({ before: before.path, after: after.path }) : { values: [] };
    if (before && after && changes.values.length === 0) return [];
    const change = !before ? "added" : !after ? "removed" : "changed";
    return [{ change, id: this.censor.mask(id), title: this.censor.mask(title), ...changes }];
  }

  nodes(aligned: AlignedGraph): NodeChange[] {
    const { removed, added, pairs } = aligned.nodes;
    // A subgraph's own inputs and outputs come and go with it.
    const isListed = (node: GraphNode): boolean =>
      node.role !== "boundary" || !!(aligned.graphs.before && aligned.graphs.after);
    return [
      ...removed.filter(isListed).map((node) => this.node("removed", node, aligned)),
      ...added.filter(isListed).map((node) => this.node("added", node, aligned, this.settingsOf(node))),
      ...pairs.flatMap((pair) => this.changedNode(pair, aligned) ?? []),
    ];
  }

  wires(aligned: AlignedGraph): WireChange[] {
    const { removed, added, pairs } = aligned.edges;
    return [
      ...removed.map((edge) => this.wire("removed", edge, aligned)),
      ...added.map((edge) => this.wire("added", edge, aligned)),
      ...pairs.flatMap((pair) => {
        const changes = this.valuesAt(mapPair(pair, ({ path }) => path));
        return changes.values.length === 0 ? [] : this.wire("changed", pair.after, aligned, changes);
      }),
    ];
  }

  moves(aligned: AlignedGraph): WorkflowDiff["moved"] {
    return aligned.moved.map(({ id }) => ({ id: this.censor.mask(id), subgraph: this.subgraphName(aligned) }));
  }

  private compare(paths: Pair<JsonPath>): Difference[] {
    const comparedValues = mapPair(paths, (path, age) => this.versions[age].root.at(path));
    return compareValues(comparedValues);
  }

  private describe(differences: readonly Difference[], names: Pair<Names>): ValueChanges {
    const values = endsOf(differences, this.maxValues).map((each) => describeValue(each, names, this.censor));
    return values.length < differences.length
      ? { values, omittedValues: differences.length - values.length }
      : { values };
  }

  private changedNode(nodes: Pair<GraphNode>, aligned: AlignedGraph): NodeChange | undefined {
    const { before, after } = nodes;
    const [own = [], ...further] = pairRecords(recordsOf(before), recordsOf(after)).map((paths) => this.compare(paths));
    if (own.length === 0 && further.every((each) => each.length === 0) && before.id === after.id) return undefined;
    const differences = dropMirroredChanges(own, further.flat(), nodes);
    const others = differences.filter((each) => !isRetyping(each, nodes));
    return {
      ...this.node("changed", after, aligned, this.describe(others, mapPair(nodes, namesInNode))),
      oldId: before.id === after.id ? undefined : this.censor.mask(before.id),
      oldType: others.length === differences.length ? undefined : this.censor.mask(before.type),
    };
  }

  private settingsOf(node: GraphNode): ValueChanges {
    const names = namesInNode(node);
    const differences = node.settings
      .map(({ path }) => this.versions.after.root.at(path))
      .filter((compared) => !compared.isApart && !isEmpty(compared.value) && !isHollow(compared))
      .map((after) => ({ before: after.emptied(), after }));
    return this.describe(differences, { before: names, after: names });
  }

  private node(
    change: ChangeKind,
    node: GraphNode,
    aligned: AlignedGraph,
    changes: ValueChanges = { values: [] },
  ): NodeChange {
    const [type, title] = [node.type, node.title].map((text) => this.censor.mask(text));
    return { change, id: this.censor.mask(node.id), type, title, subgraph: this.subgraphName(aligned), ...changes };
  }

  private wire(
    change: ChangeKind,
    edge: GraphEdge,
    aligned: AlignedGraph,
    changes: ValueChanges = { values: [] },
  ): WireChange {
    const endOf = (side: Side): WireEnd => {
      const { nodeId, port, handle } = edge[side];
      return { node: this.censor.mask(nodeId), port: this.censor.mask(port?.id ?? handle) };
    };
    return {
      change,
      source: endOf("source"),
      target: endOf("target"),
      subgraph: this.subgraphName(aligned),
      ...changes,
    };
  }

  private subgraphName({ graphs }: AlignedGraph): string | undefined {
    const { id, title }: Graph = (graphs.after ?? graphs.before)!;
    return id === undefined ? undefined : this.censor.mask(title ?? id);
  }
}
