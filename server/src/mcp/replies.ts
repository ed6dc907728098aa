// What the tools answer: short, and without secrets.
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { Censor } from "../compare/censor";
import type { WorkflowFile } from "../contract/dialect";
import { SEVERITIES } from "../contract/options";
import { newFindings } from "../operations/baseline";
import { checkFile } from "../operations/check";
import { reportOn } from "../operations/findings";
import { foldFields, isFrontendField } from "../operations/fold-fields";
import type { RawFinding } from "../operations/run-rule";
import { maskSecrets } from "../secrets";
import { FlowsiftError, messageOf } from "../syntax/error";
import { plural } from "../text/wording";

/** In characters: about 5,000 tokens. */
const MAX_REPLY = 20_000;
const MAX_FINDINGS = 40;

/** A failure is a reply too, which says what to do next. */
export function reply(work: () => string): CallToolResult {
  try {
    return { content: [{ type: "text", text: work() }] };
  } catch (error) {
    const text =
      error instanceof FlowsiftError
        ? error.message + adviceFor(error)
        : `Internal error: ${messageOf(error)}. This is a bug in Flowsift.`;
    return { isError: true, content: [{ type: "text", text: bounded(maskSecrets(text)) }] };
  }
}

function adviceFor({ code }: FlowsiftError): string {
  if (code === "unknown-node") return " Call outline to see the nodes.";
  return code === "syntax-error"
    ? " Correct that in the file's text first: no tool here can edit a file that does not parse."
    : "";
}

/** One page of a text that is already masked, which says how to get the next. */
export function page(text: string, offset = 0): string {
  // A page does not end in the middle of a character.
  const end = offset + MAX_REPLY + Number(text.codePointAt(offset + MAX_REPLY - 1)! > 0xffff);
  const rest =
    end < text.length ? `\n[${plural(text.length - end, "more character")}. Call again with "offset": ${end}.]` : "";
  return text.slice(offset, end) + rest;
}

export function bounded(text: string, advice = "", limit = MAX_REPLY): string {
  return text.length <= limit
    ? text
    : `${text.slice(0, limit)}\n[${plural(text.length - limit, "more character")} not shown.${advice && ` ${advice}`}]`;
}

/** What a check would tell the user, with the frontend fields as one finding. */
export function findingsOf(file: WorkflowFile): RawFinding[] {
  const findings = newFindings(file, checkFile(file));
  const folded = foldFields(findings.filter(isFrontendField), "They do not affect a run.");
  return [...findings.filter((finding) => !isFrontendField(finding)), ...(folded ? [folded] : [])];
}

/** The worst first. `withFixes` adds the ids that `edit` takes, which hold only for the text that is on disk. */
export function findingLines(file: WorkflowFile, findings: readonly RawFinding[], withFixes: boolean): string[] {
  const rank = ({ severity }: Pick<RawFinding, "severity">): number => SEVERITIES.indexOf(severity);
  const worst = findings.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_FINDINGS);
  const censor = new Censor([file]);
  const lines = reportOn(file, worst)
    .findings.sort((a, b) => rank(a) - rank(b))
    .flatMap(({ severity, range, message, rule, fixes }) => [
      `${severity} line ${range.start.line}: ${message} [${rule}]`,
      ...(withFixes ? fixes : []).map(
        ({ id, title, safe }) => `  fix ${id}: ${title}${safe ? "" : " (may change what it does)"}`,
      ),
    ]);
  const rest =
    findings.length > worst.length ? [`${findings.length - worst.length} more. Mend these, and check again.`] : [];
  return [...lines.map((line) => censor.mask(line)), ...rest];
}
