// A workflow's nodes and values as plain data, whole.
import { Censor } from "../compare/censor";
import { ComparedValue } from "../compare/compared-value";
import type { WorkflowFile } from "../contract/dialect";
import type { EdgeEnd, Graph, GraphNode, Port, Setting } from "../graph/model";
import { edgesAt } from "../graph/wiring";
import { findValue, type FoundNode } from "../operations/editing/names";
import { MASK } from "../secrets";
import { type ExactValue, exactValueAt } from "../syntax/exact-value";
import type { JsonPath } from "../syntax/path";
import { isEmpty, setMember } from "../syntax/value";
import { graphsInOrder, nodesInOrder, portName } from "./outline/order";

export type NodeData = {
  id: string;
  type?: string;
  title?: string;
  parent?: string;
  settings: Record<string, ExactValue>;
  inputs: PortData[];
  outputs: PortData[];
};

type PortData = { name: string; type?: string };

/** It has the keys of the edit that would make it. */
export type WireData = { source?: string; output?: string; target?: string; input?: string };

/** Reads values with their secrets masked, unless it is to `reveal` them. */
export class Values {
  private readonly censor: Censor | undefined;
  private readonly root: ComparedValue;

  constructor(
    private readonly file: WorkflowFile,
    reveal = false,
  ) {
    this.censor = reveal ? undefined : new Censor([file]);
    this.root = new ComparedValue(file.document, undefined, file.document.value);
  }

  at({ node }: FoundNode, path: string): ExactValue {
    const { setting, within } = findValue(node, path);
    return this.of(setting!, within);
  }

  node({ scope: { graph }, node }: FoundNode): NodeData & { wires: WireData[] } {
    const edges = new Set([...edgesAt(graph, node, "target"), ...edgesAt(graph, node, "source")]);
    return { ...this.nodeAlone(node), wires: Array.from(edges, (edge) => this.wire(edge)) };
  }

  outline(): { dialect: string; title?: string; graphs: ReturnType<Values["graph"]>[] } {
    const { dialect, workflow } = this.file;
    return {
      dialect: dialect.name,
      title: this.text(workflow.title),
      graphs: graphsInOrder(workflow.graphs).map((graph) => this.graph(graph)),
    };
  }

  private graph(graph: Graph): { id?: string; title?: string; nodes: NodeData[]; wires: WireData[] } {
    const [id, title] = [this.text(graph.id), this.text(graph.title)];
    return {
      id,
      title,
      nodes: nodesInOrder(graph).map((node) => this.nodeAlone(node)),
      wires: graph.edges.map((edge) => this.wire(edge)),
    };
  }

  private nodeAlone(node: GraphNode): NodeData {
    const settings: Record<string, ExactValue> = {};
    for (const setting of node.settings) setMember(settings, this.text(setting.name), this.of(setting, []));
    const portOf = ({ id, type }: Port): PortData => ({ name: this.text(id), type: this.text(type) });
    const [type, title, parent] = [node.type, node.title, node.parent?.id].map((text) => this.text(text));
    return {
      id: this.text(node.id),
      type,
      title,
      parent,
      settings,
      inputs: node.inputs.map(portOf),
      outputs: node.outputs.map(portOf),
    };
  }

  private wire({ source, target }: Record<"source" | "target", EdgeEnd>): WireData {
    const [from, output, to, input] = [source.nodeId, portName(source), target.nodeId, portName(target)].map((text) =>
      this.text(text),
    );
    return { source: from, output, target: to, input };
  }

  private text<T extends string | undefined>(text: T): T {
    return this.censor ? this.censor.mask(text) : text;
  }

  /** A value is secret if any of its copies is. */
  private of({ path, copies = [] }: Setting, within: JsonPath): ExactValue {
    const mask = (value: ExactValue, places: ComparedValue[]): ExactValue => {
      if (!(value instanceof Object)) {
        if (!isEmpty(places[0]!.value) && places.some((place) => this.censor?.isSecret(place))) return MASK;
        return typeof value === "string" ? this.text(value) : value;
      }
      const below = (step: string | number): ComparedValue[] => places.map((place) => place.child(step));
      if (Array.isArray(value)) return value.map((item, index) => mask(item, below(index)));
      return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [this.text(key), mask(member, below(key))]),
      );
    };
    const places = [path, ...copies].map((each) => this.root.at([...each, ...within]));
    return mask(exactValueAt(this.file.document, [...path, ...within]) ?? null, places);
  }
}
