// The values that a subgraph instance holds for widgets inside its definition, in their three encodings.
import { asId } from "../../contract/ids";
import type { Draft, Setting } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, childOf } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, inputsOf, type Link, type LinkEnd, type Slot } from "./model";
import { VALUES } from "./settings";

/** Stands for the instance itself in `proxyWidgets`: the name is then that of a subgraph input. */
export const OWN_INPUT = "-1";
const PROXIES = "proxyWidgets";
export const QUARANTINE = "proxyWidgetErrorQuarantine";

/** For each definition, the names of its inputs that feed a widget, in order. */
export type WidgetInputs = ReadonlyMap<ComfyGraph, readonly string[]>;

export interface Proxy {
  nodeId: string | undefined;
  name: string | undefined;
  /** Where `nodeId` is itself an instance, the node inside it that has the widget. */
  innermostId: string | undefined;
}

/** `definitions` come innermost first. The result is what it would be without the links `ignoring`. */
export function widgetInputs(definitions: readonly ComfyGraph[], ignoring?: ReadonlySet<Link>): WidgetInputs {
  const found = new Map<ComfyGraph, string[]>();
  for (const definition of definitions) {
    const feeding = definition.edges
      .filter((link) => link.source.nodeId === INPUT_NODE && !ignoring?.has(link) && endsAtWidget(link, found))
      .map((link) => link.source.port);
    const slots = new Set(feeding);
    const names = inputsOf(definition).flatMap((slot) => (slots.has(slot) ? slot.id : []));
    found.set(definition, names);
  }
  return found;
}

export function endsAtWidget(
  { attached, target: { node, port } }: { attached: boolean; target: Partial<LinkEnd> },
  inputs: WidgetInputs,
): boolean {
  if (!attached || !node || !port) return false;
  return node.subgraph ? (inputs.get(node.subgraph)?.includes(port.id) ?? false) : port.isWidget;
}

/** The entries of the older encodings, index for index with the instance's values. The current one has none. */
export function proxiesOf({ raw }: ComfyNode): Proxy[] {
  return asArray(asObject(raw.properties)[PROXIES]).map((entry) => ({
    nodeId: asId(childOf(entry, 0)),
    name: asString(childOf(entry, 1)),
    innermostId: asId(childOf(entry, 2)),
  }));
}

export function proxiesPath(instance: ComfyNode): JsonPath {
  return [...instance.path, "properties", PROXIES];
}

/** The name of each of an instance's values. */
export function promotedNames(instance: ComfyNode, inputs: WidgetInputs): readonly (string | undefined)[] {
  const proxies = proxiesOf(instance);
  if (proxies.length === 0) return inputs.get(instance.subgraph!) ?? [];
  return proxies.map(({ nodeId, name }) => (nodeId === OWN_INPUT || !name ? name : `${nodeId}.${name}`));
}

/** An instance's value stands in for that of an inner widget, and so has the same limits. */
export function adoptSpecs(instance: ComfyNode, definition: ComfyGraph, expected: number): void {
  const specs = new Map(
    inputsOf(definition).map(({ id, cited }) => [id, definition.linksById.get(cited[0] ?? "")?.target.port?.spec]),
  );
  for (const slot of instance.inputs as Draft<Slot>[]) slot.spec = specs.get(slot.id);
  for (const setting of instance.settings as Draft<Setting>[]) {
    const spec = specs.get(setting.name);
    // With more values than `expected`, they may be out of step, and only the user's own dump is held against them.
    if (setting.value !== null && (instance.settings.length <= expected || !spec?.hasMoreOptions)) setting.spec = spec;
  }
}

const valuesByName = oncePer(({ settings }: ComfyNode) =>
  groupBy(settings, ({ name, value }) => (value === null ? undefined : name)),
);

const quarantinedByName = oncePer(({ raw }: ComfyNode) =>
  groupBy(asArray(asObject(raw.properties)[QUARANTINE]).entries(), ([, entry]) => {
    const { originalEntry, hostValue } = asObject(entry);
    return asId(childOf(originalEntry, 0)) === OWN_INPUT && hostValue != null ? childOf(originalEntry, 1) : undefined;
  }),
);

/** Where an instance holds a value for one of its definition's inputs. */
export function promotedValuePath(instance: ComfyNode, name: string): JsonPath | undefined {
  const index = quarantinedByName(instance).get(name)?.[0]?.[0];
  if (index !== undefined) return [...instance.path, "properties", QUARANTINE, index, "hostValue"];
  return valuesByName(instance).get(name)?.[0]?.path;
}

/** Where an instance holds a value for a widget of an inner node, which it seldom does. */
export function proxiedValuePath(instance: ComfyNode, inner: ComfyNode, name: string): JsonPath | undefined {
  return valuesByName(instance).get(`${inner.id}.${name}`)?.[0]?.path;
}

/** Both places of an instance's value at this index. */
export function valuePlaces(instance: ComfyNode, index: number): JsonPath[] {
  return [[...valuesPath(instance), index], ...(instance.settings[index]?.copies ?? [])];
}

export function valuesPath(node: ComfyNode): JsonPath {
  return [...node.path, VALUES];
}
