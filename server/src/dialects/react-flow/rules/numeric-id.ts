import type { WorkflowFile } from "../../../contract/dialect";
import { idAt } from "../../../contract/ids";
import { type Report, type Rule, unsafeFix } from "../../../contract/rule";
import { type Graph, SIDES } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";

export const numericId: Rule = {
  id: "numeric-id",
  severity: "warning",
  docs: {
    summary: "A React Flow node or handle is named by a number, not a string.",
    why: "The library reads ids back from the page as text and compares them strictly. A node with a numeric id stays hidden, and an edge or child that names a node or handle by a number does not find it. An application may convert ids on loading, so this is no error.",
    fix: "Put the id in quotes, wherever it is written.",
    evidence:
      "React Flow 12.11's `useResizeObserver.ts` and `system/src/utils/edges/positions.ts`; two bug reports to it.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{
-  "id": 1,
+  "id": "1",
   "position": { "x": 0, "y": 0 } }], "edges": [] }`,
  },
  checkWiring(file, report) {
    for (const graph of file.workflow.graphs) checkIds(file, graph, report);
  },
};

function checkIds({ document }: WorkflowFile, { nodes, edges }: Graph, report: Report): void {
  const ends = edges.flatMap((edge) => SIDES.map((side) => edge[side]));
  const handles = [
    ...nodes.flatMap(({ inputs, outputs }) => [...inputs, ...outputs].map((port) => port.idPath)),
    ...ends.map((end) => end.handlePath),
  ];
  // Nodes come first, so that an id is reported where it is defined.
  const ids = [
    ...nodes.map((node) => node.idAt.path),
    ...nodes.flatMap(({ parent, parentPaths = [] }) => (parent ? parentPaths : [])),
    ...ends.map((end) => end.at.path),
  ];
  for (const [noun, paths] of [
    ["node", ids],
    ["handle", handles],
  ] as const) {
    const numbers = paths.flatMap((path) => (path && typeof document.valueAt(path) === "number" ? [path] : []));
    for (const [id, places] of groupBy(numbers, (path) => idAt(document, path))) {
      const at = places[0]!;
      const effect = noun === "node" && at.at(-1) === "id" ? "leaves the node hidden" : `does not find the ${noun}`;
      report({
        at,
        message: `The ${noun} id ${id} is a number, so React Flow ${effect}. Write it as ${quote(id)}.`,
        fixes: () => [
          unsafeFix(
            `Change to ${quote(id)} everywhere`,
            places.map((path) => replace(path, id)),
          ),
        ],
      });
    }
  }
}
