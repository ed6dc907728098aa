// What Flowise's components take: from the user's dump of `/api/v1/nodes`, or else from the built-in table.
import { type CatalogueForm, dumpsOf } from "../../contract/catalogues";
import type { Options } from "../../contract/options";
import type { Catalogue, NodeType } from "../../graph/catalogue";
import { asArray, asNumber, asObject, asString, isObject, type JsonObject, type JsonValue } from "../../syntax/value";
import { oncePer } from "../../util/once";
import loadTable from "./components.table.json?table";

export interface Component extends NodeType {
  version?: number;
  category?: string;
  /** Its settings and anchors, in the form that a node's `inputParams` and `inputAnchors` repeat. */
  params: readonly JsonObject[];
  /** All that the server or the table says of it. */
  entry: JsonObject;
}

export const NODE_LIST: CatalogueForm = {
  recognise: (dump) => asArray(dump).some((entry) => isObject(entry) && "name" in entry && "baseClasses" in entry),
  route: "/api/v1/nodes",
};

export class Components implements Catalogue {
  private readonly byName = new Map<string, Component>();

  constructor(
    entries: readonly JsonValue[],
    readonly builtInFor?: string,
  ) {
    for (const entry of entries.filter(isObject)) {
      const name = asString(entry.name);
      if (name === undefined || this.byName.has(name)) continue;
      this.byName.set(name, {
        name,
        description: asString(entry.description),
        version: asNumber(entry.version),
        category: asString(entry.category),
        params: asArray(entry.inputs).filter(isObject),
        entry,
        inputs: [],
        outputs: [],
      });
    }
  }

  get(name: string): Component | undefined {
    return this.byName.get(name);
  }

  keys(): Iterable<string> {
    return this.byName.keys();
  }

  namesIn(categories: readonly string[]): string[] {
    return [...this.byName.values()]
      .filter(({ category = "" }) => categories.includes(category))
      .map(({ name }) => name);
  }
}

let builtIn: Components | undefined;

export const componentsFor = oncePer((options: Options): Components => {
  const dumps = dumpsOf(options, NODE_LIST);
  if (dumps.length > 0) return new Components(dumps.flatMap(asArray));
  const { version, components } = asObject(loadTable() as JsonValue);
  return (builtIn ??= new Components(asArray(components), `Flowise ${asString(version)}`));
});
