import type { Reduction, WorkflowFile } from "../../contract/dialect";
import { trialWriting } from "../../contract/graph-writer";
import { asId } from "../../contract/ids";
import { type GraphEdge, SIDES } from "../../graph/model";
import { type Change, Copy, type NewValue, remove, set } from "../../syntax/changes";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { deletedPorts } from "./deleted-ports";
import { strayDataIds } from "./rules/id-mismatch";

export function reductions(file: WorkflowFile): Reduction[] {
  const removesPorts = file.options.deletedPorts === "remove";
  const writing = trialWriting({ file, graph: file.workflow.graphs[0]! });
  const ports = deletedPorts(file).map((port) => {
    const name = `The ${port.noun} ${quote(port.id)} was marked isDeleted.`;
    return removesPorts
      ? {
          at: port.flag,
          changes: [remove(port.path), ...file.dialect.writer.remove(writing, [], port.edges())],
          note: `${name} It was removed, with its edges.`,
        }
      : { at: port.flag, changes: [remove(port.flag)], note: `${name} The flag was dropped, which revives the port.` };
  });
  const ids = strayDataIds(file).map(({ path }) => ({
    at: path,
    changes: [],
    note: `"data.id" differs from the node's id, so it was kept.`,
  }));
  return [...ports, ...ids, ...(file.options.dropUnknown ? unknownKeys(file) : [])];
}

/** The keys that the field table does not know, in the objects whose keys it lists. */
function unknownKeys(file: WorkflowFile): Reduction[] {
  const found: Reduction[] = [];
  const visit = (value: MaybeJson, path: JsonPath): void => {
    for (const key of Object.keys(asObject(value))) {
      const at = [...path, key];
      // A bare `node_type` may be the only record of a node's type, and has its own ruling.
      if (key === "node_type" || file.dialect.fields.covers(file, at)) continue;
      found.push({ at, changes: [remove(at)], note: `The unknown key ${quote(key)} was dropped.` });
    }
  };
  const root = asObject(file.document.value);
  visit(root, []);
  mapObjects(root.edges, ["edges"], visit);
  mapObjects(root.nodes, ["nodes"], (node, path) => {
    visit(node, path);
    visit(node.data, [...path, "data"]);
    for (const list of ["inputs", "outputs"]) mapObjects(asObject(node.data)[list], [...path, "data", list], visit);
  });
  return found;
}

const EDGE_DEFAULTS = { type: "default", animated: false };

const MENU_ITEMS = [
  { key: "duplicate", label: "Duplicate" },
  { key: "delete", label: "Delete", danger: true },
];

/** Adds what the editor would on load. Values already in the file win. */
export function toFull({ document, workflow }: WorkflowFile): Change[] {
  const { edges } = workflow.graphs[0]!;
  const completion = ({ path }: GraphEdge): Change[] => supply(asObject(document.valueAt(path)), path, EDGE_DEFAULTS);
  const ends = edges.flatMap((edge) =>
    [...new Set(SIDES.map((side) => edge[side].nodeId))].map((id) => ({ id, edge })),
  );
  const touching = groupBy(ends, ({ id }) => id);

  const nodes = mapObjects(asObject(document.value).nodes, ["nodes"], (node, path) => {
    const data = asObject(node.data);
    const id = asId(node.id);
    const [inputs, outputs] = [asArray(data.inputs).length, asArray(data.outputs).length];
    const own = supply(node, path, {
      className: "",
      width: Math.min(300 + 10 * inputs, 500),
      height: 200 + 40 * (inputs + outputs),
      selected: false,
    });
    if (!isObject(node.data)) return own;
    return own.concat(
      supply(data, [...path, "data"], {
        id: id === undefined ? undefined : new Copy([...path, "id"]),
        edges: (touching.get(id ?? "") ?? []).map(({ edge }) => new Copy(edge.path, completion(edge))),
        menuItems: MENU_ITEMS,
        isDeepEdit: false,
        isFlowExecuting: false,
        isStopping: false,
        signals: [],
      }),
    );
  });
  return [...nodes.flat(), ...edges.flatMap(completion)];
}

function supply(object: JsonObject, path: JsonPath, defaults: Record<string, NewValue | undefined>): Change[] {
  return Object.entries(defaults).flatMap(([key, value]) =>
    value === undefined || key in object ? [] : set([...path, key], value),
  );
}
