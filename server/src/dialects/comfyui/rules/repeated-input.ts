import { type Rule, unsafeFix } from "../../../contract/rule";
import { edgesAt } from "../../../graph/wiring";
import { type Change, remove, replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { repeats } from "../../../util/collections";
import { inputSlot } from "../links";
import type { ComfyGraph, ComfyNode, ComfyWorkflow, Link, Slot } from "../model";
import { showId } from "../wording";

export const repeatedInput: Rule<ComfyWorkflow> = {
  id: "repeated-input",
  severity: "warning",
  docs: {
    summary: "A ComfyUI node or subgraph lists an input twice, and a link feeds one of the two.",
    why: "Saved inputs are matched by name, so the editor may read the other copy and drop the link. Custom nodes may repeat a name on purpose, and are not reported.",
    fix: "Remove the copy that has no link. In a subgraph's own list, rename one.",
    evidence: "A bug report to ComfyUI.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "nodes": [{ "id": 9, "type": "PreviewImage", "inputs": [
-  { "name": "images", "type": "IMAGE", "link": null },
   { "name": "images", "type": "IMAGE", "link": 1 }] }] }`,
  },
  checkWiring({ workflow }, report) {
    for (const graph of workflow.graphs) {
      for (const node of graph.nodes) {
        const isOwnList = node.role === "boundary";
        if (!isOwnList && !node.subgraph && !node.nodeClass?.isCore) continue;
        for (const [slot, first] of repeats(isOwnList ? node.outputs : node.inputs, ({ id, path }) => path && id)) {
          const empty = [slot, first].filter(({ cited }) => cited.length === 0);
          if (empty.length === 2) continue;
          const spare = isOwnList ? undefined : empty[0];
          const cure = spare ? "Remove the copy that has no link." : isOwnList ? "Rename one." : "Keep one of them.";
          report({
            at: (spare ?? slot).path!,
            message: `${isOwnList ? "This subgraph" : `Node ${showId(node.id)}`} lists the input ${quote(slot.id)} twice, so the editor may drop a link. ${cure}`,
            related: [{ at: (spare === first ? slot : first).path!, message: "The other copy." }],
            fixes: () =>
              spare ? [unsafeFix("Remove the copy that has no link", () => removalOf(graph, node, spare))] : [],
          });
        }
      }
    }
  },
};

/** The inputs after it move up, and the rows of their links say so. */
function removalOf(graph: ComfyGraph, node: ComfyNode, spare: Slot): Change[] {
  const moves = (edgesAt(graph, node, "target") as Link[]).flatMap(({ target: { port, handlePath } }) => {
    const index = port === spare ? inputSlot(node, spare.id)!.index : (port?.index ?? -1);
    return port && port.index >= spare.index ? replace(handlePath, index > spare.index ? index - 1 : index) : [];
  });
  return [remove(spare.path!), ...moves];
}
