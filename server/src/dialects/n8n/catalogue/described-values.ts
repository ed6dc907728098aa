import type { WorkflowFile } from "../../../contract/dialect";
import { allNodes } from "../../../contract/scope";
import type { GraphNode } from "../../../graph/model";
import { below, type JsonPath } from "../../../syntax/path";
import { asArray, asObject, isObject, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { asN8n } from "../model";
import type { Level } from "./level";

export interface DescribedValue {
  property: JsonObject;
  value: MaybeJson;
  path: JsonPath;
}

/** Every value that a property of the user's catalogue applies to, those inside collections included. */
export function describedValuesIn(file: WorkflowFile): DescribedValue[] {
  return file.workflow.catalogue ? allNodes(file).flatMap(valuesOfNode) : [];
}

const valuesOfNode = oncePer((node: GraphNode): DescribedValue[] => {
  const level = asN8n(node).description?.parameters;
  return level ? [...describedValues(level, node.settingsPaths![0]!)] : [];
});

function* describedValues(level: Level, path: JsonPath): Iterable<DescribedValue> {
  for (const [name, value] of Object.entries(level.values)) {
    const property = level.shown(name);
    if (!property) continue;
    const at = below(path, name);
    yield { property, value, path: at };
    if (property.type === "collection") yield* describedValues(level.inner(property.options, asObject(value)), at);
    for (const group of groupsOf({ property, value, path: at })) {
      const items = Array.isArray(group.value) ? group.value : [group.value];
      for (const [index, item] of items.entries()) {
        const itemPath = Array.isArray(group.value) ? below(group.path, index) : group.path;
        if (isObject(item)) yield* describedValues(level.inner(group.property.values, item), itemPath);
      }
    }
  }
}

/** The groups of settings that a `fixedCollection` has values for. */
export function groupsOf({ property, value, path }: DescribedValue): DescribedValue[] {
  if (property.type !== "fixedCollection") return [];
  return Object.entries(asObject(value)).flatMap(([name, items]) => {
    const group = asArray(property.options)
      .map(asObject)
      .find((each) => each.name === name);
    return group ? { property: group, value: items, path: below(path, name) } : [];
  });
}
