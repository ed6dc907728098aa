import type { GraphWriter, Writing } from "../../contract/graph-writer";
import { isInteger } from "../../contract/ids";
import { copyRecords } from "../../contract/writing/copying";
import { recordWriter } from "../../contract/writing/record-writer";
import type { GraphNode } from "../../graph/model";
import { remove, replace, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import type { JsonPath } from "../../syntax/path";
import { isObject, type JsonObject, type JsonValue } from "../../syntax/value";
import { quote } from "../../text/wording";
import { highestId, numbersAfter } from "../comfyui/counters";
import { isSeedName, newSeed } from "../comfyui/writing/fresh";
import { update } from "../../syntax/update";
import { classesFor } from "../comfyui/catalogue";
import { defaultOf, layOut } from "../comfyui/widgets";

export const writer: GraphWriter = {
  ...recordWriter,

  titleAt: [["_meta", "title"]],
  blank: {},
  idMaker: ({ graph }, isTaken) => numbersAfter(highestId(graph.nodes), isTaken),

  /** A copy keeps its links from outside the selection, since a prompt with an empty required input is rejected. */
  add(writing, created, copied) {
    const settings = copied.reseed ? copied.nodes.flatMap((node) => node.settings) : [];
    const seeds = settings.filter(({ name, value }) => isSeedName(name) && Number.isInteger(value));
    return [
      ...created.map(({ id, type }) =>
        set([...writing.graph.path, id], { inputs: defaultsOf(writing, type), class_type: type }),
      ),
      ...copyRecords(
        writing,
        copied,
        seeds.map(({ path, spec }) => replace(path, newSeed(writing.random, spec))),
      ),
    ];
  },

  /** A link is a member of its target's inputs, so it goes wherever that end does. */
  connect: (writing, connections) =>
    connections.flatMap((connection) => {
      const { edge, source, target } = connection;
      if (edge && target.node === edge.target.node && target.handle === edge.target.handle)
        return recordWriter.connect(writing, [connection]);
      if (target.handle === undefined) refuse(`Name the input of node ${quote(target.nodeId!)} to connect.`);
      if (target.port)
        refuse(
          `Another link already feeds ${quote(target.handle)} of node ${quote(target.nodeId!)}. Disconnect that first.`,
        );
      if (!isInteger(source.handle ?? "0")) refuse(`Give the output of node ${quote(source.nodeId!)} by its number.`);
      const link = set(inputPath(writing, target.node!, target.handle), [source.nodeId!, Number(source.handle ?? 0)]);
      return edge ? [remove(edge.path), link] : link;
    }),

  set: (writing, assignments) =>
    assignments.flatMap(({ node, name, spec, value = spec?.default ?? spec?.options?.[0] }) => {
      if (value === undefined) refuse(`The input ${quote(name)} of node ${quote(node.id)} needs a value or a link.`);
      return update(writing.file.document, inputPath(writing, node, name), value);
    }),
};

function inputPath({ file }: Writing, node: GraphNode, name: string): JsonPath {
  const path = [...node.path, "inputs"];
  if (!isObject(file.document.valueAt(path))) refuse(`Give node ${quote(node.id)} an "inputs" object first.`);
  return [...path, name];
}

function defaultsOf({ file }: Writing, type: string): JsonObject {
  const nodeClass = classesFor(file.options, "prompt").get(type);
  const widgets = nodeClass ? layOut(nodeClass, {}).widgets : [];
  return Object.fromEntries(
    widgets.flatMap(({ name, input }) => (input?.isRequired ? [[name, asInput(defaultOf(input))]] : [])),
  );
}

/** A bare list would be read as a link. */
function asInput(value: JsonValue): JsonValue {
  return Array.isArray(value) ? { __value__: value } : value;
}
