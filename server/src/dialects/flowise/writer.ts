import { canvasWriter, connectOnCanvas } from "../../contract/canvas/writer";
import type { Connection, ConnectionEnd, GraphWriter, Writing } from "../../contract/graph-writer";
import { copyRecords } from "../../contract/writing/copying";
import { type IdWord, vetRenamings, whyMisread } from "../../contract/writing/node-ids";
import { renameMentions } from "../../contract/writing/renaming";
import { type GraphNode, type Port, SIDES } from "../../graph/model";
import { appendEach, type Change, type NewValue, replace, set } from "../../syntax/changes";
import { quote } from "../../text/wording";
import { branchCountOf, rootsOf } from "./agentflow/structure";
import { AGENTFLOW_VARIABLES } from "./built-in-variables";
import { adoptReferences } from "./extraction";
import { addMirrors, clearMirror, clearMirrorsOf, mirrorOf, mirrorsIn, mirrorText } from "./mirrors";
import type { FlowiseWorkflow } from "./model";
import { refuse } from "../../syntax/error";
import { componentsFor } from "./components";
import { followBranches, followChoice, newNode } from "./create";

/** From the server's `buildAgentGraph.ts`. */
const ID_WORDS: readonly IdWord[] = [
  { pattern: /seqCondition/, meaning: "is how Flowise knows a condition, and finds its branches" },
  { pattern: /seqToolNode/, meaning: "is how Flowise knows a tool node, and asks for its approval" },
];

export const writer: GraphWriter<FlowiseWorkflow> = {
  ...canvasWriter,

  add(writing, created, copied) {
    const components = componentsFor(writing.file.options);
    const records = created.map((node) => {
      const component = components.get(node.type) ?? refuse(`${quote(node.type)} is not a known node type.`);
      return [writing.graph.nodesPath!, newNode(node, component)] as const;
    });
    // Edges from outside are not copied, so neither are their mirrors.
    const outside = copied.nodes.flatMap(mirrorsIn).filter(({ sourceId }) => !copied.newIds.has(sourceId));
    return [...appendEach(writing.file.document, records), ...copyRecords(writing, copied, outside.map(clearMirror))];
  },

  remove(writing, nodes, edges) {
    const { graph } = writing;
    const ids = new Set(nodes.map(({ id }) => id));
    const ofNodes = graph.nodes.flatMap(mirrorsIn).filter(({ sourceId }) => ids.has(sourceId));
    return [
      ...ofNodes.map(clearMirror),
      ...clearMirrorsOf(graph, edges),
      ...canvasWriter.remove(writing, nodes, edges),
    ];
  },

  rename(writing, newIds) {
    vetRenamings(newIds, (node, newId) => whyNotId(writing, node, newId));
    for (const [{ id, type }, newId] of newIds) {
      if (type === undefined || !id.includes(type) || newId.includes(type)) continue;
      writing.note(`A caller's "overrideConfig" can single a node out only by an id that holds ${quote(type)}.`);
    }
    return renameMentions(writing, newIds);
  },

  // The engine takes a node for part of an iteration only if it has this too.
  move: (writing, moves) => [
    ...canvasWriter.move(writing, moves),
    ...moves.flatMap(({ node, parent }) => (parent ? set([...node.path, "extent"], "parent") : [])),
  ],

  connect,

  set: (writing, assignments) => [
    ...canvasWriter.set(writing, assignments),
    ...assignments.flatMap((assignment) => followBranches(writing.graph, assignment)),
    ...assignments.flatMap((assignment) => followChoice(writing, assignment)),
    // The server reads this copy.
    ...assignments.flatMap(({ node, name, value }) =>
      name === "credential" && value !== undefined ? set([...node.path, "data", name], value) : [],
    ),
  ],
  complete: (writing, _nodes, dead) => [...adoptReferences(writing, dead), ...connect(writing, startingEdges(writing))],
};

/** An agentflow may have one node that no edge enters, so Start leads to each that was cut off from what came before. */
function startingEdges({ graph }: Writing): Connection[] {
  const start = graph.nodes.find(({ isEntry }) => isEntry);
  const endAt = (node: GraphNode, port: Port | undefined): ConnectionEnd => ({
    nodeId: node.id,
    node,
    port,
    handle: port?.handle,
  });
  if (!start) return [];
  return rootsOf(graph)
    .filter(({ isEntry }) => !isEntry)
    .map((node) => ({ source: endAt(start, start.outputs[0]), target: endAt(node, node.inputs[0]), sides: SIDES }));
}

function whyNotId({ file, graph }: Writing<FlowiseWorkflow>, node: GraphNode, newId: string): string | undefined {
  if (/[^\p{L}\p{N}_]/u.test(newId)) return 'Use only letters, digits and "_".';
  if (Object.hasOwn(AGENTFLOW_VARIABLES, newId)) return "It is the name of a built-in variable.";
  if (file.workflow.agentflows.has(graph) && /^\d/.test(newId)) {
    return "Flowise would take a leading digit for the number of the node's output.";
  }
  return whyMisread(ID_WORDS, node, newId);
}

function connect(writing: Writing<FlowiseWorkflow>, wanted: readonly Connection[]): Change[] {
  const { file, graph } = writing;
  const connections = wanted.map(withOwnHandles);
  const following: Change[] = [];
  const others = connections.filter(({ edge, source, target }) => {
    const mirror = edge && edge.target.port === target.port ? mirrorOf(edge) : undefined;
    if (mirror && mirror.sourceId !== source.nodeId) following.push(replace(mirror.path, mirrorText(source.nodeId!)));
    return !mirror;
  });
  const isAgentflow = file.workflow.agentflows.has(graph);
  return [
    ...following,
    ...clearMirrorsOf(
      graph,
      others.flatMap(({ edge }) => edge ?? []),
    ),
    ...addMirrors(file, others),
    ...connectOnCanvas(writing, connections, ({ source, target }) => ({
      id: [source.nodeId, source.handle, target.nodeId, target.handle].join("-"),
      type: isAgentflow ? "agentFlow" : "buttonedge",
      data: isAgentflow ? branchLabel(source) : undefined,
    })),
  ];
}

/** What the editor writes on an edge that leaves a decision. */
function branchLabel({ node, port }: ConnectionEnd): NewValue {
  const isHumanInput = node?.type === "humanInputAgentflow";
  const branch = node && branchCountOf(node) > 0 ? port?.id : undefined;
  return { edgeLabel: isHumanInput ? (branch === "0" ? "proceed" : "reject") : branch, isHumanInput };
}

/** A handle begins with its node's id, so one that is kept follows the end to its new node. */
function withOwnHandles(connection: Connection): Connection {
  const [source, target] = SIDES.map((side) => {
    const [old, end] = [connection.edge?.[side], connection[side]];
    const follows =
      old?.nodeId !== undefined && end.handle === old.handle && `${old.handle}-`.startsWith(`${old.nodeId}-`);
    return follows ? { ...end, handle: end.nodeId! + old.handle!.slice(old.nodeId!.length) } : end;
  });
  return { ...connection, source: source!, target: target! };
}
