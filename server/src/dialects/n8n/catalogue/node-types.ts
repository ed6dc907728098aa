// Looking up a type in all the dumps that the user gave.
import { dumpsOf } from "../../../contract/catalogues";
import type { Options } from "../../../contract/options";
import type { Catalogue, NodeType } from "../../../graph/catalogue";
import { asArray, asString, type JsonObject } from "../../../syntax/value";
import { isTypo, similarNames } from "../../../text/names";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { portsOf } from "../ports";
import { packageOf, shortNameOf, withoutToolSuffix, withPackageMeant } from "../type-names";
import { describe, type Description } from "./description";
import { type Index, indexOf, NODES_JSON, versionsOf } from "./dump";
import { describedSettings } from "./settings";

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

  /** The type as a new node has it. Most callers only ask whether it exists, so its ports are worked out on demand. */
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

  /** A misnamed package is left out, so that only `misnamed-package` reports it. */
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
