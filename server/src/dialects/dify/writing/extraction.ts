// Making a workflow that runs out of nodes that were cut from a larger one.
import type { Connection, ConnectionEnd, Writing } from "../../../contract/graph-writer";
import type { Reference } from "../../../contract/mentions";
import { type GraphNode, type Port, SIDES } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { appendEach, type Change, type NewValue, rewrite } from "../../../syntax/changes";
import { freshName } from "../../../text/names";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { flowOf } from "../flow";
import { dataPath } from "../model";

/** Edges from the start to each node that was cut off from what came before it. */
export function startingEdges({ graph }: Writing, start: GraphNode, nodes: readonly GraphNode[]): Connection[] {
  const endAt = (node: GraphNode, port: Port): ConnectionEnd => ({ nodeId: node.id, node, port, handle: port.handle });
  return nodes
    .filter((node) => node.inputs[0] && !flowOf(graph).containerOf(node) && !edgesAt(graph, node, "target")[0])
    .map((node) => ({ source: endAt(start, start.outputs[0]!), target: endAt(node, node.inputs[0]!), sides: SIDES }));
}

/** Makes an input of the start node of each output that came from a node left behind. */
export function adoptReferences({ file, note }: Writing, start: GraphNode, dead: readonly Reference[]): Change[] {
  const taken = new Set(start.results?.map(({ name }) => name));
  const changes: Change[] = [];
  const inputs: NewValue[] = [];
  const byOutput = groupBy(dead, ({ name, output, asksForNoResult }) =>
    output && !asksForNoResult ? `${name}.${output.name}` : undefined,
  );
  for (const [origin, uses] of byOutput) {
    const wanted = uses[0]!.output!.name;
    const variable = taken.has(wanted) ? freshName(wanted, (name) => taken.has(name)) : wanted;
    taken.add(variable);
    inputs.push({ label: variable, required: true, type: "paragraph", variable });
    for (const { at, output } of uses) changes.push(rewrite(at, start.id), rewrite(output!.at, variable));
    note(`Input: the text variable ${quote(variable)} of the start node, which stands for ${quote(origin)}.`);
  }
  const list = dataPath(start, "variables");
  return [
    ...changes,
    ...appendEach(
      file.document,
      inputs.map((input) => [list, input]),
    ),
  ];
}
