import { disconnection } from "../../../contract/refs";
import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { remove } from "../../../syntax/changes";
import { listOf, plural, quote } from "../../../text/wording";
import { type DeletedPort, deletedPorts } from "../deleted-ports";

export const deletedPort: Rule = {
  id: "deleted-port",
  severity: "warning",
  survivesSyntaxErrors: true,
  docs: {
    summary: "A port is marked `isDeleted: true`.",
    why: "Essential form has no such flag, but dropping it revives the port, and dropping the port can cut edges. In the lean edition an output keeps the flag, which there means folded away.",
    fix: "Remove the port with its edges, or keep the port and drop the flag. Neither is safe. Conversion does the second and says so; with `--deleted-ports remove` it does the first.",
    evidence:
      "TradingFlow's `weather-syntax-comparison.md` and `src/types/weather.ts`. Its engine never reads the flag.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "calc", "type": "code_node", "data": {
-  "outputs": [{ "id": "output_data" }, { "id": "debug_output", "isDeleted": true }] } }] }
+  "outputs": [{ "id": "output_data" }] } }] }`,
  },
  checkWiring(file, report) {
    const fixFor = (choice: string): typeof manualFix => (file.options.deletedPorts === choice ? unsafeFix : manualFix);
    const [removing, keeping] = [fixFor("remove"), fixFor("keep")];
    const scope = { file, graph: file.workflow.graphs[0]! };
    for (const port of deletedPorts(file)) {
      report({
        at: { path: port.flag, part: "member" },
        message: `The ${port.noun} ${quote(port.id)} is marked as deleted but is still in the file. Remove it with its edges, or drop the flag to keep it.`,
        fixes: () => [
          removing(`Remove ${describeLoss(port)}`, () => [
            remove(port.path),
            ...port.edges().map((edge) => disconnection(scope, edge)),
          ]),
          keeping(`Keep the ${port.noun} and drop the flag, which undoes its deletion`, [remove(port.flag)]),
        ],
      });
    }
  },
};

function describeLoss(port: DeletedPort): string {
  const { length } = port.edges();
  const lost = [`the ${port.noun} ${quote(port.id)}`];
  if (port.noun === "input") lost.push("its value");
  if (length > 0) lost.push(length === 1 ? "its edge" : `its ${plural(length, "edge")}`);
  return listOf(lost, "and");
}
