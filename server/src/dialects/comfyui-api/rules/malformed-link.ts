import { asId } from "../../../contract/ids";
import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { Copy, replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";

export const malformedLink: Rule = {
  id: "malformed-link",
  severity: "error",
  docs: {
    summary: "An input of a ComfyUI prompt is an array, but not a link.",
    why:
      'The server reads every array as a link, which is `["node id", output index]` with the id as a string. It ' +
      "passes over inputs that the class does not declare, so without `object_info` this is an error only when the " +
      "array plainly names a node.",
    fix: 'Write the link in that form. Wrap an array that is a value as `{"__value__": [...]}`.',
    evidence: "ComfyUI's `execution.py` and `comfy_execution/graph_utils.py`.",
  },
  example: {
    dialect: "comfyui-api",
    diff: `
 { "4": { "class_type": "LoadImage", "inputs": { "image": "cat.png" } },
-  "9": { "class_type": "SaveImage", "inputs": { "images": [4, 0] } } }
+  "9": { "class_type": "SaveImage", "inputs": { "images": ["4", 0] } } }`,
  },
  checkWiredNode({ graph }, node, report) {
    for (const { name, path, value, spec } of node.settings) {
      if (!Array.isArray(value) || (node.definition && !node.definition.origin && !spec)) continue;
      const origin = graph.nodesById.get(asId(value[0]) ?? "");
      const index = Number(asId(value[1]));
      const link = origin && origin !== node && value.length === 2 && Number.isInteger(index) && [origin.id, index];
      report({
        at: path,
        severity: graph.idle.has(node) || !(origin ?? (spec && !node.definition?.origin)) ? "warning" : undefined,
        message: `The server reads the array in ${quote(name)} as a link, which must be ["node id", output index].`,
        fixes: () =>
          link
            ? [unsafeFix(`Write it as a link to node ${quote(origin.id)}`, [replace(path, link)])]
            : [manualFix("Wrap the array as a value", [replace(path, { __value__: new Copy(path) })])],
      });
    }
  },
};
