import { expect } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { toPlace, toPointer } from "../../server/src/syntax/path";
import { checkFile, fixesOf, spanOf } from "../../server/src/operations/check";
import { applySteps } from "../../server/src/edits/apply";
import { LAYOUTS } from "./layouts";

const pointerOf = (finding) => toPointer(toPlace(finding.at).path);
const countOf = (found, test) => found.filter(test).length;

/**
 * The findings for a value or a text. On the way it holds every fix to its promise: the result parses, the finding
 * is gone, and no error is new. A value is checked in every layout, which must all agree.
 */
export function findingsOf(input, options = {}) {
  if (typeof input === "string") return examine(input, options);
  const [first, ...others] = Object.values(LAYOUTS).map((layout) => examine(layout(input), options));
  const meaning = (all) => all.map((finding) => ({ ...finding, text: undefined }));
  for (const findings of others) expect(meaning(findings)).toEqual(meaning(first));
  return first;
}

function examine(text, options) {
  const file = requireWorkflow(text, options);
  const found = checkFile(file);
  expect(found.filter(({ rule }) => rule.id === "internal-error")).toEqual([]);
  return found.map((finding) => {
    const { start, end } = spanOf(file, finding);
    const fixes = fixesOf(file, finding);
    return {
      rule: finding.rule.id,
      severity: finding.severity,
      pointer: pointerOf(finding),
      message: finding.message,
      text: text.slice(start, end),
      fixes: fixes.map((fix) => ({ title: fix.title, safe: fix.safe, result: verify(file, found, finding, fix) })),
    };
  });
}

function verify(file, before, finding, fix) {
  const fixed = applySteps(file, fix.steps).file;
  const after = checkFile(fixed);
  const label = `"${fix.title}" for ${finding.rule.id} at ${pointerOf(finding)}`;
  const isSame = (other) => other.rule === finding.rule && other.message === finding.message;
  expect(countOf(after, isSame), `${label} must clear its finding`).toBeLessThan(countOf(before, isSame));
  const added = after.filter(({ severity, rule }) => {
    const isAlike = (other) => other.severity === "error" && other.rule === rule;
    return severity === "error" && countOf(after, isAlike) > countOf(before, isAlike);
  });
  expect(
    added.map(({ message }) => message),
    `${label} must add no error`,
  ).toEqual([]);
  return fixed.document.value;
}

/** The error-level findings of a text, as `rule pointer`. */
export function errorsOf(text, options = {}) {
  return checkFile(requireWorkflow(text, options))
    .filter(({ severity, rule }) => severity === "error" || rule.id === "internal-error")
    .map((finding) => `${finding.rule.id} ${pointerOf(finding)}`);
}
