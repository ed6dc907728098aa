// Making whole again the nodes that a clone or a selection cuts off from the others.
import type { Writing } from "../../../contract/graph-writer";
import type { Reference } from "../../../contract/mentions";
import { nodeIdMaker } from "../../../contract/writing/node-ids";
import type { GraphNode } from "../../../graph/model";
import { type Change, rewrite, set } from "../../../syntax/changes";
import { isObject } from "../../../syntax/value";
import { nameMaker } from "../../../text/names";
import { quote, quoteList } from "../../../text/wording";
import { branchesOf, emptyCopyOf } from "../branches";
import { addEntries } from "../id-lists";
import { drawEdges, linkRecordsOf, relink } from "../links";
import { componentPath, type Link, linksInto, type RagflowWorkflow } from "../model";
import { ENTRY_IDS, HANDLE, isEntryId } from "../operators";
import { references } from "../references";
import { flowOf } from "../run/flow";
import { Drawing } from "./drawing";

/** Turns each output of a node that was left behind into an output of the entry node. */
export function adoptReferences({ file, note }: Writing<RagflowWorkflow>, dead: readonly Reference[]): Change[] {
  const entry = [...file.workflow.steps.values()].find(({ node }) => isEntryId(node.id));
  if (!entry || dead.length === 0) return [];
  const { id } = entry.node;
  const gone = new Set(dead.map(({ name }) => name));
  const origins = new Map<string, string>();
  const changes = references(file).flatMap(({ name, at, output }) => {
    if (!output || !gone.has(name)) return [];
    const key = `${name}_${output.name}`.replace(/\W/g, "_");
    origins.set(key, `${name}@${output.name}`);
    return rewrite({ ...at, end: output.at.end }, `${id}@${key}`);
  });

  const inputs = [...origins.keys()].map(
    (name) => [name, { name, type: "paragraph", optional: false, options: [] }] as const,
  );
  const isPipeline = id === "File";
  for (const settings of isPipeline ? [] : [entry.form, entry.params]) {
    if (!settings) continue;
    const path = [...settings.path, "inputs"];
    if (isObject(settings.values.inputs)) for (const [key, input] of inputs) changes.push(set([...path, key], input));
    else changes.push(set(path, Object.fromEntries(inputs)));
  }
  const advice = isPipeline ? " A pipeline takes only a file, so point it at the node that will supply it." : "";
  for (const [key, origin] of origins)
    note(`Input: ${quote(key)} of ${quote(id)}, which stands for ${quote(origin)}.${advice}`);
  return changes;
}

/** Leads an entry that has lost all its successors to the first of the nodes that are kept with it. */
export function reconnectEntry({ file, note }: Writing<RagflowWorkflow>, nodes: readonly GraphNode[]): Change[] {
  const { workflow } = file;
  const flow = flowOf(workflow);
  if (!flow || flow.reached.size > 1 || !nodes.includes(flow.entry.node)) return [];
  const source = flow.entry.node.id;
  const links = [...flow.stations.keys()]
    .filter(
      ({ id, parent, type = "" }) =>
        !parent && id !== source && !ENTRY_IDS.has(type) && linksInto(workflow, id).length === 0,
    )
    .map(({ id }): Link => ({ kind: "flow", source, target: id, handle: HANDLE.out }));
  if (links.length === 0) return [];
  const targets = links.map(({ target }) => target);
  note(`Connected ${quote(source)} to ${quoteList(targets, "and")}, which no run would reach otherwise.`);
  const lists = relink(workflow, [], links);
  if (workflow.layout.canvasPath) return [...lists, ...drawEdges(file, links)];
  return [...lists, ...addEntries(flow.entry.step.component!.downstream, targets)];
}

const LOOSE_END = { content: ["This branch is not connected yet."] };

/** Gives each Switch or Categorize node a Message node for the branches that lead nowhere. */
export function closeOff(scope: Writing<RagflowWorkflow>, nodes: readonly GraphNode[]): Change[] {
  const { workflow } = scope.file;
  const { graph, layout, steps } = workflow;
  const titles = new Set(graph.nodes.map(({ title }) => title));
  const freshTitle = nameMaker((title) => titles.has(title));
  const freshId = nodeIdMaker(scope);
  const drawing = new Drawing(scope.file);
  const changes: Change[] = [];
  for (const node of nodes) {
    const loose = branchesOf(workflow, steps.get(node.id)!).filter(emptyCopyOf);
    if (loose.length === 0) continue;
    const target = freshId({ id: "Message:" });
    drawing.addBeside(node, { id: target, operator: "Message", name: freshTitle("Unconnected_0"), form: LOOSE_END });
    for (const { handle } of loose) {
      const link: Link = { kind: "flow", source: node.id, target, handle };
      drawing.links.push(link);
      for (const { list } of linkRecordsOf(workflow, link)) changes.push(...addEntries(list, [target]));
    }
    if (layout.hasComponents) {
      const obj = { component_name: "Message", params: LOOSE_END };
      const component = { obj, downstream: [], upstream: loose.map(() => node.id), parent_id: node.parent?.id };
      changes.push(set(componentPath(workflow, target), component));
    }
    const names = quoteList(
      loose.map(({ name }) => name),
      "and",
    );
    scope.note(
      `Added ${quote(target)} to end ${names} of ${quote(node.id)}: RAGFlow refuses a branch that leads nowhere.`,
    );
  }
  return layout.canvasPath && drawing.links.length > 0 ? [...changes, ...drawing.changes()] : changes;
}
