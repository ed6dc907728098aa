import type { WorkflowFile } from "../../dialects/dialect";
import { SEVERITIES, type Severity } from "../../dialects/options";
import { listOf, plural, printable } from "../../graph/wording";
import { LineIndex } from "../../json/lines";
import { toPlace } from "../../json/path";
import { fixesOf, forEachIssue, type Issue, spanOf } from "../../operations/check";
import { frontendField } from "../../rules/frontend-field";
import type { Colours } from "../terminal";
import { Excerpts } from "./excerpt";

const MAX_SHOWN = 1000;
const KEYS_NAMED = 6;
const RELATED_SHOWN = 10;

/** One file's findings for a person to read. */
export function formatText(path: string, file: WorkflowFile, issues: readonly Issue[], colours: Colours): string {
  if (issues.length === 0) return "";
  const { bold, dim, red, yellow, blue, green } = colours;
  const paint: Record<Severity, (text: string) => string> = { error: red, warning: yellow, info: blue, hint: dim };
  const lines = new LineIndex(file.json.text);
  const excerpts = new Excerpts(file, lines);
  const place = (offset: number): string => {
    const { line, column } = lines.positionAt(offset);
    return `${printable(path)}:${line}:${column}`;
  };

  const all = issues.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const entries = all.slice(0, MAX_SHOWN).map((issue) => ({ issue, span: spanOf(file, issue) }));
  entries.sort((a, b) => a.span.start - b.span.start);
  const omitted = all.length - entries.length;
  const rest =
    omitted > 0 ? `${printable(path)}: ${plural(omitted, "more finding")}. --format json gives all.\n\n` : "";
  return entries
    .map(({ issue, span }) => {
      const { severity, message, rule, related = [] } = issue;
      const output = [`${bold(place(span.start))}: ${paint[severity](severity)}: ${message} ${dim(`[${rule.id}]`)}`];
      const excerpt = excerpts.at(span);
      if (excerpt) {
        const { before, marked, after } = excerpt;
        const carets = "^".repeat(Math.max(marked.length, 1));
        output.push(
          `  ${dim("|")} ${before}${marked}${after}`,
          `  ${dim("|")} ${" ".repeat(before.length)}${paint[severity](carets)}`,
        );
      }
      for (const each of related.slice(0, RELATED_SHOWN))
        output.push(`  ${dim("see")} ${place(spanOf(file, each).start)}: ${each.message}`);
      for (const { title, safe } of fixesOf(file, issue))
        output.push(`  ${green("fix")} ${title}${safe ? "" : dim(" (unsafe)")}`);
      return `${output.join("\n")}\n\n`;
    })
    .concat(rest)
    .join("");
}

/** The issues of a file, with its frontend fields as one. `tally` is told of every one. */
export function foldedIssues(file: WorkflowFile, tally: (severity: Severity, count: number) => void): Issue[] {
  const issues: Issue[] = [];
  const countsByKey = new Map<string, number>();
  let [first, total] = [undefined as Issue | undefined, 0];
  const count = (key: string): void => {
    total++;
    countsByKey.set(key, (countsByKey.get(key) ?? 0) + 1);
  };
  const visit = (issue: Issue): void => {
    if (issue.rule !== frontendField) return void issues.push(issue);
    first ??= issue;
    count(String(toPlace(issue.at).path.at(-1)));
  };
  forEachIssue(file, visit, undefined, { enough: 1, count });
  for (const { severity } of issues) tally(severity, 1);
  if (!first) return issues;
  tally(first.severity, total);
  const commonest = [...countsByKey].sort((a, b) => b[1] - a[1]).slice(0, KEYS_NAMED);
  const names = commonest.map(([key, amount]) => `${printable(key)} (${amount})`);
  const others = commonest.reduce((rest, [, amount]) => rest - amount, total);
  if (others > 0) names.push(plural(others, "other"));
  const message = `${plural(total, "frontend-only field")}: ${listOf(names, "and")}. Run \`flowsift convert --write\` to remove them.`;
  return [...issues, total === 1 ? first : { ...first, message, fixes: undefined }];
}
