import { manualFix, type Rule } from "../../../contract/rule";
import { recordsOf } from "../../../graph/model";
import { RawNumber, replace } from "../../../syntax/changes";

/** The server's largest seed is just below this, and rounds up to it. */
const SEED_LIMIT = 2 ** 64;

export const roundedSeed: Rule = {
  id: "rounded-seed",
  severity: "warning",
  docs: {
    summary: "A ComfyUI seed has more digits than the editor can hold.",
    why:
      "The server takes seeds of up to 64 bits, but the editor keeps 53. It rounds a larger one when it opens the " +
      "file, and then makes a different image. In an API prompt, which goes to the server as it is, this is only " +
      "information.",
    fix: "Use a seed of at most 9007199254740991, or run the workflow from `flowsift export`, which keeps every digit.",
    evidence:
      "Inferred: ComfyUI's frontend reads the file with `JSON.parse`, while `/object_info` allows seeds of 64 bits.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [{ "id": 3, "type": "RandomNoise",
-  "widgets_values": [9007199254740993, "fixed"] }] }
+  "widgets_values": [9007199254740992, "fixed"] }] }`,
  },
  checkNode({ file: { document } }, node, report) {
    for (const setting of node.settings) {
      const { value, path } = setting;
      if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) continue;
      const source = document.sourceAt(path) ?? "";
      const rounded = String(value);
      if (!/^-?\d{1,20}$/.test(source) || source === rounded) continue;
      const changes = recordsOf(setting).map((each) => replace(each, new RawNumber(rounded)));
      report({
        at: path,
        message: `The editor will round ${source} to ${rounded} when it opens this file, which gives a different result.`,
        fixes: () => (value < SEED_LIMIT ? [manualFix(`Write ${rounded}`, changes)] : []),
      });
    }
  },
};
