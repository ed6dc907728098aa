import { readCanvasNode, settingsIn } from "../../contract/canvas/read";
import { asId } from "../../contract/ids";
import type { GraphNode, Port, Setting } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, asString, isEmpty, type JsonObject, mapObjects, type MaybeJson, valueAt } from "../../syntax/value";
import { gistOf, textOfNote } from "./gist";
import { CATALOGUE, kindOf } from "./kinds";
import { type DifyNode, isContainerType, isTrigger } from "./model";

export const SOURCE = "source";
export const TARGET = "target";
export const FAIL_BRANCH = "fail-branch";

/** The keys of `data` that say what and where a node is, and not what it does. */
const STRUCTURE = new Set([
  ...["type", "title", "selected", "width", "height"],
  ...["isInIteration", "isInLoop", "iteration_id", "loop_id"],
]);

/** What the editor copies from a plugin's definition. */
export const FROM_PLUGIN: ReadonlySet<string> = new Set(["paramSchemas", "output_schema", "tool_description", "meta"]);

/** Where an agent keeps its branches: for the editor, and again in the job that an export adds. */
const ROUTING: readonly JsonPath[] = [["agent_output_routes"], ["agent_job", "output_routes"]];

const WITHOUT_INPUT = new Set<unknown>(["iteration-start", "loop-start"]);
const WITHOUT_OUTPUT = new Set<unknown>(["end", "loop-end", "knowledge-index"]);

export function readNode(document: SourceDocument, object: JsonObject, path: JsonPath): DifyNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const [data, dataPath] = [asObject(object.data), below(path, "data")];
  const isNote = object.type === "custom-note";
  const type = isNote ? undefined : asString(data.type) || undefined;
  node.role = isNote ? "note" : isContainerType(type) ? "container" : "step";
  node.type = type;
  node.typePath = below(dataPath, "type");
  node.title = asString(data.title) || undefined;
  node.isEntry = type === "start" || type === "datasource" || isTrigger(node);
  node.definition = CATALOGUE.get(type ?? "");
  node.settingsPaths = [dataPath];
  node.settings = isNote ? readNote(data, dataPath) : readSettings(node, data, dataPath);
  node.inputs = isNote || node.isEntry || WITHOUT_INPUT.has(type) ? [] : [plainPort(TARGET)];
  node.outputs = isNote || WITHOUT_OUTPUT.has(type) ? [] : readOutputs(type, data, dataPath);
  node.knownInputs = true;
  // A kind that is newer than the table may have branches.
  node.knownOutputs = isNote || node.definition !== undefined;
  node.results = readResults(type, data, dataPath);
  return Object.assign(node, { data });
}

function readNote({ text }: JsonObject, path: JsonPath): Setting[] {
  if (typeof text !== "string") return [];
  return [{ name: "text", path: below(path, "text"), value: text, gist: () => textOfNote(text) }];
}

function readSettings({ type, definition }: GraphNode, data: JsonObject, path: JsonPath): Setting[] {
  const settings = settingsIn(data, path).filter(({ name }) => !STRUCTURE.has(name) && !name.startsWith("_"));
  for (const setting of settings) {
    const { name, value } = setting;
    setting.spec = definition?.inputs.find(({ id }) => id === name);
    setting.isStock = FROM_PLUGIN.has(name) || (type === "tool" && name === "params");
    if (typeof value === "object") setting.gist = () => gistOf(name, value);
    // An environment variable can stand for the model.
    if (setting.spec)
      setting.blank = name === "model" ? !asObject(value).name && isEmpty(data.model_selector) : isEmpty(value);
  }
  return settings;
}

/** A handle as its author meant it. Without quotes YAML reads `true` and `1` as other types, which the schema reports. */
export function asHandle(value: MaybeJson): string | undefined {
  return typeof value === "boolean" ? String(value) : asId(value);
}

function readOutputs(type: string | undefined, data: JsonObject, path: JsonPath): Port[] {
  const failure = data.error_strategy === FAIL_BRANCH ? [{ ...impliedPort(FAIL_BRANCH), isSecondary: true }] : [];
  return [...(readBranches(type, data, path) ?? [plainPort(SOURCE)]), ...failure];
}

function readBranches(type: string | undefined, data: JsonObject, path: JsonPath): Port[] | undefined {
  const listed = (list: JsonPath, key: string, titleOf: (entry: JsonObject, index: number) => MaybeJson): Port[] =>
    mapObjects(valueAt(data, list), [...path, ...list], (entry, at, index) => {
      const id = asHandle(entry[key]);
      const title = asString(titleOf(entry, index));
      return id === undefined ? undefined : { id, handle: id, title, path: at, idPath: below(at, key) };
    });
  switch (type) {
    case "if-else": {
      const cases = listed(["cases"], "case_id", (_, index) => (index === 0 ? "IF" : `ELIF ${index}`));
      const all = data.cases == null ? [impliedPort("true", "IF")] : cases;
      return all.some(({ id }) => id === "false") ? all : [...all, impliedPort("false", "ELSE")];
    }
    case "question-classifier":
      return listed(["classes"], "id", ({ label, name }) => label || name);
    case "human-input":
      return [
        ...listed(["user_actions"], "id", ({ title }) => title),
        { ...impliedPort("__timeout"), isSecondary: true },
      ];
    case "agent": {
      const routing = ROUTING.find((at) => valueAt(data, at) != null);
      if (!routing || !valueAt(data, [...routing, "enabled"])) return undefined;
      return listed([...routing, "routes"], "id", ({ label, name }) => label || name);
    }
    default:
      return undefined;
  }
}

function plainPort(id: string): Port {
  return { id, handle: id, isPlain: true };
}

function impliedPort(id: string, title?: string): Port {
  return { id, handle: id, title };
}

/** Whether the engine follows only the edges that leave by the handle which the node chooses. */
export function isBranching({ outputs }: GraphNode): boolean {
  return outputs.some(({ id }) => id !== SOURCE);
}

function readResults(type: string | undefined, data: JsonObject, path: JsonPath): GraphNode["results"] {
  const keysOf = (object: MaybeJson, at: JsonPath): GraphNode["results"] =>
    Object.keys(asObject(object)).map((name) => ({ name, at: { path: below(at, name), part: "key" } }));
  const namesIn = (list: MaybeJson, at: JsonPath, key: string): GraphNode["results"] =>
    mapObjects(list, at, (entry, entryPath) => {
      const name = asId(entry[key]);
      return name === undefined ? undefined : { name, at: { path: below(entryPath, key) } };
    });
  if (type === "code") return keysOf(data.outputs, below(path, "outputs"));
  const grouping = asObject(data.advanced_settings);
  if (grouping.group_enabled) return namesIn(grouping.groups, [...path, "advanced_settings", "groups"], "group_name");
  const [list, key] = kindOf({ type }).declares ?? [];
  if (list && key) return namesIn(data[list], below(path, list), key);
  return keysOf(asObject(data.output_schema).properties, [...path, "output_schema", "properties"]);
}
