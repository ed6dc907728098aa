import type { NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../contract/dialect";
import { type Fix, manualFix, type Rule, safeFix } from "../contract/rule";
import { type Change, Copy, type NewValue, remove, renameKey, set } from "../syntax/changes";
import type { JsonPath } from "../syntax/path";
import { isEmpty, isObject, sameValue } from "../syntax/value";
import { quote, quoteList } from "../text/wording";
import { nodeTypeKeys } from "./node-type-keys";

export const PROPER_NAMES = ["node_type_id", "visual_type"];

type Ruling = Extract<NodeTypeRuling, { kind: "structure" }>;

export const bareNodeType: Rule = {
  id: "bare-node-type",
  severity: "error",
  survivesSyntaxErrors: true,
  docs: {
    summary: "The format's own structure has a `node_type` key.",
    why: "The name could mean the type that a node is an instance of (`node_type_id`) or the type that it is drawn as (`visual_type`), so FlowDrop's STORE-13 forbids it. No other format reads it on a node.",
    fix: "Rename it. That is safe where the position settles the meaning, as is removing it beside the right key with the same value. Elsewhere both names are offered and neither is applied for you.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, STORE-7 and STORE-13.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "node_type": "buy_node" }] }
+  "type": "buy_node" }] }`,
  },
  checkGraph(file, report) {
    for (const { ruling, ...key } of nodeTypeKeys(file)) {
      if (ruling.kind !== "structure") continue;
      const { advice, fixes } = repair(file, key, ruling);
      const message = `The bare key "node_type" is ambiguous. ${advice}`;
      report({ at: { path: key.path, part: "key" }, severity: ruling.severity, message, fixes: () => fixes });
    }
  },
};

function repair(file: WorkflowFile, { path, owner }: NodeTypeKey, ruling: Ruling): { advice: string; fixes: Fix[] } {
  const { names = PROPER_NAMES, twins = names, certain, moveTo } = ruling;
  const removal = 'Remove "node_type"';
  const atHome = moveTo && file.document.valueAt(moveTo);
  const twin = twins.find((key) => sameValue(owner[key], owner.node_type));
  const repeated = twin ?? (sameValue(atHome, owner.node_type) ? moveTo?.at(-1) : undefined);
  if (repeated !== undefined) {
    return { advice: `It repeats ${quote(repeated)}: remove it.`, fixes: [safeFix(removal, [remove(path)])] };
  }

  const free = names.filter((name) => !Object.hasOwn(owner, name));
  const isSettled = certain === true && free[0] === names[0];
  // Where nothing reads either name, a rename would only hide the key.
  const fixes = (moveTo ? [] : free).map((name, index) =>
    (isSettled && index === 0 ? safeFix : manualFix)(`Rename to ${quote(name)}`, [renameKey(path, name)]),
  );
  if (isSettled) return { advice: `Rename it to ${quote(names[0]!)}.`, fixes };

  if (moveTo) return relocation(file, path, moveTo);
  const rival = [...names, ...twins].find((key) => Object.hasOwn(owner, key));
  if (rival === undefined) return { advice: `Rename it to ${quoteList(free)}, whichever is meant.`, fixes };
  const advice = `Its value differs from that of ${quote(rival)}: decide which is right.`;
  return { advice, fixes: [...fixes, manualFix(removal, [remove(path)])] };
}

/** For a key that belongs somewhere else. */
function relocation(file: WorkflowFile, path: JsonPath, home: JsonPath): { advice: string; fixes: Fix[] } {
  const name = quote(
    home
      .slice(-3)
      .filter((step) => typeof step === "string")
      .join("."),
  );
  const move = setDeep(file, home, new Copy(path));
  const isTaken = file.document.valueAt(home) !== undefined;
  const moving = move
    ? [manualFix(isTaken ? `Replace ${name} with this value` : `Move to ${name}`, [remove(path), move])]
    : [];
  const advice = isTaken
    ? `Nothing reads it here, and ${name} has another value: decide which is right.`
    : `Nothing reads it here: move it to ${name}.`;
  return {
    advice,
    fixes:
      move && !isTaken ? moving : [...moving, manualFix('Remove "node_type", which loses its value', [remove(path)])],
  };
}

/** Sets a member, creating the objects above it that are missing. */
function setDeep(file: WorkflowFile, path: JsonPath, value: NewValue): Change | undefined {
  const owner = file.document.valueAt(path.slice(0, -1));
  // PHP writes an empty object as an empty list.
  if (!isObject(owner) && isEmpty(owner)) return setDeep(file, path.slice(0, -1), { [path.at(-1)!]: value });
  return isObject(owner) ? set(path, value) : undefined;
}
