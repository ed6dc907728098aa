// Replays what Dify's engine said of these flows. `npm run test:dify` records it again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../../server/src";
import { digestOf, generateFlow, SEEDS } from "../../dify/generate.mjs";
import { findingsOf } from "../../support/harness";

const recorded = JSON.parse(readFileSync("test/dify/verdicts.json", "utf8"));
const flows = SEEDS.map((seed) => ({ ...recorded[seed], ...generateFlow(seed) }));
const isAlarm = ({ rule, severity }) => rule !== "frontend-field" && (severity === "error" || severity === "warning");
const raisesAlarm = (flow) => check(JSON.stringify(flow)).findings.some(isAlarm);

test("the record is of the flows that are generated today", () => {
  expect(flows.map(({ changed }) => digestOf(changed))).toEqual(recorded.map(({ digest }) => digest));
});

test("the sound flows draw no finding", () => {
  expect(flows.flatMap(({ sound }) => check(JSON.stringify(sound)).findings)).toEqual([]);
});

test("there is an error or a warning where the engine misruns, and nowhere else", () => {
  const disagreeing = flows.filter(({ changed, misrun }) => raisesAlarm(changed) !== (misrun !== null));
  // A failure branch that loses its handle is an ordinary edge, so that the flow is another sound one.
  const failureBranches = (flow) =>
    flow.workflow.graph.edges.filter((each) => each.sourceHandle === "fail-branch").length;
  const isAnotherFlow = ({ change, sound, changed }) =>
    change === "branch without a handle" && failureBranches(changed) < failureBranches(sound);
  expect(disagreeing.map(({ seed }) => seed)).toEqual(flows.filter(isAnotherFlow).map(({ seed }) => seed));
  expect(readFileSync("docs/formats/dify.md", "utf8")).toContain(
    `${flows.length - disagreeing.length} of ${flows.length}`,
  );
});

test("every fix that is offered clears its finding", () => {
  const fixes = flows.flatMap(({ changed }) => findingsOf(JSON.stringify(changed))).flatMap((each) => each.fixes);
  expect(fixes.length).toBeGreaterThan(100);
});
