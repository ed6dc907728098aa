import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";

const KEYS = ["marketplace_plugin_unique_identifier", "github_plugin_unique_identifier", "plugin_unique_identifier"];

/** The plugin that an object identifies, as `author/name:version@checksum`. */
export function pluginOf(object: JsonObject): [name?: string, version?: string] {
  const [name, version] =
    KEYS.map((key) => asString(object[key]))
      .find(Boolean)
      ?.split(/[:@]/) ?? [];
  return [name, version];
}

/** From each plugin's name to its entry in `dependencies`. */
export function pluginsIn(document: SourceDocument): Map<string, JsonPath> {
  return new Map(
    mapObjects(document.valueAt(["dependencies"]), ["dependencies"], ({ value }, path) => {
      const [name] = pluginOf(asObject(value));
      return name === undefined ? undefined : ([name, path] as const);
    }),
  );
}
