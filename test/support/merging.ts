// Makes the two sides of a merge from a real file, and reads what a merge gives.
import { deleteNodes, diff, FlowsiftError, formatDiff, rename } from "../../server/src";
import { disconnection } from "../../server/src/contract/refs";
import { allNodes } from "../../server/src/contract/scope";
import { requireWorkflow } from "../../server/src/dialects/open";
import { changeFile } from "../../server/src/edits/print";
import { editFile } from "../../server/src/operations/edit";
import { remove } from "../../server/src/syntax/changes";

const CONFLICT = /^(\uFEFF?)<{7} ours\r?\n([^]*?)^={7}\r?\n([^]*?)^>{7} theirs\r?\n/gm;

/** The text after pressing a button at each conflict. `sideOf` is a side, or gives one for each conflict. */
export function accept(text, sideOf) {
  return text.replace(CONFLICT, (_, mark, ours, theirs) => {
    return mark + { ours, theirs }[typeof sideOf === "string" ? sideOf : sideOf()];
  });
}

/** Each copy of an n8n node draws its own `uid` and address. */
function withoutUids(text, options) {
  const file = requireWorkflow(text, options);
  const removals = allNodes(file).flatMap(({ uid, path }) =>
    uid ? [uid.path, [...path, "webhookId"]].map(remove) : [],
  );
  return removals.length > 0 ? changeFile(file, removals).text : text;
}

/** How two texts differ in meaning, but for the ids of nodes. */
export function differences(before, after, options) {
  const found = diff(withoutUids(before, options), withoutUids(after, options), options);
  const nodes = found.nodes.filter(({ oldId, values }) => oldId === undefined || values.length > 0);
  const count = nodes.length + found.wires.length + found.values.length + found.subgraphs.length;
  return count === 0 ? "" : formatDiff({ ...found, nodes }, "text");
}

/** A version of a file that is being edited. Edits name nodes by the ids that they had in the base. */
export class Side {
  ids = new Map();

  constructor(text, options) {
    Object.assign(this, { text, options });
  }

  get scope() {
    const file = requireWorkflow(this.text, this.options);
    return { file, graph: file.workflow.graphs[0] };
  }

  id(original) {
    return this.ids.get(original) ?? original;
  }

  /** Whether the edit was made. */
  apply(edit) {
    try {
      const text = EDITS[edit.kind](this, edit);
      if (text) this.text = text;
      return Boolean(text);
    } catch (error) {
      if (error instanceof FlowsiftError && !error.message.includes("bug")) return false;
      throw error;
    }
  }

  step(stepOf) {
    const { scope } = this;
    const step = stepOf(scope, (id) => ({ id: this.id(id) }));
    return step && editFile(scope.file, [step]).text;
  }
}

const EDITS = {
  rename(side, { id, newId }) {
    const { text } = rename(side.text, side.id(id), newId, side.options);
    side.ids.set(id, newId);
    return text;
  },
  delete: (side, { id }) => deleteNodes(side.text, [side.id(id)], side.options).text,
  copy: (side, { id, newId }) => side.step((_, ref) => ({ op: "add", id: newId, copyOf: ref(id) })),
  move: (side, { id, position }) => side.step((_, ref) => ({ op: "move", node: ref(id), position })),
  set: (side, { id, setting, value }) => side.step((_, ref) => ({ op: "set", node: ref(id), setting, value })),
  disconnect: (side, { source, output, id, input }) =>
    side.step((scope) => {
      const isMeant = (end, node, port) => end.nodeId === side.id(node) && end.port?.id === port;
      const edge = scope.graph.edges.find(
        (each) => isMeant(each.source, source, output) && isMeant(each.target, id, input),
      );
      return edge && disconnection(scope, edge);
    }),
  connect: (side, { source, output, id, input }) =>
    side.step((_, ref) => ({
      op: "connect",
      source: { node: ref(source), port: output },
      target: { node: ref(id), port: input },
    })),
};
