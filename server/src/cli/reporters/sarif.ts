import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import { SEVERITIES, type Severity } from "../../contract/options";
import type { FileReport, Finding, Location } from "../../operations/findings";
import { ruleById } from "../../rules/registry";
import { listOf, plural } from "../../text/wording";
import { groupBy } from "../../util/collections";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", info: "note", hint: "note" };

/** GitHub's limit is 25,000 results, beyond which it rejects the whole log. */
const MAX_RESULTS = 24_999;
/** GitHub shows 100 places of a result, and rejects a log that has one with over 1,000. */
const MAX_RELATED = 99;

interface FileFinding {
  uri: string;
  finding: Finding;
}

/** One SARIF 2.1.0 run, which describes the rules that found something. */
export function formatSarif(
  reports: readonly FileReport[],
  succeeded = true,
  tell?: (message: string) => void,
): string {
  const all = reports.flatMap(({ path, findings }) => {
    const uri = uriOf(path);
    return findings.map((finding) => ({ uri, finding }));
  });
  const rank = ({ finding }: FileFinding): number => SEVERITIES.indexOf(finding.severity);
  if (all.length > MAX_RESULTS) all.sort((a, b) => rank(a) - rank(b));
  const shown = all.slice(0, MAX_RESULTS);
  const omission = describeOmitted(all.slice(MAX_RESULTS));
  if (omission) tell?.(omission);

  const ruleIds = [...new Set(shown.map(({ finding }) => finding.rule))].sort();
  const notifications = omission ? [{ level: "warning", message: messageOf(omission) }] : undefined;
  const run = {
    tool: { driver: { name: "Flowsift", version, rules: ruleIds.map(describeRule) } },
    invocations: [{ executionSuccessful: succeeded, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results: shown.map(({ uri, finding }) => toResult(finding, uri, ruleIds.indexOf(finding.rule))),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}

function describeOmitted(omitted: readonly FileFinding[]): string | undefined {
  if (omitted.length === 0) return undefined;
  const byRule = groupBy(omitted, ({ finding }) => finding.rule);
  const tallies = [...byRule].map(([rule, { length }]) => `${rule} (${length})`);
  const what = `${plural(omitted.length, "finding")}, the least severe: ${listOf(tallies, "and")}`;
  return `To stay under GitHub's limit of 25,000 results, the log leaves out ${what}. --format json gives all.`;
}

function describeRule(id: string): object {
  const rule = ruleById(id);
  if (!rule) return { id };
  const { severity, docs } = rule;
  const help = doubleBraces(`${docs.why}\n\n${docs.fix}`);
  return {
    id,
    shortDescription: { text: doubleBraces(docs.summary) },
    fullDescription: { text: doubleBraces(docs.why) },
    help: { text: help, markdown: help },
    defaultConfiguration: severity === "off" ? { enabled: false } : { level: LEVELS[severity] },
  };
}

function toResult(finding: Finding, uri: string, ruleIndex: number): object {
  const unlisted = (finding.related?.length ?? 0) - MAX_RELATED;
  const remark = unlisted > 0 ? ` Not listed: ${plural(unlisted, "more related place")}.` : "";
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: messageOf(finding.message + remark),
    locations: [locationOf(finding, uri)],
    relatedLocations: finding.related
      ?.slice(0, MAX_RELATED)
      .map((each, id) => ({ id, ...locationOf(each, uri), message: messageOf(each.message) })),
  };
}

/** SARIF reads `[text](target)` as a link, and a message may quote a file. */
function messageOf(message: string): object {
  return { text: doubleBraces(message.includes("](") ? message.replace(/[\\[\]]/g, "\\$&") : message) };
}

/** In any message string, a single brace belongs to a placeholder such as `{0}` (SARIF 3.11.5). */
function doubleBraces(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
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
