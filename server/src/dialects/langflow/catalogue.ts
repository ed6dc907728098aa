// The user's dump of `/api/v1/all`: components by name, within categories. A node runs the code that it carries, so
// the server's definition speaks for a node only where that code is the server's.
import { type CatalogueForm, dumpsOf } from "../../contract/catalogues";
import type { Options } from "../../contract/options";
import type { Catalogue } from "../../graph/catalogue";
import {
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
} from "../../syntax/value";
import { oncePer } from "../../util/once";
import { codeOf, runsOwnCode } from "./component";

export const ALL_COMPONENTS: CatalogueForm = {
  recognise: (dump) => categoriesOf(dump).some((category) => Object.values(category).some(isComponent)),
  route: "/api/v1/all",
};

/** Types that were renamed, and that the server still takes for these. */
const OLD_NAMES = new Map([
  ["Prompt Template", "Prompt"],
  ["ParserComponent", "parser"],
]);

/** The server's components, by every name that it knows them by. */
export type ServerComponents = ReadonlyMap<string, JsonObject>;

function categoriesOf(dump: JsonValue): JsonObject[] {
  return Object.values(asObject(dump)).filter(isObject);
}

function isComponent(value: MaybeJson): value is JsonObject {
  return isObject(value) && "_type" in asObject(value.template);
}

const componentsIn = oncePer((dump: JsonObject): ServerComponents => {
  const named = categoriesOf(dump).flatMap((category) =>
    Object.entries(category).filter((entry): entry is [string, JsonObject] => isComponent(entry[1])),
  );
  const components = new Map(named);
  for (const [name, component] of named) {
    // A component that an extension brings is listed as `ext:bundle:Class@slot`.
    const className = /^ext:[^:]+:([^@]+)/.exec(name)?.[1];
    const aliases = [
      component.name,
      component.display_name,
      OLD_NAMES.get(name),
      className,
      className?.replace(/Component$/, ""),
    ];
    for (const alias of aliases)
      if (typeof alias === "string" && !components.has(alias)) components.set(alias, component);
  }
  return components;
});

/** One for each dump, of which the first wins. Each stays the same object for as long as its dump does. */
export function serversOf(options: Options): ServerComponents[] {
  return dumpsOf(options, ALL_COMPONENTS).map((dump) => componentsIn(asObject(dump)));
}

export function serverComponent(servers: readonly ServerComponents[], type = ""): JsonObject | undefined {
  return servers.find((server) => server.has(type))?.get(type);
}

export function catalogueOf(servers: readonly ServerComponents[]): Catalogue {
  return {
    get(name) {
      const found = serverComponent(servers, name);
      return (
        found && {
          name,
          description: asString(found.description),
          inputs: [],
          outputs: [],
          retired: found.legacy === true,
        }
      );
    },
    keys: () => new Set(servers.flatMap((server) => [...server.keys()])),
  };
}

/** The server's account of a node's fields. */
export interface Declared {
  template: JsonObject;
  /** The code never changes its fields, so the server's are the whole truth. */
  isFixed: boolean;
}

/** A node without code can be meant only as the server's component. */
export function declaredBy(server: JsonObject | undefined, component: JsonObject): Declared | undefined {
  if (!server || !runsOwnCode(component) || (codeOf(component) ?? codeOf(server)) !== codeOf(server)) return undefined;
  const changesFields = /update_build_config|update_frontend_node/.test(codeOf(server) ?? "");
  const refreshes = Object.values(asObject(server.template)).some((entry) => {
    const { real_time_refresh, refresh_button, type } = asObject(entry);
    return real_time_refresh === true || refresh_button === true || type === "prompt";
  });
  return { template: asObject(server.template), isFixed: !changesFields && !refreshes };
}

const DECLARED_KEYS = ["required", "options", "combobox", "range_spec", "_input_type"];

/** A field with what its code declares: in place of the file's copy if that cannot have changed, or else in its gaps. */
export function asDeclared(name: string, entry: JsonObject, declared: Declared | undefined): JsonObject {
  const own = childOf(declared?.template, name);
  if (!isObject(own)) return entry;
  const facts = Object.fromEntries(DECLARED_KEYS.map((key) => [key, own[key]]));
  return declared!.isFixed || own.type === "tab" ? { ...entry, ...facts } : { ...facts, ...entry };
}
