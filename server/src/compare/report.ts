import { type Graph, type GraphEdge, type GraphNode, recordsOf, type Side } from "../graph/model";
import { comesBeforeParent } from "../graph/traversal";
import { type JsonPath, PathMap, toPointer } from "../syntax/path";
import { isEmpty } from "../syntax/value";
import type { AlignedGraph } from "./align";
import { Censor } from "./censor";
import { compareValues, type Difference, isHollow } from "./compare";
import { endsOf } from "./cutting";
import { pairRecords, type Version } from "./marking";
import type {
  ChangeKind,
  LayoutChanges,
  NodeChange,
  SubgraphChange,
  ValueChange,
  ValueChanges,
  WireChange,
  WireEnd,
  WorkflowDiff,
} from "./model";
import { mapPair, type Pair } from "./pairing";
import {
  describeValue,
  dropMirroredChanges,
  isRetyping,
  type Names,
  namesInNode,
  namesWithin,
  shownAge,
} from "./values";

/** Compares the parts of two aligned files, and describes those that differ. */
export class Report {
  /** Those that have been described so far. */
  readonly changes = new Map<GraphNode | GraphEdge, NodeChange | WireChange>();
  private builtCensor: Censor | undefined;
  /** Of the parts that have been compared so far. */
  private readonly layoutDifferences: Difference[] = [];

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
    const changed = pairs.flatMap((pair) => this.changedNode(pair, aligned) ?? []);
    return [
      ...removed.filter(isListed).map((node) => this.node("removed", node, aligned)),
      ...added.filter(isListed).map((node) => this.node("added", node, aligned, this.settingsOf(node))),
      ...changed.filter(({ isAuthored }) => isAuthored).map(({ change }) => change),
      ...changed.filter(({ isAuthored }) => !isAuthored).map(({ change }) => change),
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

  /** Call it last. */
  layout(graphs: readonly AlignedGraph[], inDetail: boolean): LayoutChanges | undefined {
    if (this.layoutDifferences.length === 0) return undefined;
    const knownAs = new PathMap<string>();
    for (const { moved, edges } of graphs) {
      for (const { positionPath } of moved) if (positionPath) knownAs.set(positionPath, "");
      for (const { idPath } of edges.origins.keys()) if (idPath) knownAs.set(idPath, "wire ids");
    }
    const fields = this.layoutDifferences.map(({ after }) => knownAs.enclosing(after.path) ?? String(after.step));
    const names = namesWithin([]);
    return {
      fields: [...new Set(fields)].filter(Boolean).map((field) => this.censor.mask(field)),
      ...(inDetail ? this.describe(this.layoutDifferences, { before: names, after: names }) : { values: [] }),
    };
  }

  private compare(paths: Pair<JsonPath>): Difference[] {
    const differences = compareValues(mapPair(paths, (path, age) => this.versions[age].root.at(path)));
    for (const each of differences) if (each.kind === "layout") this.layoutDifferences.push(each);
    return differences.filter(({ kind }) => kind !== "layout");
  }

  private describe(differences: readonly Difference[], names: Pair<Names>): ValueChanges {
    const values = endsOf(differences, this.maxValues).map((each) => describeValue(each, names, this.censor));
    return values.length < differences.length
      ? { values, omittedValues: differences.length - values.length }
      : { values };
  }

  /** It is `isAuthored` if one of its author's settings changed, and those come first. */
  private changedNode(
    nodes: Pair<GraphNode>,
    aligned: AlignedGraph,
  ): { change: NodeChange; isAuthored: boolean } | undefined {
    const { before, after } = nodes;
    const [own = [], ...further] = pairRecords(recordsOf(before), recordsOf(after)).map((paths) => this.compare(paths));
    const placing = [...this.placeInList(nodes, aligned), ...this.orderOfBranches(after, aligned)];
    if ([own, placing, ...further].every((each) => each.length === 0) && before.id === after.id) return undefined;
    const differences = dropMirroredChanges(own, further.flat(), nodes);
    const others = differences.filter((each) => !isRetyping(each, nodes));
    const settings = mapPair(nodes, (node) => new PathMap(node.settings.map((each) => [each.path, !each.isStock])));
    const authored = new Set(others.filter((each) => settings[shownAge(each)].enclosing(each[shownAge(each)].path)));
    const sorted = [...authored, ...others.filter((each) => !authored.has(each))];
    const described = this.describe(sorted, mapPair(nodes, namesInNode));
    const change = this.node("changed", after, aligned, { ...described, values: [...described.values, ...placing] });
    change.oldId = before.id === after.id ? undefined : this.censor.mask(before.id);
    change.oldType = others.length === differences.length ? undefined : this.censor.mask(before.type);
    return { change, isAuthored: authored.size > 0 };
  }

  /** The order of nodes is layout, except that React Flow misplaces a child that comes before its parent. */
  private placeInList(nodes: Pair<GraphNode>, { graphs }: AlignedGraph): ValueChange[] {
    if (!nodes.after.parent || this.versions.after.file.dialect.inapplicable.includes("parent-order")) return [];
    const isEarly = mapPair(nodes, (node, age) => comesBeforeParent(graphs[age]!, node));
    if (isEarly.before === isEarly.after) return [];
    const places = mapPair(isEarly, (early) => (early ? "before its parent" : "after its parent"));
    return [{ change: "changed", name: "place in the list", pointer: toPointer(nodes.after.path), ...places }];
  }

  private orderOfBranches(node: GraphNode, { reordered }: AlignedGraph): ValueChange[] {
    return (reordered.get(node) ?? []).map((orders) => ({
      change: "changed",
      name: "order of branches",
      pointer: toPointer(node.path),
      ...mapPair(orders, (branches) => branches.map(({ id }) => this.censor.mask(id))),
    }));
  }

  private settingsOf(node: GraphNode): ValueChanges {
    const names = namesInNode(node);
    const stock = new Set(node.settings.filter(({ isStock }) => isStock).map(({ name }) => name));
    const differences = node.settings
      .map(({ path }) => this.versions.after.root.at(path))
      .filter((compared) => !compared.isApart && !isEmpty(compared.value) && !isHollow(compared))
      .map((after) => ({ before: after.emptied(), after }));
    const described = this.describe(differences, { before: names, after: names });
    for (const value of described.values) if (stock.has(value.name)) value.stock = true;
    return described;
  }

  private node(
    change: ChangeKind,
    node: GraphNode,
    aligned: AlignedGraph,
    changes: ValueChanges = { values: [] },
  ): NodeChange {
    const [type, title] = [node.type, node.title].map((text) => this.censor.mask(text));
    const entry = {
      change,
      id: this.censor.mask(node.id),
      type,
      title,
      subgraph: this.subgraphName(aligned),
      ...changes,
    };
    this.changes.set(node, entry);
    return entry;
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
    const entry = {
      change,
      source: endOf("source"),
      target: endOf("target"),
      subgraph: this.subgraphName(aligned),
      ...changes,
    };
    this.changes.set(edge, entry);
    return entry;
  }

  private subgraphName({ graphs }: AlignedGraph): string | undefined {
    const { id, title }: Graph = (graphs.after ?? graphs.before)!;
    return id === undefined ? undefined : this.censor.mask(title ?? id);
  }
}
