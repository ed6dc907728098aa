import { edgeIdFor } from "../../contract/canvas/supplied-fields";
import { canvasWriter, connectOnCanvas, newCanvasEdges } from "../../contract/canvas/writer";
import type { Connection, Copying, GraphWriter, Writing } from "../../contract/graph-writer";
import { copyRecords } from "../../contract/writing/copying";
import type { GraphNode, Side } from "../../graph/model";
import { unlistedPort } from "../../graph/wiring";
import { appendEach, type Change, Copy, type NewValue, replace } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { type JsonPath, parentOf, toPointer } from "../../syntax/path";
import { isObject } from "../../syntax/value";
import { quote } from "../../text/wording";
import { isStandIn } from "./inputs";
import { updateMirrors } from "./mirrors";
import { newInput, newNode, newOutput } from "./templates";

export const writer: GraphWriter = {
  ...canvasWriter,

  hasPlainEdges: true,
  titleAt: [["data", "title"]],
  blank: { name: "New flow", nodes: [], edges: [] },

  add(writing, created, copied) {
    const { document, workflow } = writing.file;
    const nodes = created.map((node) => {
      const type = workflow.catalogue!.get(node.type) ?? refuse(`${quote(node.type)} is not a known node type.`);
      return [["nodes"], newNode(node, type)] as const;
    });
    return [...appendEach(document, nodes), ...copyRecords(writing, copied, clearStandIns(copied))];
  },

  remove: (writing, nodes, edges) => [
    ...updateMirrors(
      writing.file,
      edges.map((edge) => ({ edge })),
    ),
    ...canvasWriter.remove(writing, nodes, edges),
  ],

  connect(writing, connections) {
    const added = newCanvasEdges(writing, connections, (connection) => ({ id: edgeIdFor(connection) }));
    const updates = connections.map((ends) => {
      const { edge } = ends;
      const changes = edge ? connectOnCanvas(writing, [ends]) : [];
      return { edge, ends, changes, value: edge ? new Copy(edge.path, changes) : added.get(ends) };
    });
    return [
      ...updates.flatMap(({ changes }) => changes),
      ...appendEach(writing.file.document, [
        ...Array.from(added.values(), (edge) => [["edges"], edge] as const),
        ...missingPorts(writing, connections),
      ]),
      ...updateMirrors(
        writing.file,
        updates.filter(({ edge, changes }) => !edge || changes.length > 0),
      ),
    ];
  },

  set(writing, assignments) {
    const inputs = assignments.flatMap(({ node, name, setting, spec, value }) => {
      const input = newInput(spec ?? { id: name });
      return setting ? [] : [[portsPath(writing, node, "target"), { ...input, value: value ?? input.value }] as const];
    });
    // The editor keeps the real value there while `value` shows a label.
    const actuals = assignments.flatMap(({ setting, value }) =>
      setting && value !== undefined ? replace([...parentOf(setting.path), "_actualValue"], value) : [],
    );
    return [
      ...actuals,
      ...canvasWriter.set(
        writing,
        assignments.filter(({ setting }) => setting),
      ),
      ...appendEach(writing.file.document, inputs),
    ];
  },
};

/** An input whose edge stays behind no longer receives anything. */
function clearStandIns({ nodes, edges }: Copying): Change[] {
  const fed = new Set(edges.map(({ target }) => target.port));
  return nodes.flatMap(({ settings, inputs }) =>
    settings
      .filter(({ name, value }) => isStandIn(value) && !fed.has(inputs.find(({ id }) => id === name)))
      .map(({ path }) => replace(path, "")),
  );
}

/** Entries for the ports that edges need, which their nodes' types have and the nodes do not list. */
function missingPorts(writing: Writing, connections: readonly Connection[]): [JsonPath, NewValue][] {
  const entries = new Map<string, [JsonPath, NewValue]>();
  for (const connection of connections) {
    for (const side of connection.sides) {
      const { node, port, handle } = connection[side];
      const spec = port ? undefined : unlistedPort(node!, side, handle);
      if (!spec) continue;
      const path = portsPath(writing, node!, side);
      entries.set(toPointer([...path, spec.id]), [path, side === "source" ? newOutput(spec) : newInput(spec)]);
    }
  }
  return [...entries.values()];
}

function portsPath({ file: { document } }: Writing, { id, path }: GraphNode, side: Side): JsonPath {
  const list = side === "source" ? "outputs" : "inputs";
  const data = document.valueAt([...path, "data"]);
  if (!isObject(data) || !(data[list] === undefined || Array.isArray(data[list])))
    refuse(`${quote(id)} has no list of ${list} to add to.`);
  return [...path, "data", list];
}
