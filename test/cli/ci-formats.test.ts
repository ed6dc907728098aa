import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import { formatGithub } from "../../server/src/cli/reporters/github";
import { formatSarif } from "../../server/src/cli/reporters/sarif";
import { ALL_RULES } from "../../server/src/rules/registry";
import { runCli, tempFolder } from "../support/cli";
import { makeFlow } from "../support/make-flow.mjs";
import { edge, node } from "../unit/diff/flows";

const faulty = { nodes: [node("a", 0), { ...node("a", 1), selected: true }], edges: [] };
const cwd = tempFolder({ "my flows/é#1.json": JSON.stringify(faulty, null, 2) });

const range = (line, endLine) => ({ start: { line, column: 3 }, end: { line: endLine, column: 9 } });
const finding = (more) => ({ rule: "cycle", severity: "hint", message: "m", pointer: "", range: range(2, 2), ...more });

describe("SARIF", () => {
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  function validRun(text) {
    const log = JSON.parse(text);
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  }

  it("gives each finding its rule, place and related places", async () => {
    const { status, stdout } = await runCli(["check", "--format", "sarif", cwd], { cwd });
    const { results, tool } = validRun(stdout);
    const result = results.find(({ ruleId }) => ruleId === "duplicate-id");
    expect([status, result.level, result.relatedLocations.length]).toEqual([1, "error", 1]);
    expect(tool.driver.rules[result.ruleIndex]).toMatchObject({
      id: "duplicate-id",
      help: { text: expect.any(String) },
    });
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "my%20flows/%C3%A9%231.json" },
      region: { startLine: 13, startColumn: 13, endLine: 13, endColumn: 16 },
    });
  });

  it("is valid with no findings, with every rule, and for a file outside the working folder", () => {
    expect(validRun(formatSarif([])).results).toEqual([]);
    const findings = ALL_RULES.map(({ id }) => finding({ rule: id }));
    const { results } = validRun(formatSarif([{ path: "../a b.json", findings }]));
    expect(results[0].level).toBe("note");
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toMatch(/^file:\/\/.*\/a%20b\.json$/);
  });

  it("doubles braces, which would be placeholders", async () => {
    const input = JSON.stringify({ nodes: [node("{0}", 0), node("{0}", 1)], edges: [] });
    const { results } = validRun((await runCli(["check", "--format", "sarif", "-"], { input })).stdout);
    expect(results[0].message.text).toContain('"{{0}}"');
    const findings = ALL_RULES.map(({ id }) => finding({ rule: id }));
    const { rules } = validRun(formatSarif([{ path: "a.json", findings }])).tool.driver;
    const texts = rules.flatMap(({ shortDescription, fullDescription, help }) =>
      [shortDescription, fullDescription, help].flatMap(Object.values),
    );
    expect(texts.join("\n").replace(/\{\{|\}\}/g, "")).not.toMatch(/[{}]/);
  });

  it("stays under 25,000 results, keeps the errors, and says what it left out", async () => {
    const edges = Array.from({ length: 25_010 }, (_, index) => edge("a", `gone${index}`));
    const folder = tempFolder({
      "a.json": JSON.stringify({ nodes: [node("a", 0)], edges }),
      "b.json": JSON.stringify({ nodes: [node("a", 0), node("a", 1)], edges: [] }),
      "flowsift.json": '{ "rules": { "dangling-edge": "warning" } }',
    });
    const { status, stdout, stderr } = await runCli(["check", "--format", "sarif"], { cwd: folder });
    const [{ results, invocations }] = JSON.parse(stdout).runs;
    expect([status, results.length, results[0].ruleId]).toEqual([1, 24_999, "duplicate-id"]);
    expect(stderr).toContain("leaves out 12 findings, the least severe: dangling-edge (12).");
    expect(invocations[0].toolExecutionNotifications).toEqual([{ level: "warning", message: { text: stderr.trim() } }]);
  });

  it("lists no more related places than GitHub shows", () => {
    const related = Array.from({ length: 1500 }, () => finding({}));
    const [result] = validRun(formatSarif([{ path: "a.json", findings: [finding({ related })] }])).results;
    expect([result.relatedLocations.length, result.message.text]).toEqual([
      99,
      "m Not listed: 1,401 more related places.",
    ]);
  });

  it("records that a file could not be read", async () => {
    const { stdout } = await runCli(["check", "--format", "sarif", "absent.json"], { cwd });
    expect(validRun(stdout).invocations).toEqual([{ executionSuccessful: false }]);
  });

  it("does not let a message become a link", () => {
    const { results } = validRun(formatSarif([{ path: "a.json", findings: [finding({ message: "[a](b)" })] }]));
    expect(results[0].message.text).toBe("\\[a\\](b)");
  });
});

describe("GitHub annotations", () => {
  it("are one command for each finding", async () => {
    const { status, stdout } = await runCli(["check", "--format", "github", "."], { cwd });
    const lines = stdout.trimEnd().split("\n");
    expect([status, lines.length]).toEqual([1, 2]);
    expect(lines[0]).toContain(
      "::error file=my flows/é#1.json,line=13,endLine=13,col=13,endColumn=16,title=duplicate-id::",
    );
    expect(lines[1]).toMatch(/^::warning .*title=frontend-field::/);
  });

  it("keep paths and messages from ending or starting a command", () => {
    const findings = [finding({ message: "100%\r\n::error::x\u001b", range: range(2, 4) })];
    expect(formatGithub([{ path: "a,b::c\n.json", findings }])).toBe(
      "::notice file=a%2Cb%3A%3Ac%0A.json,line=2,endLine=4,title=cycle::100%25%0D%0A::error::x\\u001b\n",
    );
  });
});

describe("frontend fields", () => {
  const canvas = { nodes: [0, 1, 2].map((x) => ({ ...node(`n${x}`, x), selected: true })), edges: [] };
  const folder = tempFolder({ "a.json": JSON.stringify(canvas), "b.wt": JSON.stringify(makeFlow(10)) });
  const check = (...flags) => runCli(["check", "--format", ...flags], { cwd: folder });
  const folded = [/3 frontend-only fields: selected \(3\)\. Run/, /\d{3} frontend-only fields: /].map((pattern) =>
    expect.stringMatching(pattern),
  );

  it("are one result for each file in SARIF and in GitHub's annotations", async () => {
    const [{ results }] = JSON.parse((await check("sarif")).stdout).runs;
    expect(results.filter(({ ruleId }) => ruleId === "frontend-field").map(({ message }) => message.text)).toEqual(
      folded,
    );
    expect((await check("github")).stdout.match(/title=frontend-field::.*/g)).toEqual(folded);
  });

  it("each count in JSON and for --max-warnings", async () => {
    expect(JSON.parse((await check("json", "a.json")).stdout).files[0].findings).toHaveLength(3);
    for (const format of ["sarif", "github"])
      expect((await check(format, "--max-warnings", "2", "a.json")).status).toBe(1);
  });
});
