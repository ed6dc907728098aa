// Each row of the table in the manual, on a flow broken in the way that the code names.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../../server/src";
import { code, edge, input, output, pair } from "../../support/weather";

const BREAKS = {
  "invalid-flow-data": (flow) => delete flow.nodes,
  "missing-nodes-array": (flow) => (flow.nodes = {}),
  "missing-edges-array": (flow) => delete flow.edges,
  "missing-node-id": ({ nodes }) => delete nodes[0].id,
  "duplicate-node-id": ({ nodes }) => nodes.push(code("calc")),
  "missing-node-type": ({ nodes }) => delete nodes[0].type,
  "invalid-node-type": ({ nodes }) => (nodes[0].type = "pigeon_node"),
  "missing-node-position": ({ nodes }) => delete nodes[0].position,
  "invalid-node-position": ({ nodes }) => (nodes[0].position.x = "0"),
  "node-position-overlap": ({ nodes }) => (nodes[0].position.x = nodes[1].position.x - 99),
  "missing-required-input": ({ nodes }) => (nodes[0].data.inputs = []),
  "required-input-empty": ({ nodes }) => (nodes[0].data.inputs[0].value = null),
  "missing-input-id": ({ nodes }) => delete nodes[0].data.inputs[0].id,
  "missing-output-id": ({ nodes }) => delete nodes[1].data.outputs[0].id,
  "unknown-input": ({ nodes }) => nodes[0].data.inputs.push(input("colour", "red")),
  "unknown-output": ({ nodes }) => nodes[0].data.outputs.push(output("colour")),
  "invalid-output-isdeleted": ({ nodes }) => (nodes[0].data.outputs[0].isDeleted = "no"),
  "missing-edge-source": ({ edges }) => delete edges[0].source,
  "missing-edge-target": ({ edges }) => delete edges[0].target,
  "missing-edge-sourcehandle": ({ edges }) => delete edges[0].sourceHandle,
  "missing-edge-targethandle": ({ edges }) => delete edges[0].targetHandle,
  "invalid-edge-source-node": ({ edges }) => (edges[0].source = "gone"),
  "invalid-edge-target-node": ({ edges }) => (edges[0].target = "gone"),
  "invalid-edge-source-handle": ({ edges }) => (edges[0].sourceHandle = "gone"),
  "invalid-edge-target-handle": ({ edges }) => (edges[0].targetHandle = "gone"),
  "isolated-node": ({ nodes }) => nodes.push(code("spare")),
  "circular-dependency": ({ edges }) => edges.push(edge("calc:output_data", "feed:accounts")),
  "missing-node-version": ({ nodes }) => delete nodes[0].version,
  "invalid-version-syntax": ({ nodes }) => (nodes[0].version = "1.0"),
  "prerelease-version": ({ nodes }) => (nodes[0].version = "1.0.0-beta"),
};

const page = readFileSync("docs/tradingflow-linter.md", "utf8");
const rows = Array.from(page.matchAll(/^\| `(.+?)` .*\[`(.+?)`\]\S+ +\| (\w+)/gm), (match) => match.slice(1));
const findingsIn = (flow) => check(JSON.stringify(flow), { fileName: "a.wt" }).findings;

test("the table has all 30 codes, and the unbroken flow draws none", () => {
  expect(rows.map(([name]) => name)).toEqual(Object.keys(BREAKS));
  expect(rows).toHaveLength(30);
  expect(findingsIn(pair())).toEqual([]);
});

test.each(rows)("%s is %s", (name, rule, severity) => {
  const flow = pair();
  BREAKS[name](flow);
  expect(findingsIn(flow)).toContainEqual(expect.objectContaining({ rule, severity }));
});
