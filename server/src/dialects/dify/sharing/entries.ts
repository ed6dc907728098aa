import { below, type JsonPath } from "../../../syntax/path";
import { isObject, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import type { DifyFile } from "../model";
import { FROM_PLUGIN } from "../read-node";

export interface Entry {
  object: JsonObject;
  path: JsonPath;
}

/** Every object that could be a model, a tool or a variable. Those look the same in a node, an agent or a graphless app. */
export const entriesIn = oncePer(({ document }: DifyFile): readonly Entry[] => {
  const entries: Entry[] = [];
  const visit = (value: MaybeJson, path: JsonPath): void => {
    if (Array.isArray(value)) value.forEach((item, index) => isObject(item) && visit(item, below(path, index)));
    if (!isObject(value)) return;
    entries.push({ object: value, path });
    for (const key in value) {
      if (typeof value[key] === "object" && !NO_SETTINGS.has(key)) visit(value[key], below(path, key));
    }
  };
  visit(document.value, []);
  return entries;
});

const NO_SETTINGS = new Set([...FROM_PLUGIN, "schemas", "edges", "position", "positionAbsolute"]);
