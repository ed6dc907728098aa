// A site's node types. Their files name ports and settings, but give no types, ranges or choices.
import type { Catalogue, InputSpec, NodeType } from "../../../graph/catalogue";
import type { Side } from "../../../graph/model";
import { asObject, asString, isEmpty, type JsonObject } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { PREFIXES, type Site } from "./site";

/** The port that takes all of a node's inputs as one object. */
const UNIFIED_INPUT = "input";

export interface SiteType extends NodeType {
  /** Its file's content, which is empty if that cannot be read. */
  entity: JsonObject;
  /** The names of its ports. Absent if the file does not give them. */
  ports?: Record<Side, readonly string[]>;
}

export interface SiteCatalogue extends Catalogue {
  get(name: string): SiteType | undefined;
}

/** Nothing for a folder without node types. */
export const catalogueOf = oncePer((site: Site): SiteCatalogue | undefined => {
  const ids = site.idsOf("nodeType");
  if (ids.length === 0) return undefined;
  return {
    keys: () => ids,
    isPartial: !site.isComplete,
    get: (id) => (site.has(PREFIXES.nodeType + id) ? typeOf(asObject(site.read(PREFIXES.nodeType + id))) : undefined),
  };
});

const typeOf = oncePer((entity: JsonObject): SiteType => {
  const membersOf = (key: string): [string, JsonObject][] =>
    Object.entries(asObject(entity[key])).map(([id, each]) => [id, asObject(each)]);
  const having = (key: string, flag: string): string[] =>
    membersOf(key).flatMap(([id, each]) => (each[flag] ? id : []));
  const inputs = membersOf("parameters")
    .filter(([, { configurable, connectable }]) => configurable || connectable)
    .map(([id, each]): InputSpec => ({
      id,
      // The server falls back on the default.
      required: each.required === true && isEmpty(each.default),
      alternative: UNIFIED_INPUT,
      needsEdge: !each.configurable,
      default: each.default ?? undefined,
    }));
  const outputs = having("outputs", "exposed");
  return {
    name: asString(entity.id) ?? "",
    description: asString(entity.description),
    entity,
    inputs,
    outputs: outputs.map((id) => ({ id })),
    ports: "parameters" in entity ? { source: outputs, target: having("parameters", "connectable") } : undefined,
  };
});

/** Version 2 added this key to every type. */
export function isOfVersion2(entity: JsonObject): boolean {
  return "tool_exposed" in entity;
}
