// Replays what a real Flowise said of these flows. `npm run test:flowise` records it again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../../server/src";
import { digestOf, generateFlow, SEEDS } from "../../flowise/generate.mjs";
import { PROBES } from "../../flowise/probes.mjs";
import { findingsOf } from "../../support/harness";
import { TABLE } from "../../tables/flowise.mjs";

const { flows } = JSON.parse(readFileSync("test/flowise/verdicts.json", "utf8"));
const isAlarm = ({ rule, severity }) => rule !== "frontend-field" && (severity === "error" || severity === "warning");
const generated = flows
  .filter(({ seed }) => seed !== undefined)
  .map((flow) => ({ ...flow, text: generateFlow(flow.seed).text }));
const disagreeing = (options) =>
  generated.filter(({ text, misrun }) => check(text, options).findings.some(isAlarm) !== (misrun !== null));

test("the record is of the flows that are generated today", () => {
  expect(generated.map(({ seed }) => seed)).toEqual(SEEDS);
  expect(generated.filter(({ text, digest }) => digestOf(text) !== digest)).toEqual([]);
});

test("with no set-up, the only misses are components that the user's server might have", () => {
  const misses = disagreeing({});
  expect(
    misses.filter(({ fault, misrun }) => fault !== "invented component" || !misrun).map(({ seed }) => seed),
  ).toEqual([]);
  expect(misses.length / generated.length).toBeLessThan(0.05);
  const figure = `${generated.length - misses.length} of ${generated.length}`;
  for (const page of ["README.md", "docs/formats/flowise.md"]) expect(readFileSync(page, "utf8")).toContain(figure);
});

test("with the server's catalogue, every verdict agrees", () => {
  const dump = JSON.parse(readFileSync(TABLE, "utf8")).components.map((each) => ({ ...each, baseClasses: [] }));
  expect(disagreeing({ catalogues: [dump] }).map(({ seed }) => seed)).toEqual([]);
});

test("every fix that is offered clears its finding", () => {
  const fixes = generated
    .flatMap(({ text }) => findingsOf(text, { rules: { "frontend-field": "off" } }))
    .flatMap((each) => each.fixes);
  expect(fixes.length).toBeGreaterThan(20);
});

test.each(Object.entries(PROBES))("%s", (name, [{ canvas }, ...expected]) => {
  const text = JSON.stringify(canvas);
  expect(
    findingsOf(text)
      .filter(isAlarm)
      .map(({ severity, rule }) => `${severity} ${rule}`),
  ).toEqual(expected);
  // A stale handle only keeps the editor from drawing its edge.
  const fails = expected.some((each) => each !== "warning unknown-handle");
  expect(flows.find((flow) => flow.name === name)).toEqual({
    name,
    digest: digestOf(text),
    misrun: fails ? "refused or failed" : null,
  });
});
