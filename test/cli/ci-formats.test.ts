import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import { formatGithub } from "../../server/src/cli/reporters/github";
import { formatSarif } from "../../server/src/cli/reporters/sarif";
import { ALL_RULES } from "../../server/src/rules/registry";
import { runCli, tempFolder } from "../support/cli";
import { node } from "../unit/diff/flows";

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
