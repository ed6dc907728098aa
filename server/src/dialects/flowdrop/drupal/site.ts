// The Drupal configuration that lies beside a workflow. Each file is read when first asked for, and once.
import type { Options, Siblings } from "../../../contract/options";
import { parseYaml } from "../../../syntax";
import { codeOf } from "../../../syntax/error";
import { asObject, asString, isObject, type JsonObject } from "../../../syntax/value";
import { baseNameOf } from "../../../text/file-names";
import { oncePer } from "../../../util/once";

/** What the name of each kind of configuration begins with. The id follows, and in a file's name then `.yml`. */
export const PREFIXES = {
  workflow: "flowdrop_workflow.flowdrop_workflow.",
  nodeType: "flowdrop_node_type.flowdrop_node_type.",
  trigger: "flowdrop_trigger.trigger_config.",
};

const ENDING = ".yml";
const EXTENSIONS = "core.extension";
const UUID_LINE = /^\uFEFF?uuid: *['"]?([\w-]+)/m;

const fileOf = (name: string): string => name + ENDING;

/** The name of the configuration that Drupal takes a workflow's file for, if it reads such a file at all. */
export function configNameOf({ fileName = "" }: Options): string | undefined {
  const base = baseNameOf(fileName);
  return base.startsWith(PREFIXES.workflow) && base.endsWith(ENDING) ? base.slice(0, -ENDING.length) : undefined;
}

export class Site {
  private readonly names: ReadonlySet<string>;
  private readonly values = new Map<string, JsonObject | undefined>();
  private uuids: [name: string, uuid: string | undefined][] | undefined;

  constructor(private readonly siblings: Siblings) {
    this.names = new Set(
      siblings.names().flatMap((name) => (name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : [])),
    );
  }

  /** A whole site's export, as opposed to what a module or a recipe adds to a site. */
  get isComplete(): boolean {
    return this.has(EXTENSIONS);
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  idsOf(kind: keyof typeof PREFIXES): string[] {
    const prefix = PREFIXES[kind];
    return [...this.names].flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  }

  /** Nothing for a file that is absent or broken. */
  read(name: string): JsonObject | undefined {
    if (!this.values.has(name)) this.values.set(name, this.has(name) ? this.parse(name) : undefined);
    return this.values.get(name);
  }

  /** Nothing where the folder does not tell. */
  hasModule(name: string): boolean | undefined {
    const modules = this.read(EXTENSIONS)?.module;
    return isObject(modules) ? Object.hasOwn(modules, name) : undefined;
  }

  /** The names of the workflows that have a UUID. They are large, so they are only searched. */
  workflowsWith(uuid: string): string[] {
    this.uuids ??= this.idsOf("workflow").map((id) => {
      const name = PREFIXES.workflow + id;
      return [name, UUID_LINE.exec(this.siblings.read(fileOf(name)) ?? "")?.[1]];
    });
    return this.uuids.flatMap(([name, own]) => (own === uuid ? name : []));
  }

  /** The files of the triggers that start a workflow at one of its nodes. */
  triggersAt(workflowId: string, nodeId: string): string[] {
    return this.idsOf("trigger").flatMap((id) => {
      const trigger = asObject(this.read(PREFIXES.trigger + id));
      const isOwn = asString(trigger.workflow_id) === workflowId && asString(trigger.node_id) === nodeId;
      return isOwn ? fileOf(PREFIXES.trigger + id) : [];
    });
  }

  private parse(name: string): JsonObject | undefined {
    try {
      const { value, errors } = parseYaml(this.siblings.read(fileOf(name)) ?? "", "symfony");
      return errors.length === 0 && isObject(value) ? value : undefined;
    } catch (error) {
      if (codeOf(error) === undefined) throw error;
      return undefined;
    }
  }
}

export const siteOf = oncePer((siblings: Siblings) => new Site(siblings));
