// From the names that people use to nodes and values.
import type { Scope } from "../../contract/scope";
import { allSettingsOf, type GraphNode, type Setting } from "../../graph/model";
import { FlowsiftError, refuse } from "../../syntax/error";
import type { JsonPath, PathStep } from "../../syntax/path";
import { childOf, isObject, type MaybeJson } from "../../syntax/value";
import { plural, quote, quoteList, suggest } from "../../text/wording";
import { chooseScope } from "../graph-names";
import { nestedNode, requireDistinct } from "../select";

export interface FoundNode {
  scope: Scope;
  node: GraphNode;
}

/** By its id, in the main graph first, and otherwise by a title that only it has. A node with none goes by its type. */
export function findNode(scopes: readonly Scope[], name: string): FoundNode {
  const holders = scopes.filter(({ graph }) => graph.nodesById.has(name));
  const holder = chooseScope(holders, `Several graphs have a node ${quote(name)}.`);
  const byId = holder ? { scope: holder, node: holder.graph.nodesById.get(name)! } : nestedNode(scopes, name);
  const all = (): FoundNode[] => scopes.flatMap((scope) => scope.graph.nodes.map((node) => ({ scope, node })));
  const found = byId ? [byId] : all().filter(({ node }) => (node.title ?? node.type) === name);

  const [first, second] = found;
  if (!first) {
    const names = all().flatMap(({ node: { id, title } }) => (title ? [id, title] : id));
    throw new FlowsiftError(
      "unknown-node",
      `No node has the id or title ${quote(name)}.${suggest(name, names, "nodes")}`,
    );
  }
  if (second)
    refuse(
      `${plural(found.length, "node")} are called ${quote(name)}. Use an id: ${quoteList(found.map(({ node }) => node.id))}.`,
    );
  requireDistinct(first.scope, [first.node]);
  return first;
}

/** A setting, or a value inside one. */
export interface FoundValue {
  /** Of the setting. */
  name: string;
  /** Absent when the node does not have it yet. */
  setting?: Setting;
  /** The way from the setting to the value. */
  within: JsonPath;
  value: MaybeJson;
}

const HOW_TO_CREATE = ' To add it all the same, use --create, or "create": true in an edit.';

const STEP = /\.([^.[]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]/gy;

/** `mayAdd` allows a name that the node's type has, the next item of a list, or with `"anything"` any new name. */
export function findValue(node: GraphNode, path: string, mayAdd?: "known" | "anything"): FoundValue {
  const declared = (node.definition?.inputs ?? []).filter(({ needsEdge }) => !needsEdge).map(({ id }) => id);
  const present = node.settings.map(({ name }) => name);
  const isStartOf = (name: string): boolean => path.startsWith(name) && /^(?:$|[.[])/.test(path.slice(name.length));
  const longest = (names: string[]): string | undefined =>
    names.filter(isStartOf).sort((a, b) => b.length - a.length)[0];
  const name =
    longest(mayAdd ? [...present, ...declared] : present) ??
    (mayAdd === "anything" ? /^[^.[]+/.exec(path)?.[0] : undefined);
  if (name === undefined) {
    const advice = mayAdd ? HOW_TO_CREATE : "";
    refuse(
      `${quote(node.id)} has no setting ${quote(path)}.${suggest(path, [...present, ...declared], "settings")}${advice}`,
    );
  }

  const steps = [...path.slice(name.length).matchAll(STEP)];
  if (name + steps.map(([text]) => text).join("") !== path)
    refuse(`${quote(path)} is not a path such as rows[0].name or map["a.b"].`);
  const setting = node.settings.find((each) => each.name === name);
  const within: PathStep[] = [];
  let [value, reached] = [setting?.value, name];
  for (const [text, key, index, quoted] of steps) {
    const written = index ?? key ?? (JSON.parse(quoted!) as string);
    const step = index !== undefined || (Array.isArray(value) && /^\d+$/.test(written)) ? Number(written) : written;
    const isEmptyPlace = value === undefined || value === null || value === "";
    const isNew =
      typeof step === "number"
        ? step === (Array.isArray(value) ? value.length : isEmptyPlace ? 0 : -1)
        : isEmptyPlace ||
          (isObject(value) &&
            (mayAdd === "anything" || Object.keys(value).length === 0 || isDeclared(node, reached + text)));
    if (childOf(value, step) === undefined && !(mayAdd && isNew)) {
      const has = Array.isArray(value)
        ? ` It has ${plural(value.length, "item")}.`
        : suggest(written, Object.keys(isObject(value) ? value : {}), "keys");
      const advice = mayAdd && isObject(value) ? HOW_TO_CREATE : "";
      refuse(`${quote(reached)} of ${quote(node.id)} has no ${quote(text.replace(/^\./, ""))}.${has}${advice}`);
    }
    within.push(step);
    [value, reached] = [childOf(value, step), reached + text];
  }
  return { name, setting, within, value };
}

function isDeclared(node: GraphNode, path: string): boolean {
  return allSettingsOf(node).some(({ name }) => name === path);
}

/** The path by which `findValue` finds a value inside a setting. */
export function pathOf(name: string, within: JsonPath): string {
  return (
    name +
    within
      .map((step) =>
        typeof step === "number" ? `[${step}]` : /^[^.[]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
      )
      .join("")
  );
}
