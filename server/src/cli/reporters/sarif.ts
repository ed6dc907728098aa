import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import type { Severity } from "../../contract/options";
import type { FileReport, Finding, Location } from "../../operations/findings";
import { ruleById } from "../../rules/registry";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", info: "note", hint: "note" };

/** One SARIF 2.1.0 run, which describes the rules that found something. */
export function formatSarif(reports: readonly FileReport[]): string {
  const ruleIds = [...new Set(reports.flatMap(({ findings }) => findings.map(({ rule }) => rule)))].sort();
  const run = {
    tool: { driver: { name: "Flowsift", version, rules: ruleIds.map(describeRule) } },
    columnKind: "utf16CodeUnits",
    results: reports.flatMap(({ path, findings }) => {
      const uri = uriOf(path);
      return findings.map((finding) => toResult(finding, uri, ruleIds.indexOf(finding.rule)));
    }),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}

function describeRule(id: string): object {
  const rule = ruleById(id);
  if (!rule) return { id };
  const { severity, docs } = rule;
  const help = `${docs.why}\n\n${docs.fix}`;
  return {
    id,
    shortDescription: { text: docs.summary },
    fullDescription: { text: docs.why },
    help: { text: help, markdown: help },
    defaultConfiguration: severity === "off" ? { enabled: false } : { level: LEVELS[severity] },
  };
}

function toResult(finding: Finding, uri: string, ruleIndex: number): object {
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: messageOf(finding),
    locations: [locationOf(finding, uri)],
    relatedLocations: finding.related?.map((each, id) => ({ id, ...locationOf(each, uri), message: messageOf(each) })),
  };
}

/** SARIF reads `[text](target)` as a link, and a message may quote a file. */
function messageOf({ message }: Location): object {
  return { text: message.includes("](") ? message.replace(/[\\[\]]/g, "\\$&") : message };
}

function locationOf({ pointer, range: { start, end } }: Location, uri: string): object {
  const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  return {
    physicalLocation: { artifactLocation: { uri }, region },
    logicalLocations: [{ fullyQualifiedName: pointer }],
  };
}

/** Relative to the working folder, which code scanning takes for the repository, if the file is inside it. */
function uriOf(path: string): string {
  const fromHere = relative(".", path);
  const steps = fromHere.split(sep);
  if (steps[0] === ".." || isAbsolute(fromHere)) return pathToFileURL(resolve(path)).href;
  return steps.map(encodeURIComponent).join("/");
}
