// The node packs that a workflow or a prompt needs.
import type { Need } from "../../../contract/needs";
import type { JsonPath } from "../../../syntax/path";
import { asObject, asString, childOf, type JsonObject, type MaybeJson } from "../../../syntax/value";
import type { NodeClasses } from "../catalogue";
import { EDITOR_TYPES, GETTER, isLegacyGroup, isUuid, SETTER } from "../node-types";
import { namesPack } from "../table-fit";

export interface TypeUse {
  type: string | undefined;
  /** A node's `properties`, or its `_meta` in a prompt. */
  origin: JsonObject;
  at: JsonPath;
}

const CORE = "comfy-core";

/** `versions` is `extra.node_versions`, in which ComfyUI-Manager lists the packs in use without saying for which nodes. */
export function packNeeds(uses: readonly TypeUse[], classes: NodeClasses, versions?: MaybeJson): Need[] {
  // A node that was saved before packs were recorded takes the pack of another of its type.
  const origins = new Map(uses.flatMap(({ type, origin }) => (isRecorded(origin) ? [[type, origin] as const] : [])));
  const needs = uses.flatMap((use) =>
    needsOf(isRecorded(use.origin) ? use : { ...use, origin: origins.get(use.type) ?? {} }, classes),
  );
  const spellings = new Map(needs.flatMap(({ kind, name }) => (kind === "package" ? [[shortName(name), name]] : [])));
  const areAllPlaced = needs.every(({ kind }) => kind !== "node-type");
  const listed = Object.entries(asObject(versions)).map(([name, written]): Need => {
    const [at, version] = [["extra", "node_versions", name], knownVersion(written)];
    if (name === CORE) return { kind: "application", name: "ComfyUI", version: releaseIn(version), at };
    return {
      kind: "package",
      name: spellings.get(shortName(name)) ?? name,
      version,
      at,
      isInstalled: hasPack(classes, name),
      isLeftOver: areAllPlaced && !spellings.has(shortName(name)),
    };
  });
  const named = needs.map((need) =>
    need.kind === "package" ? { ...need, name: spellings.get(shortName(need.name))! } : need,
  );
  return [...named, ...listed].filter(({ kind, version }) => kind !== "application" || version);
}

function isRecorded({ cnr_id, aux_id }: JsonObject): boolean {
  return Boolean(asString(cnr_id) || asString(aux_id));
}

function needsOf({ type, origin, at }: TypeUse, classes: NodeClasses): Need[] {
  if (type === undefined || isUuid(type) || isLegacyGroup(type)) return [];
  const nodeClass = classes.get(type);
  const isInstalled = classes.builtInFor || EDITOR_TYPES.has(type) ? undefined : nodeClass !== undefined;
  const [id, repository, version] = [asString(origin.cnr_id), asString(origin.aux_id), knownVersion(origin.ver)];
  if (namesPack(origin)) {
    const address = id ? `https://registry.comfy.org/nodes/${id}` : `https://github.com/${repository}`;
    return [{ kind: "package", name: (id || repository)!, version, address, at, isInstalled }];
  }
  const pack = editorPackOf(type) ?? packOf(classes, type);
  if (pack !== undefined) return [{ kind: "package", name: pack, at, isInstalled }];
  const release: Need = { kind: "application", name: "ComfyUI", version: releaseIn(version), at };
  const isCore = nodeClass !== undefined || EDITOR_TYPES.has(type) || isRecorded(origin);
  return isCore && isInstalled !== false ? [release] : [release, { kind: "node-type", name: type, at, isInstalled }];
}

/** These live in the editor alone, so that no file or dump says where they come from. */
function editorPackOf(type: string): string | undefined {
  if (type === SETTER || type === GETTER) return "comfyui-kjnodes";
  return type.endsWith(" (rgthree)") ? "rgthree-comfy" : undefined;
}

function packOf({ dumps }: NodeClasses, type: string): string | undefined {
  const entry = dumps.map((dump) => childOf(dump, type)).find(Boolean);
  return /^custom_nodes\.(.+)/.exec(asString(asObject(entry).python_module) ?? "")?.[1];
}

function hasPack(classes: NodeClasses, name: string): boolean | undefined {
  if (classes.builtInFor) return undefined;
  // A pack's folder need not have its name, so that finding none proves nothing.
  return classes.keys().some((type) => shortName(packOf(classes, type) ?? "") === shortName(name)) || undefined;
}

/** The registry, the repository and the folder spell one pack in different ways. */
function shortName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).toLowerCase();
}

function knownVersion(value: MaybeJson): string | undefined {
  return value === "unknown" ? undefined : asString(value);
}

/** A commit's hash cannot be put in order with the releases. */
function releaseIn(version: string | undefined): string | undefined {
  return /^v?(\d+\.\d+\.\d+)/.exec(version ?? "")?.[1];
}
