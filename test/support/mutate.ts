import { pick } from "../../server/src/util/random";
import { append, Copy, remove, renameKey, replace } from "../../server/src/syntax/changes";
import { requireWorkflow } from "../../server/src/dialects/open";
import { beginsAsJson, parseJson } from "../../server/src/syntax";
import { codeOf } from "../../server/src/syntax/error";
import { applyChanges } from "./changes";
import { pathsIn } from "./arbitraries";

const VALUES = [
  null,
  true,
  0,
  -1,
  -10,
  1e21,
  "",
  "x",
  "constructor",
  "__proto__",
  "{a@b}",
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
];
const KEYS = ["__proto__", "constructor", "node_type", "id", "type"];

/** Truncates a text, breaks its syntax, or damages a few of its values. */
export function mutate(text, random) {
  const document = beginsAsJson(text) ? parseJson(text) : requireWorkflow(text).document;
  const at = Math.floor(random() * text.length);
  const kind = random();
  if (kind < 0.08) return text.slice(0, at);
  if (kind < 0.16) return text.slice(0, at) + pick(random, ["", '"', "}", "[", ",", "/*"]) + text.slice(at + 1);
  const paths = pathsIn(document.value);
  if (paths.length === 0) return text;
  const changes = Array.from({ length: pick(random, [1, 2, 6]) }, () => {
    // Most paths are leaves deep in somebody's settings. The structure above them is what readers trip on.
    const whole = pick(random, paths);
    const path = whole.slice(0, 1 + Math.floor(Math.sqrt(random()) * whole.length));
    return pick(random, [
      remove(path),
      replace(path, pick(random, VALUES)),
      replace(path, pick(random, VALUES)),
      replace(path, new Copy(pick(random, paths))),
      typeof path.at(-1) === "number" ? append(path.slice(0, -1), new Copy(path)) : renameKey(path, pick(random, KEYS)),
    ]);
  });
  try {
    return applyChanges(document, changes);
  } catch (error) {
    // Drupal's YAML cannot hold a key twice.
    if (codeOf(error) === "refused") return text;
    throw error;
  }
}
