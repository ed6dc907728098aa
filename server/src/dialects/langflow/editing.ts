import { randomText } from "../../graph/random";
import { quote } from "../../graph/wording";
import { FlowsiftError } from "../../json/error";
import type { Editing } from "../editing";
import type { Exporting } from "../exporting";
import { copiesOf, handleFor, QUOTE_MARK, writeHandle } from "./handles";

const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SUFFIX_LENGTH = 5;

/** The backend picks a node's class by this part of its id. */
function componentOf(id: string): string {
  return id.split("-", 1)[0]!;
}

export const editing: Editing = {
  freshId(_scope, node, isTaken, random) {
    for (;;) {
      const id = `${componentOf(node.id)}-${randomText(random, ID_ALPHABET, SUFFIX_LENGTH)}`;
      if (!isTaken(id)) return id;
    }
  },

  refuseRename(_scope, { id, role }, newId) {
    if (/["\\|]/.test(newId) || newId.includes(QUOTE_MARK)) {
      return `Handles cannot hold an id with a quotation mark, a backslash, "|" or "${QUOTE_MARK}".`;
    }
    if (role === "note" || componentOf(newId) === componentOf(id)) return undefined;
    return `Langflow picks the component by the start of the id, so it must begin with ${quote(`${componentOf(id)}-`)}.`;
  },

  reattach({ file: { json } }, edge, side, node, port) {
    const { object, string } = copiesOf(json, edge, side);
    const old = object.handle ?? string.handle;
    const handle = port ? handleFor(json, node, port) : old && { ...old, id: node.id };
    return handle ? writeHandle(json, edge, side, handle) : [];
  },
};

export const exporting: Exporting = {
  clone({ file }, { nodes }) {
    const group = nodes.find(({ path }) => file.json.valueAt([...path, "data", "node", "flow"]) != null);
    if (!group) return {};
    const reason = "It is a group, and the nodes inside the copy would keep their ids. Ungroup it first.";
    throw new FlowsiftError("refused", `Cannot clone ${quote(group.id)}. ${reason}`);
  },
};
