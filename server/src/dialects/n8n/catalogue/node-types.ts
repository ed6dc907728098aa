// The user's own `nodes.json`. None is built in, since n8n's licence does not allow that.
import { type CatalogueForm, dumpsOf } from "../../../contract/catalogues";
import type { Options } from "../../../contract/options";
import type { Catalogue, NodeType } from "../../../graph/catalogue";
import { asArray, asObject, asString, isObject, type JsonObject, type JsonValue } from "../../../syntax/value";
import { isTypo, similarNames } from "../../../text/names";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { portsOf } from "../ports";
import { CORE, packageOf, shortNameOf, withoutToolSuffix, withPackageMeant } from "../type-names";
import { describe, type Description, versionsOf } from "./description";
import { describedSettings } from "./settings";

export const NODES_JSON: CatalogueForm = {
  recognise: (dump) => asArray(dump).some(isEntry),
  route: "/types/nodes.json",
};

function isEntry(value: JsonValue): value is JsonObject & { name: string } {
  return isObject(value) && typeof value.name === "string" && Array.isArray(value.properties) && "version" in value;
}

/** A type has an entry for each group of versions. */
interface Index {
  entries: ReadonlyMap<string, readonly JsonObject[]>;
  /** Set for the file of one package, which leaves that out of its names. A server's dump has all that is installed. */
  onlyPackage?: string;
}

const indexOf = oncePer((dump: readonly JsonValue[]): Index => {
  const entries = dump.filter(isEntry);
  if (entries.some(({ name }) => name.includes("."))) return { entries: groupBy(entries, ({ name }) => name) };
  const icons = entries.map(({ iconUrl }) => asString(asObject(iconUrl).light ?? iconUrl));
  const onlyPackage = /^icons\/((?:@[^/]+\/)?[^/]+)/.exec(icons.find(Boolean) ?? "")?.[1] ?? CORE;
  return { entries: groupBy(entries, ({ name }) => `${onlyPackage}.${name}`), onlyPackage };
});

export class NodeTypes implements Catalogue {
  private byShortName: Map<string, string[]> | undefined;

  constructor(private readonly indexes: readonly Index[]) {}

  /** A package's file lacks the tools that the server makes of its types, so those get the entries of the type. */
  entriesOf(type: string): { entries: readonly JsonObject[]; isMadeTool: boolean } | undefined {
    const own = this.find(type);
    const entries = own ?? this.find(withoutToolSuffix(type));
    return entries && { entries, isMadeTool: !own };
  }

  /** The version that the editor gives a new node. */
  newestVersionOf(type: string): number | undefined {
    const entries = this.entriesOf(type)?.entries ?? [];
    const [preferred] = entries.flatMap(({ defaultVersion }) =>
      typeof defaultVersion === "number" ? defaultVersion : [],
    );
    return preferred ?? entries.flatMap(versionsOf).sort((a, b) => b - a)[0];
  }

  /** As a new node has it. Most callers only ask whether it exists, so the rest waits until it is read. */
  get(name: string): NodeType | undefined {
    const [entry] = this.entriesOf(name)?.entries ?? [];
    if (!entry) return undefined;
    const described = (): Description | undefined => describe(this, name, {});
    return {
      name,
      description: asString(entry.description),
      retired: entry.hidden === true,
      get inputs() {
        const level = described()?.parameters;
        return level ? describedSettings(level, [], true).specs : [];
      },
      get outputs() {
        return portsOf(name, {}, described()).outputs.map(({ id }) => ({ id }));
      },
    };
  }

  keys(): Iterable<string> {
    return new Set(this.indexes.flatMap(({ entries }) => [...entries.keys()]));
  }

  /** A misnamed package has a rule of its own. */
  covers(name: string): boolean {
    const own = packageOf(name);
    return !withPackageMeant(name) && this.indexes.some(({ onlyPackage = own }) => onlyPackage === own);
  }

  similarTo(name: string): string[] {
    const wanted = shortNameOf(name);
    const byShortName = (this.byShortName ??= groupBy(this.keys(), shortNameOf));
    const isNear = (other: string): boolean => isTypo(wanted, other) || other.startsWith(wanted);
    const meant = byShortName.has(wanted) ? [wanted] : similarNames(wanted, [...byShortName.keys()].filter(isNear));
    return meant.flatMap((each) => byShortName.get(each)!);
  }

  private find(type: string): readonly JsonObject[] | undefined {
    return this.indexes.find(({ entries }) => entries.has(type))?.entries.get(type);
  }
}

export const nodeTypesFor = oncePer((options: Options): NodeTypes | undefined => {
  const dumps = dumpsOf(options, NODES_JSON);
  return dumps.length > 0 ? new NodeTypes(dumps.map((dump) => indexOf(asArray(dump)))) : undefined;
});
