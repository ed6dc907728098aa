// What an app needs of its workspace, and what it gives away of the one that it came from.
import { typeNeed } from "../../contract/common-needs";
import type { Need } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import { namedSecret } from "../../secrets/named-values";
import { type SecretName, secretName } from "../../secrets/names";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { oncePer } from "../../util/once";
import type { DifyFile } from "./model";
import { pluginOf } from "./plugins";
import { FROM_PLUGIN } from "./read-node";

interface Entry {
  object: JsonObject;
  path: JsonPath;
}

/** Models, tools and variables have one shape wherever they stand: in a node, in an agent, or in an app without a graph. */
const entriesIn = oncePer(({ document }: DifyFile): readonly Entry[] => {
  const entries: Entry[] = [];
  const visit = (value: MaybeJson, path: JsonPath): void => {
    if (Array.isArray(value)) value.forEach((item, index) => isObject(item) && visit(item, below(path, index)));
    if (!isObject(value)) return;
    entries.push({ object: value, path });
    for (const key in value) {
      if (typeof value[key] === "object" && !NO_SETTINGS.has(key)) visit(value[key], below(path, key));
    }
  };
  visit(document.value, []);
  return entries;
});

const NO_SETTINGS = new Set([...FROM_PLUGIN, "schemas", "edges", "position", "positionAbsolute"]);

export function secrets(file: DifyFile): JsonPath[] {
  const holdsSecret = ([name, path]: Candidate): boolean => {
    const value = file.document.valueAt(path);
    const found = name && typeof value === "string" ? namedSecret(name, value, "quoted") : undefined;
    return found !== undefined && !found.isDoubtful;
  };
  return entriesIn(file).flatMap((entry) =>
    entry.object.value_type === "secret"
      ? [below(entry.path, "value")]
      : candidatesIn(entry)
          .filter(holdsSecret)
          .map(([, path]) => path),
  );
}

/** A value whose name is not its key, with what that name says of it. */
type Candidate = readonly [SecretName | undefined, JsonPath];

function candidatesIn({ object, path }: Entry): Candidate[] {
  const { name, variable, type, paramSchemas } = object;
  if ("default" in object) return [[secretName(asString(variable) ?? ""), below(path, "default")]];
  // A parameter of a tool is wrapped as `{type, value}`.
  if ("value" in object) return [[secretName(asString(name ?? (type && path.at(-1))) ?? ""), below(path, "value")]];
  return asArray(paramSchemas).flatMap((schema) => {
    const { name: parameter, type: input } = asObject(schema);
    if (input !== "secret-input" || typeof parameter !== "string") return [];
    return ["tool_parameters", "tool_configurations"].flatMap((key) => {
      const at = [...path, key, parameter];
      return [at, below(at, "value")].map((each): Candidate => [{ kind: "key", isPlain: true }, each]);
    });
  });
}

export function needs(file: DifyFile): Need[] {
  const unknown = allNodes(file).filter(({ definition, role }) => !definition && role !== "note");
  return [...unknown.flatMap((node) => typeNeed(node)), ...entriesIn(file).flatMap(needsOf)];
}

function needsOf({ object, path }: Entry): Need[] {
  const text = (...keys: string[]): string | undefined => keys.map((key) => asString(object[key])).find(Boolean);
  const found: Need[] = [];
  const add = (kind: Need["kind"], name: string | undefined, more?: Partial<Need>): void => {
    if (name && object.enabled !== false) found.push({ kind, name, at: path, ...more });
  };
  const within = (owner: string | undefined, name: string | undefined): string | undefined =>
    owner && name && `${name} (${owner})`;

  const [plugin, version] = pluginOf(object);
  const repository = text("repo");
  add("package", plugin, { version, address: repository && `https://github.com/${repository}` });
  add(
    "model",
    within(
      text("provider", "model_provider", "reranking_provider_name"),
      text("name", "model", "reranking_model_name"),
    ),
  );
  add(
    "model",
    within(
      text("embedding_model_provider", "embedding_provider_name"),
      text("embedding_model", "embedding_model_name"),
    ),
  );
  if (text("provider_type", "type") === "workflow") add("workflow", text("tool_label", "tool_name"));
  else add("tool", within(text("provider_name"), text("tool_name", "datasource_name", "event_name")));
  if (object.value_type === "secret" && "value" in object) add("credential", text("name"));
  if (path.at(-1) === "dataset") add("knowledge-base", text("id") ?? UNCHOSEN);
  const bases = object.dataset_ids ?? object.control_space_ids;
  if (Array.isArray(bases)) for (const id of bases.length > 0 ? bases : [UNCHOSEN]) add("knowledge-base", asString(id));
  return found;
}

const UNCHOSEN = "(to be chosen)";

/** From each key that holds an id of the author's workspace to what takes its place. Export clears most of them. */
const IDS = new Map<string, Trace["blank"]>([
  ["credential_id", undefined],
  ["subscription_id", ""],
  ["webhook_url", ""],
  ["webhook_debug_url", ""],
  ["dataset_ids", []],
  ["control_space_ids", []],
]);

export function traces(file: DifyFile): Trace[] {
  const id = (path: JsonPath, blank: Trace["blank"]): Trace => ({ path, kind: "id", blank });
  const notes = allNodes(file).filter(({ role }) => role === "note");
  return [
    ...notes.map(({ path }) => id([...path, "data", "author"], "")),
    id(["model_config", "dataset_configs", "datasets", "datasets"], []),
    ...entriesIn(file).flatMap(({ object, path }) => [
      ...[...IDS].flatMap(([key, blank]) => (key in object ? id(below(path, key), blank) : [])),
      // The people that a human-input node writes to.
      ...(path.at(-1) === "recipients" ? [id(below(path, "items"), [])] : []),
    ]),
  ];
}
