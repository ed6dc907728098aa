import fc from "fast-check";
import { expect, test } from "vitest";
import { openWorkflow } from "../../../server/src/dialects/open";
import { forEachFinding, spanOf } from "../../../server/src/operations/check";
import { runs } from "../../support/arbitraries";
import { makeFlow } from "../../support/make-flow.mjs";

const OPTIONS = { fileName: "a.wt" };
const flow = makeFlow(14);
flow.nodes[0].data.inputs.push({ id: "keywords", value: "" }, { id: "accounts", value: "" });
const TEXT = JSON.stringify(flow, null, 1);

/** What an editor with room for 30 fields would be sent. */
function outcome(file) {
  const findings = [];
  const visit = (finding) => findings.push([finding.message, finding.severity, spanOf(file, finding)]);
  const unreported = [];
  forEachFinding(file, visit, undefined, { enough: 30, count: (key) => unreported.push(key) });
  const wired = file.workflow.graphs[0].nodes.map(({ inputs, outputs, path }) => [
    path,
    [...inputs, ...outputs].map((port) => [port.wired, port.spec?.required]),
  ]);
  return { findings, unreported, wired };
}

const replacing = (pattern, text) => (before, choice) => {
  const matches = [...before.matchAll(pattern)];
  const { index, 0: found } = matches[choice % matches.length];
  return before.slice(0, index) + text + before.slice(index + found.length);
};
const ids = flow.nodes.slice(0, 3).map(({ id }) => id);
const EDITS = [
  ...ids.map((id) => replacing(/(?<=\n {3}"(?:id|source|target)": ")[^"]*/g, id)),
  ...["keywords", "accounts", "vault"].map((id) => replacing(/(?<=\n {3}"targetHandle": ")[^"]*/g, id)),
  replacing(/(?<="value": )"[^"\\]*"/g, '""'),
  replacing(/(?<="value": )"[^"\\]*"/g, '"RECEIVING INPUT"'),
  replacing(/"(?:selected|dragging|animated)": \w+/g, '"note": 1'),
  replacing(/(?<="data": \{)/g, '"signals": [], "icon": 1,'),
  replacing(/(?<=\n {2}\},)/g, '{"id": "new"},'),
  replacing(/(?<="title": )/g, "x"),
];

test("what is remembered of untouched nodes gives exactly what a fresh reading does", () => {
  let reused = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat()), { minLength: 4, maxLength: 8 }), (edits) => {
      let base = openWorkflow(TEXT, OPTIONS);
      for (const [edit, choice] of edits) {
        const text = edit(base.json.text, choice);
        const file = openWorkflow(text, OPTIONS, base.json);
        expect(outcome(file)).toEqual(outcome(openWorkflow(text, OPTIONS)));
        if (file.workflow.graphs[0].nodes[5] === base.workflow.graphs[0].nodes[5]) reused++;
        if (file.json.errors.length === 0) base = file;
      }
    }),
    runs(40),
  );
  expect(reused).toBeGreaterThan(20);
});
