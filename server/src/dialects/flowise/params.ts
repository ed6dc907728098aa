// What a node's settings are held to. Its own `inputParams` and `inputAnchors` say, unless the user's catalogue does.
import { settingsIn } from "../../contract/canvas/read";
import type { InputSpec, NodeType, ValueType } from "../../graph/catalogue";
import type { Draft, Setting } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import {
  asArray,
  asObject,
  asString,
  childOf,
  isEmpty,
  isObject,
  type JsonObject,
  type MaybeJson,
} from "../../syntax/value";
import { groupBy } from "../../util/collections";
import type { Components } from "./components";
import { isShown, type Lookup } from "./display";

export interface Described {
  definition: NodeType | undefined;
  /** The members of rows, and the required settings that are left out. */
  innerSettings: Setting[];
}

/** An empty one of these is a value like any other. */
const NEVER_REQUIRED = new Set<unknown>(["boolean", "array", "datagrid", "tabs", "conditionFunction", "credential"]);
const EDITED_AS = new Map<string, ValueType>([
  ["boolean", "boolean"],
  ["array", "array"],
]);
const ONLY_SHOWN = /(?:description|title)$/i;

/** Templates leave open where their user's data and services are. */
const USERS_CATEGORY = /^(?:Vector Stores|Document Loaders|Record Manager|Memory|Graph|Cache|Tools)/;
const USERS_TYPES = new Set<unknown>(["password", "file", "folder", "asyncOptions", "asyncMultiOptions"]);
const USERS_NAME = /url|path|link|host|endpoint/i;
const OWN_LISTS = new Set<unknown>(["listPreviousNodes", "listRuntimeStateKeys"]);

/** Providers add to these between releases, and the server passes any on. */
const OPEN_CHOICE = /model|region|timezone/i;

/** The settings that name another component, by the method that lists them. */
const CATEGORIES_LISTED = new Map<unknown, string[]>([
  ["listModels", ["Chat Models"]],
  ["listTools", ["Tools", "Tools (MCP)"]],
  ["listVectorStores", ["Vector Stores"]],
  ["listEmbeddings", ["Embeddings"]],
]);

/** Gives each of `settings` its specification. `path` is that of `inputs`. */
export function describeNode(
  data: JsonObject,
  path: JsonPath,
  settings: Draft<Setting>[],
  components: Components,
): Described {
  const name = asString(data.name) ?? "";
  const component = components.get(name);
  const anchors = asArray(data.inputAnchors).filter(isObject);
  const own = [...anchors, ...asArray(data.inputParams).filter(isObject)];
  const fitsComponent = component !== undefined && (data.version ?? component.version) === component.version;
  // A component copes with the nodes that its earlier versions saved, so only their own lists say what those need.
  const usesComponent = components.builtInFor ? own.length === 0 && fitsComponent : fitsComponent || own.length === 0;
  const params = usesComponent ? (component?.params ?? own) : own;
  if (params.length === 0) return { definition: undefined, innerSettings: [] };

  const reader = new ParamReader(components, asObject(data.inputs), USERS_CATEGORY.test(asString(data.category) ?? ""));
  const inputs = reader.read(params, component?.params ?? [], asObject(data.inputs), path, settings);
  const origin = params === own ? "file" : components.builtInFor ? "built-in" : undefined;
  return {
    definition: { name, description: asString(data.description), inputs, outputs: [], origin },
    innerSettings: reader.innerSettings,
  };
}

class ParamReader {
  readonly innerSettings: Setting[] = [];

  constructor(
    private readonly components: Components,
    private readonly inputs: JsonObject,
    private readonly isUsersNode: boolean,
  ) {}

  /** Reads the node's `inputs`, or with `row` one row of a list. `known` are the same params in the catalogue. */
  read(
    params: readonly JsonObject[],
    known: readonly JsonObject[],
    values: JsonObject,
    path: JsonPath,
    settings: Draft<Setting>[],
    row?: string,
  ): InputSpec[] {
    const [byName, knownByName] = [groupBy(params, nameOf), groupBy(known, nameOf)];
    const settingsByName = new Map(settings.map((setting) => [setting.path.at(-1), setting]));
    const lookUp: Lookup = (key) => {
      const name = key.slice(key.lastIndexOf(".") + 1);
      const value = childOf(key.includes("$index") ? values : this.inputs, name);
      return value ?? byName.get(name)?.[0]?.default;
    };
    return [...byName].flatMap(([name, variants]) => {
      const param = variants.find((each) => isShown(each, lookUp));
      if (!param) return [];
      const alike = knownByName.get(name) ?? [];
      const spec = this.specOf(param, variants, alike, row);
      const setting = settingsByName.get(name);
      const blank = isBlank(setting?.value);
      // An empty anchor is left without its specification, so that it counts as missing unless an edge enters it.
      if (setting && !(spec.needsEdge && blank))
        Object.assign(setting, { spec, blank, opaque: isOpaque(setting.value) });
      if (!setting && spec.required && !spec.needsEdge) {
        this.innerSettings.push({
          name: spec.id,
          nameAt: { path, part: "key" },
          path: below(path, name),
          value: undefined,
          spec,
          blank,
        });
      }
      if (setting && param.type === "array") this.readRows(setting, param, alike);
      return spec;
    });
  }

