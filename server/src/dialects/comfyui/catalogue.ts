// Where classes come from: the user's dumps, or else the built-in table. A dump can be 100 MB, so a class is read only
// when a file uses it.
import { type CatalogueForm, dumpsOf, howToGiveCatalogue } from "../../contract/catalogues";
import type { Options } from "../../contract/options";
import type { Catalogue } from "../../graph/catalogue";
import { asObject, childOf, isObject, type JsonObject } from "../../syntax/value";
import loadTable from "./core-nodes.table.json?table";
import { type NodeClass, readClass, type Usage } from "./object-info";

export const OBJECT_INFO: CatalogueForm = {
  recognise: (dump) => Object.values(asObject(dump)).some((entry) => isObject(entry) && "input" in entry),
  route: "/object_info",
};

/** Former names of core classes, which the editor replaces on load. */
const RENAMED = new Map([
  ["T2IAdapterLoader", "ControlNetLoader"],
  ["ConditioningAverage ", "ConditioningAverage"],
  ["SDV_img2vid_Conditioning", "SVD_img2vid_Conditioning"],
]);

export class NodeClasses implements Catalogue {
  private readonly built = new Map<string, NodeClass>();

  /** Of the `dumps` that have a class, the first decides. */
  constructor(
    readonly dumps: readonly JsonObject[],
    private readonly usage: Usage,
    readonly builtInFor?: string,
  ) {}

  get(name: string): NodeClass | undefined {
    let found = this.built.get(name);
    const entry = found ? undefined : this.dumps.map((dump) => childOf(dump, name)).find(isObject);
    if (!entry) return found ?? this.successorOf(name);
    found = readClass(name, entry, { usage: this.usage, isBuiltIn: this.builtInFor !== undefined });
    this.built.set(name, found);
    return found;
  }

  private successorOf(name: string): NodeClass | undefined {
    const successor = this.usage === "workflow" ? RENAMED.get(name) : undefined;
    return successor === undefined ? undefined : this.get(successor);
  }

  keys(): string[] {
    return [...new Set(this.dumps.flatMap((dump) => Object.keys(dump)))];
  }
}

type ClassesByUsage = Record<Usage, NodeClasses>;

function classesIn(dumps: readonly JsonObject[], builtInFor?: string): ClassesByUsage {
  return {
    workflow: new NodeClasses(dumps, "workflow", builtInFor),
    prompt: new NodeClasses(dumps, "prompt", builtInFor),
  };
}

let builtIn: ClassesByUsage | undefined;

function builtInClasses(): ClassesByUsage {
  if (builtIn) return builtIn;
  const { version, classes } = loadTable() as { version: string; classes: JsonObject };
  return (builtIn = classesIn([classes], `ComfyUI of ${version}`));
}

const classesByFirstDump = new WeakMap<JsonObject, ClassesByUsage>();

export function classesFor(options: Options, usage: Usage): NodeClasses {
  const { objectInfo } = options;
  const dumps = [typeof objectInfo === "function" ? objectInfo() : objectInfo, ...dumpsOf(options, OBJECT_INFO)].filter(
    isObject,
  );
  if (!dumps[0]) return builtInClasses()[usage];
  let classes = classesByFirstDump.get(dumps[0]);
  const known = classes?.[usage].dumps;
  if (!classes || known?.length !== dumps.length || dumps.some((dump, index) => dump !== known[index])) {
    classesByFirstDump.set(dumps[0], (classes = classesIn(dumps)));
  }
  return classes[usage];
}

export function howToGiveDump(options: Options): string {
  return howToGiveCatalogue(options, OBJECT_INFO);
}

/** The note for a file that has nodes which the built-in table does not describe. It is the same for every file. */
export function uncheckedNote({ builtInFor }: NodeClasses, options: Options): string {
  return `The inputs and values of nodes that are not core nodes of ${builtInFor} went unchecked. ${howToGiveDump(options)}`;
}
