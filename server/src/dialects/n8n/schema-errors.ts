// Words and repairs for what n8n's check of a workflow's structure refuses.
import type { SchemaErrorOverride, WorkflowFile } from "../../contract/dialect";
import { type Fix, manualFix, unsafeFix } from "../../contract/rule";
import type { SchemaError } from "../../contract/shape";
import { freePosition } from "../../contract/writing/positions";
import type { Graph } from "../../graph/model";
import { type Change, Copy, type NewValue, remove, replace, set } from "../../syntax/changes";
import { isWithin, type JsonPath } from "../../syntax/path";
import { asArray, asObject, isEmpty, isObject, type MaybeJson } from "../../syntax/value";
import { quote } from "../../text/wording";
import { MAIN } from "./handles";

export function overrideSchemaError(file: WorkflowFile, error: SchemaError): SchemaErrorOverride | undefined {
  const graph = file.workflow.graphs.find(({ path }) => isWithin(error.path, path));
  if (!graph) return undefined;
  const [member, ...steps] = error.path.slice(graph.path.length);
  if (member === "connections") return inConnections(file, graph, steps, error);
  return member === "nodes" && steps.length === 2 ? inNode(file, graph, error) : undefined;
}

function supplying(title: string, path: JsonPath, value: NewValue): SchemaErrorOverride {
  return { fixes: () => [unsafeFix(title, [set(path, value)])] };
}

const ROW_HEIGHT = 200;

function inNode(file: WorkflowFile, graph: Graph, { path, value }: SchemaError): SchemaErrorOverride | undefined {
  const [key, { x, y }] = [path.at(-1), asObject(value)];
  if (key === "position" && typeof x === "number" && typeof y === "number")
    return supplying("Write it as [x, y]", path, [x, y]);
  if (key === "position" && value == null)
    return supplying("Add a position", path, [freePosition(graph).x, ROW_HEIGHT * Number(path.at(-2))]);
  if (key === "parameters" && isEmpty(value)) return supplying("Change to {}", path, {});
  // Two nodes cannot share an id, so names made in one pass cannot clash either.
  const { id } = asObject(file.document.valueAt(path.slice(0, -1)));
  if (key === "name" && isEmpty(value) && typeof id === "string" && id !== "" && !graph.nodesById.has(id))
    return supplying("Name it after its id", path, id);
  if (key === "id" && value === null) return { fixes: () => [unsafeFix("Remove it", [remove(path)])] };
  return key === "id" && typeof value === "number" ? supplying("Put it in quotes", path, String(value)) : undefined;
}

function inConnections(
  file: WorkflowFile,
  graph: Graph,
  steps: JsonPath,
  { path, value }: SchemaError,
): SchemaErrorOverride | undefined {
  const [source, type, , , key] = steps;
  if (source === undefined) return isEmpty(value) ? supplying('Add empty "connections"', path, {}) : undefined;
  const message =
    value === undefined ? `This connection from ${quote(source)} has no ${quote(key ?? "")}. Add it.` : undefined;
  if (key === "type" && value === undefined)
    return { message, ...supplying(`Add the type ${quote(type!)}`, path, type!) };
  if (key === "index" && value == null) return { message, ...supplying("Add the index 0", path, 0) };
  if (key === "index" && typeof value === "string" && /^\d{1,3}$/.test(value))
    return supplying("Remove the quotes", path, Number(value));
  if (key !== undefined) return { message };

  // One slip in the nesting makes every entry wrong, and one repair mends them all.
  const holder = path.slice(0, graph.path.length + (type === undefined ? 2 : 3));
  const outputs = file.document.valueAt(holder);
  if (!isFirstFault(outputs, path.slice(holder.length))) return { severity: "off" };
  const form = `[[{"node": …, "type": ${quote(type ?? MAIN)}, "index": 0}]]`;
  return {
    message:
      type === undefined
        ? `The connections of ${quote(source)} must be listed by type, as {"main": ${form}}.`
        : `The ${quote(type)} connections of ${quote(source)} must be one list for each output, as ${form}.`,
    fixes: () =>
      reshaping(outputs, holder, type === undefined, (graph.nodesById.get(String(source))?.outputs.length ?? 1) > 1),
  };
}

function isFirstFault(outputs: MaybeJson, [output, entry]: JsonPath): boolean {
  if (output === undefined) return true;
  const isSound = (list: MaybeJson): boolean => list === null || (Array.isArray(list) && list.every(isObject));
  const list = asArray(outputs)[Number(output)];
  return (
    asArray(outputs).findIndex((each) => !isSound(each)) === output &&
    (entry === undefined || asArray(list).findIndex((each) => !isObject(each)) === entry)
  );
}

/** A flat list may mean one output or several, and only a node with one output settles that. */
function reshaping(outputs: MaybeJson, path: JsonPath, lacksType: boolean, hasSeveralOutputs: boolean): Fix[] {
  const type = lacksType ? MAIN : String(path.at(-1));
  const entriesIn = (value: MaybeJson, at: JsonPath): (NewValue | undefined)[] => {
    if (Array.isArray(value)) return value.flatMap((item, index) => entriesIn(item, [...at, index]));
    if (typeof value === "string") return [{ node: value, type, index: 0 }];
    if (isEmpty(value)) return [];
    if (!isObject(value) || typeof value.node !== "string") return [undefined];
    const lacking = Object.entries({ type, index: 0 }).filter(([key]) => !(key in value));
    return [
      new Copy(
        at,
        lacking.map(([key, usual]) => set([...at, key], usual)),
      ),
    ];
  };
  const lists = Array.isArray(outputs)
    ? outputs.map((item, index) => entriesIn(item, [...path, index]))
    : [entriesIn(outputs, path)];
  if (lists.some((list) => list.includes(undefined))) return [];
  const writing = (value: NewValue): Change[] => [replace(path, lacksType ? { [MAIN]: value } : value)];
  const [apart, together] = [lists as NewValue[][], [lists.flat() as NewValue[]]];
  const isFlat = lists.length > 1 && !asArray(outputs).some(Array.isArray);
  if (!isFlat) return [unsafeFix("Nest the connections by output", writing(apart))];
  const toFirst = (hasSeveralOutputs ? manualFix : unsafeFix)(
    "Connect them all to the first output",
    writing(together),
  );
  return hasSeveralOutputs ? [manualFix("Give each its own output", writing(apart)), toFirst] : [toFirst];
}
