import { describe, expect, test } from "vitest";
import { check } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom, pick } from "../../server/src/util/random";
import { replace } from "../../server/src/syntax/changes";
import { toPointer } from "../../server/src/syntax/path";
import { applyChanges } from "../support/changes";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";
import { findingsOf } from "../support/harness";

const FOLDERS = ["weather", "flowdrop/full-1x", "flowdrop/stored-2x", "react-flow"];
const BREAKS_PER_FILE = 12;

/** Each way to break one reference: where, with what, and the rule that must notice. */
function breaksIn({ nodes, edges }) {
  const ends = edges.flatMap(({ source, target }) => [
    { end: source, checksPorts: source.node?.knownOutputs },
    { end: target, checksPorts: target.node?.knownInputs },
  ]);
  return [
    ...ends.map(({ end }) => ({ path: end.at.path, value: `${end.nodeId}x`, rule: "dangling-edge" })),
    ...ends
      .filter(({ checksPorts }) => checksPorts)
      .map(({ end }) => ({ path: end.handlePath, value: `${end.handle}x`, rule: "unknown-handle" })),
    ...edges.slice(1).map(({ idPath }) => ({ path: idPath, value: edges[0].id, rule: "duplicate-id" })),
    ...nodes.slice(1).map(({ idAt }) => ({ path: idAt.path, value: nodes[0].id, rule: "duplicate-id" })),
    ...nodes
      .filter(({ parent }) => parent)
      .map(({ parent }) => ({ path: parent.path, value: "gone", rule: "missing-parent" })),
  ];
}

describe.skipIf(!hasCorpus)("a working file with one reference broken", () => {
  test.each(FOLDERS.flatMap(corpusFiles))("%s", (name) => {
    const { document, workflow } = requireWorkflow(readCorpus(name));
    expect(check(document.text).findings.filter(({ severity }) => severity === "error")).toEqual([]);
    const breaks = breaksIn(workflow.graphs[0]);
    const random = makeRandom(1);
    for (let turn = 0; turn < BREAKS_PER_FILE && breaks.length > 0; turn++) {
      const { path, value, rule } = pick(random, breaks);
      const findings = findingsOf(applyChanges(document, [replace(path, value)]), {
        rules: { "frontend-field": "off" },
      });
      expect(findings.map((finding) => `${finding.rule} ${finding.pointer}`)).toContain(`${rule} ${toPointer(path)}`);
    }
  });
});
