import type { WorkflowFile } from "../../../contract/dialect";
import { asId } from "../../../contract/ids";
import { type Rule, unsafeFix } from "../../../contract/rule";
import { remove } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asObject, mapObjects } from "../../../syntax/value";
import { quote } from "../../../text/wording";

export const idMismatch: Rule = {
  id: "id-mismatch",
  severity: "warning",
  docs: {
    summary: "A node's `data.id` differs from its `id`.",
    why: "It should only repeat the id, so one of the two was changed without the other. Edges and the engine use `id`.",
    fix: "Remove `data.id`, which the editor restores. Conversion keeps one that differs, in case it is the right one.",
    evidence: "TradingFlow's engine, `flow/scheduler.py`, which reads only `id`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade", "data": {
-  "id": "buy_1",
   "title": "Buy" } }] }`,
  },
  checkWiring(file, report) {
    for (const { path, nodeId } of strayDataIds(file)) {
      report({
        at: path,
        message: `"data.id" differs from the node's id, ${quote(nodeId)}. Remove it, or correct the one that is wrong.`,
        fixes: () => [unsafeFix(`Remove "data.id", and keep only the id ${quote(nodeId)}`, [remove(path)])],
      });
    }
  },
};

export function strayDataIds({ document }: WorkflowFile): { path: JsonPath; nodeId: string }[] {
  return mapObjects(asObject(document.value).nodes, ["nodes"], ({ id, data }, path) => {
    const [nodeId, repeated] = [asId(id), asObject(data).id];
    return nodeId === undefined || repeated === undefined || repeated === id
      ? undefined
      : { path: [...path, "data", "id"], nodeId };
  });
}
