// The user's own `nodes.json`. None is built in, since n8n's licence does not allow that.
import type { CatalogueForm } from "../../../contract/catalogues";
import { asArray, asObject, asString, isObject, type JsonObject, type JsonValue } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { CORE } from "../type-names";

export const NODES_JSON: CatalogueForm = {
  recognise: (dump) => asArray(dump).some(isEntry),
  route: "/types/nodes.json",
};

function isEntry(value: JsonValue): value is JsonObject & { name: string } {
  return isObject(value) && typeof value.name === "string" && Array.isArray(value.properties) && "version" in value;
}

export interface Index {
  /** By type. A type has an entry for each group of its versions. */
  entries: ReadonlyMap<string, readonly JsonObject[]>;
  /** Set for the file of one package, which leaves that out of its names. A server's dump has all that is installed. */
  onlyPackage?: string;
}

export const indexOf = oncePer((dump: readonly JsonValue[]): Index => {
  const entries = dump.filter(isEntry);
  if (entries.some(({ name }) => name.includes("."))) return { entries: groupBy(entries, ({ name }) => name) };
  // Only the paths of its icons say which package a file is from.
  const icons = entries.map(({ iconUrl }) => asString(asObject(iconUrl).light ?? iconUrl));
  const onlyPackage = /^icons\/((?:@[^/]+\/)?[^/]+)/.exec(icons.find(Boolean) ?? "")?.[1] ?? CORE;
  return { entries: groupBy(entries, ({ name }) => `${onlyPackage}.${name}`), onlyPackage };
});

export function versionsOf({ version }: JsonObject): number[] {
  return [version].flat().filter((each) => typeof each === "number");
}
