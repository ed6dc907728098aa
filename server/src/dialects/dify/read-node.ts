import { readCanvasNode, settingsIn } from "../../contract/canvas/read";
import { asId } from "../../contract/ids";
import type { GraphNode, Setting } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, asString, isEmpty, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { gistOf, textOfNote } from "./gist";
import { CATALOGUE, kindOf } from "./kinds";
import { type DifyNode, isContainerType, isTrigger } from "./model";
import { inputPortsOf, outputPortsOf } from "./ports";

/** The keys of `data` that say what and where a node is, and not what it does. */
const STRUCTURE = new Set([
  ...["type", "title", "selected", "width", "height"],
  ...["isInIteration", "isInLoop", "iteration_id", "loop_id"],
]);

/** What the editor copies from a plugin's definition. */
export const FROM_PLUGIN: ReadonlySet<string> = new Set(["paramSchemas", "output_schema", "tool_description", "meta"]);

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
  node.inputs = isNote ? [] : inputPortsOf(node);
  node.outputs = isNote ? [] : outputPortsOf(node, data, dataPath);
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
