import { below, type JsonPath } from "../../syntax/path";
import { isObject, type JsonObject, type JsonValue, type MaybeJson } from "../../syntax/value";
import { oncePer } from "../../util/once";

export interface Canvas {
  object: JsonObject;
  path: JsonPath;
}

/** Applications wrap a canvas under names of their own: `flow`, `workflow.graph`, `flows[].data`. */
const MAX_KEYS = 2;

/** A list that begins with this many other things is not a list of canvases. */
const MAX_OTHER_ITEMS = 10;

/** The objects with `nodes` at or near the top of a file. Several formats ask, so the search is made once. */
export function canvasesIn(root: MaybeJson): readonly Canvas[] {
  return typeof root === "object" && root !== null ? searchOnce(root) : [];
}

const searchOnce = oncePer((root: JsonObject | JsonValue[]) => {
  const canvases: Canvas[] = [];
  search(root, [], MAX_KEYS, canvases);
  return canvases;
});

function search(value: MaybeJson, path: JsonPath, keysLeft: number, found: Canvas[]): void {
  if (Array.isArray(value)) {
    const before = found.length;
    for (let index = 0; index < value.length && (index < MAX_OTHER_ITEMS || found.length > before); index++) {
      if (isObject(value[index])) search(value[index], below(path, index), keysLeft, found);
    }
  } else if (isObject(value)) {
    if ("nodes" in value) found.push({ object: value, path });
    else if (keysLeft > 0) {
      for (const key in value)
        if (typeof value[key] === "object") search(value[key], below(path, key), keysLeft - 1, found);
    }
  }
}