  private readRows({ name, value, path }: Setting, param: JsonObject, known: readonly JsonObject[]): void {
    const columnsOf = ({ array }: JsonObject): JsonObject[] => asArray(array).filter(isObject);
    for (const [index, row] of asArray(value).entries()) {
      // The editor's "Add" button leaves such rows behind, and components pass over them.
      if (!isObject(row) || Object.values(row).every((each) => isBlank(each) || each === false)) continue;
      const [rowName, rowPath] = [`${name}[${index}]`, below(path, index)];
      const cells = settingsIn(row, rowPath).map((cell) => ({ ...cell, name: `${rowName}.${cell.name}` }));
      this.read(columnsOf(param), known.flatMap(columnsOf), row, rowPath, cells, rowName);
      for (const cell of cells) if (cell.spec) this.innerSettings.push(cell);
    }
  }

  private specOf(
    param: JsonObject,
    variants: readonly JsonObject[],
    known: readonly JsonObject[],
    row?: string,
  ): InputSpec {
    const [name, type] = [nameOf(param), asString(param.type) ?? ""];
    const needsEdge = isAnchorType(param);
    // A condition looks its operation up with no default. In other rows, empty text is a value like any other.
    const isOperation = row !== undefined && name === "operation";
    const mustBeFilled =
      row === undefined
        ? !NEVER_REQUIRED.has(type) && !ONLY_SHOWN.test(name)
        : /options$/i.test(type) || name === "scenario";
    // The server runs today's component, which may have made it optional since the file was saved.
    const isOptional =
      Boolean(param.optional) || (known.length > 0 && known.every(({ optional }) => optional === true));
    return {
      id: row === undefined ? name : `${row}.${name}`,
      description: asString(param.description) ?? asString(param.label),
      required: isOperation || (!isOptional && isEmpty(param.default) && mustBeFilled),
      needsEdge,
      // An agent runs with no tools.
      isEnforced: isOperation || (needsEdge && !type.startsWith("Tool")),
      isLeftToUser:
        !needsEdge &&
        !OWN_LISTS.has(param.loadMethod) &&
        (this.isUsersNode || USERS_TYPES.has(type) || USERS_NAME.test(name)),
      default: param.default,
      language: type === "code" ? "javascript" : undefined,
      editedAs: EDITED_AS.get(type),
      ...(type === "number" && { types: ["number"], numericStrings: true }),
      ...this.choicesOf(param, [...variants, ...known]),
    };
  }

  /** The component accepts the choices of every variant of a setting, and those that it has gained since the file was saved. */
  private choicesOf(param: JsonObject, variants: readonly JsonObject[]): Partial<InputSpec> {
    const { components } = this;
    const categories = param.loadConfig ? CATEGORIES_LISTED.get(param.loadMethod) : undefined;
    if (categories)
      return { options: components.namesIn(categories), hasMoreOptions: components.builtInFor !== undefined };
    if (param.type !== "options" || param.freeSolo || isEmpty(param.options) || OPEN_CHOICE.test(nameOf(param)))
      return {};
    const names = variants
      .flatMap(({ options }) => asArray(options))
      .map((each) => (isObject(each) ? (each.name ?? null) : each));
    return { options: [...new Set(names)] };
  }
}

/** An anchor's type is a class, or a list of what it accepts. */
export function isAnchorType({ type }: JsonObject): boolean {
  return /^[A-Z]|\|/.test(asString(type) ?? "");
}

export function nameOf({ name }: JsonObject): string {
  return asString(name) ?? "";
}

/** The rich-text editor saves an empty paragraph. */
function isBlank(value: MaybeJson): boolean {
  return isEmpty(value) || value === "<p></p>";
}

function isOpaque(value: MaybeJson): boolean {
  return typeof value === "string" && (value.includes("{{") || value.startsWith("<"));
}
