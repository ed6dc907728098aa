// What every edit of a graph must leave true. Each check counts the edits that were made and those that were refused.
import { expect } from "vitest";
import { deleteNodes, exportWorkflow, FlowsiftError, rename } from "../../server/src";
import { disconnection, nodeRef, reattachment } from "../../server/src/contract/refs";
import { requireWorkflow } from "../../server/src/dialects/open";
import { editFile } from "../../server/src/operations/edit";
import { makeRandom, pick } from "../../server/src/util/random";
import { errorsOf } from "./harness";

export class Tally {
  made = {};
  refused = {};

  /** The result of an edit, or nothing if it is refused. */
  async attempt(kind, edit) {
    try {
      const result = await edit();
      this.made[kind] = (this.made[kind] ?? 0) + 1;
      return result;
    } catch (error) {
      if (!(error instanceof FlowsiftError) || error.code !== "refused" || error.message.includes("bug")) throw error;
      (this.refused[kind] ??= []).push(error.message);
      return undefined;
    }
  }

  shareMade(kind) {
    return (this.made[kind] ?? 0) / ((this.made[kind] ?? 0) + (this.refused[kind]?.length ?? 0));
  }
}

const graphsOf = (text, options) => requireWorkflow(text, options).workflow.graphs;
const longerId = (id) => (/^[\d:]+$/.test(id) ? `${id}901` : `${id}Renamed`);

/** The rules of the errors in `after`, less as many of each as `before` had. */
function addedErrors(before, after) {
  const ruleOf = (error) => error.split(" ")[0];
  const spare = before.map(ruleOf);
  return after.map(ruleOf).filter((rule) => !(spare.includes(rule) && spare.splice(spare.indexOf(rule), 1)));
}

export async function renameEachAndBack(text, options, tally) {
  const withoutCounters = (source) => source.replace(/("(?:last_node_id|lastNodeId)": ?)\d+/g, "$1");
  const errors = errorsOf(text, options);
  const nodes = graphsOf(text, options).flatMap((graph) => graph.nodes.filter(({ role }) => role !== "boundary"));
  for (const id of new Set(nodes.map((node) => node.id))) {
    const renamed = await tally.attempt("rename", () => rename(text, id, longerId(id), options).text);
    if (renamed === undefined) continue;
    expect(addedErrors(errors, errorsOf(renamed, options)), id).toEqual([]);
    expect(withoutCounters(rename(renamed, longerId(id), id, options).text) === withoutCounters(text), id).toBe(true);
  }
}

/** On the first, a middle and the last node. */
export async function deleteCloneAndPromote(text, options, tally) {
  const isSound = errorsOf(text, options).length === 0;
  const ids = graphsOf(text, options)[0]?.nodes.map(({ id }) => id) ?? [];
  /** The errors of a result, less the foreseen ones that its notes name. */
  const untold = ({ text, notes }, foreseen) =>
    errorsOf(text, options).filter(
      (error) => !foreseen.some((rule) => error.startsWith(`${rule} `) && notes.join().includes(`[${rule}]`)),
    );
  for (const id of new Set([ids[0], ids[ids.length >> 1], ids.at(-1)].filter(Boolean))) {
    const deleted = await tally.attempt("delete", () => deleteNodes(text, [id], options).text);
    if (deleted) {
      const [{ nodesById, edges }] = graphsOf(deleted, options);
      expect([nodesById.has(id), edges.filter(({ source, target }) => !source.node || !target.node)]).toEqual([
        false,
        [],
      ]);
    }
    const exported = (context) => exportWorkflow(text, { ...options, context, nodes: [id], seed: 1 });
    const cloned = await tally.attempt("clone", () => exported("clone"));
    if (cloned && isSound) expect(untold(cloned, ["extra-start"]), `clone ${id}`).toEqual([]);
    const part = await tally.attempt("promote", () => exported("subgraph-promote"));
    // A RAGFlow pipeline has no inputs that a reference can be turned into, so one that is cut is reported as dead.
    const isPipeline = options.dialect === "ragflow" && !text.includes('"begin"');
    // A part of a Flowise flow is seldom a whole one: its next user supplies the cut inputs, the start and the end.
    // A part of a Dify pipeline lacks its end too.
    const lacking =
      {
        flowise: ["missing-input", "missing-start", "missing-end"],
        dify: text.includes("rag_pipeline:") ? ["missing-end"] : [],
      }[options.dialect] ?? [];
    const foreseen = isPipeline ? ["dead-reference"] : lacking;
    if (part && isSound) expect(untold(part, foreseen), `promote ${id}`).toEqual([]);
  }
}

/** Each gives one step of a batch, on a node and an edge that are chosen at random. */
const STEPS = {
  move: (scope, { node }) => ({ op: "move", node: nodeRef(scope, node), position: { x: 12, y: 34 } }),
  set: (scope, { node }) => {
    const setting = node.settings.find(({ value }) => typeof value === "string");
    return setting && { op: "set", node: nodeRef(scope, node), setting: setting.name, value: 'a "new" value' };
  },
  disconnect: (scope, { edge }) => edge && disconnection(scope, edge),
  connect: (scope, { edge, other }) =>
    edge?.source.node &&
    other.target.node && {
      op: "connect",
      source: { node: nodeRef(scope, edge.source.node), port: edge.source.handle },
      target: { node: nodeRef(scope, other.target.node), port: other.target.handle },
    },
  reattach: (scope, { edge, other }) =>
    other?.source.node && reattachment(scope, edge, "source", other.source.node, other.source.handle),
};

function editsOf(text, options, random) {
  const file = requireWorkflow(text, options);
  const graph = pick(
    random,
    file.workflow.graphs.filter(({ nodes }) => nodes.length > 0),
  );
  if (!graph) return [];
  const chosen = { node: pick(random, graph.nodes), edge: pick(random, graph.edges), other: pick(random, graph.edges) };
  const { id } = chosen.node;
  const exported = (context) => () => exportWorkflow(text, { ...options, context, nodes: [id], seed: 1 });
  return [
    ["rename", () => rename(text, id, longerId(id), options)],
    ["delete", () => deleteNodes(text, [id], options)],
    ["clone", exported("clone")],
    ...(options.dialect === "comfyui" ? [["promote", exported("subgraph-promote")]] : []),
    ...Object.entries(STEPS).flatMap(([kind, stepOf]) => {
      const step = stepOf({ file, graph }, chosen);
      return step ? [[kind, () => editFile(file, [step])]] : [];
    }),
  ];
}

/** Edits one after another, none of which may add an error that its notes do not name. */
export async function editAtRandom(original, options, tally, { seed, length }) {
  const random = makeRandom(seed + original.length);
  let [text, errors] = [original, errorsOf(original, options)];
  const history = [];
  while (history.length < length) {
    const [kind, edit] = pick(random, editsOf(text, options, random)) ?? [];
    if (!kind) return;
    history.push(kind);
    const result = await tally.attempt(kind, edit);
    if (!result) continue;
    const after = errorsOf(result.text, options);
    const isNamed = (rule) => result.notes.some((note) => note.endsWith(`[${rule}]`) || note.includes(` ${rule}`));
    expect(
      addedErrors(errors, after).filter((rule) => !isNamed(rule)),
      history.join(", "),
    ).toEqual([]);
    [text, errors] = [result.text, after];
  }
}
