import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, convert } from "../../server/src";
import { findingsOf } from "../support/harness";

const read = (name) => readFileSync(join(import.meta.dirname, "../cases", name), "utf8");
const { checks, conversions } = JSON.parse(read("expected.json"));

test.each(checks)("check $file", ({ file, dialect, must, mustNot }) => {
  const findings = findingsOf(read(file), { fileName: file });
  expect(check(read(file), { fileName: file }).dialect).toBe(dialect);
  for (const { rule, under } of must) {
    const found = findings.some((finding) => finding.rule === rule && `${finding.pointer}/`.startsWith(`${under}/`));
    expect(found, `${rule} under ${under}`).toBe(true);
  }
  expect(findings.filter(({ rule, severity }) => mustNot.includes(rule) || mustNot.includes(severity))).toEqual([]);
});

test.each(conversions)("convert $file", ({ file, result }) => {
  expect(convert(read(file), { fileName: file }).text).toBe(read(result));
});
