// Faults from public bug reports, rebuilt small. The `about` of expected.json explains its keys.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, fix } from "../../server/src";
import { valueAt } from "../../server/src/syntax/value";
import { hasCorpus, readCorpus } from "../support/corpus";
import { findingsOf } from "../support/harness";

const read = (name) => readFileSync(join(import.meta.dirname, "../cases/reports", name), "utf8");
const { cases } = JSON.parse(read("expected.json"));
const LEVELS = ["hint", "info", "warning", "error"];

function optionsOf([flag, value] = []) {
  if (flag === "--object-info") return { objectInfo: JSON.parse(readCorpus(value.replace("corpus/", ""))) };
  return flag === "--dialect" ? { dialect: value } : {};
}

test.for(cases.map((each) => [each.file, each]))("%s", ([, expected], { skip }) => {
  const { file, flags, under, least = "warning", message = "", nothingUnder, quiet, noError } = expected;
  skip(!hasCorpus && flags?.[0] === "--object-info", "It needs the corpus.");
  const [text, options] = [read(file), optionsOf(flags)];
  expect(check(text, options).dialect).toBeDefined();
  const findings = findingsOf(text, options).filter(({ rule }) => rule !== "frontend-field");
  const atLeast = (level) => findings.filter(({ severity }) => LEVELS.indexOf(severity) >= LEVELS.indexOf(level));
  const within = (pointers) =>
    atLeast(least).filter(({ pointer }) => pointers.some((each) => `${pointer}/`.startsWith(`${each}/`)));

  if (under) expect(within(under).map((finding) => finding.message)).toContainEqual(expect.stringMatching(message));
  if (nothingUnder) expect(within([nothingUnder])).toEqual([]);
  if (quiet || noError) expect(atLeast(quiet ? "warning" : "error")).toEqual([]);
  for (const unsafe of [false, true]) {
    for (const [pointer, value] of Object.entries((unsafe ? expected.afterUnsafeFix : expected.afterSafeFix) ?? {})) {
      const path = pointer
        .split("/")
        .slice(1)
        .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
      expect(valueAt(JSON.parse(fix(text, { ...options, unsafe }).text), path)).toEqual(value);
    }
  }
});
