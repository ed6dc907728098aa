import type { WorkflowFile } from "../../dialects/dialect";
import { SEVERITIES, type Severity } from "../../dialects/options";
import { listOf, plural, printable } from "../../graph/wording";
import { LineIndex } from "../../json/lines";
import { type PathStep, toPlace } from "../../json/path";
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

/** The issues of a file, with its frontend fields as one. There can be too many of those to keep. */
export function foldedIssues(file: WorkflowFile, tally: (issue: Issue) => void): Issue[] {
  const issues: Issue[] = [];
  const countsByKey = new Map<PathStep | undefined, number>();
  let [first, total] = [undefined as Issue | undefined, 0];
  forEachIssue(file, (issue) => {
    tally(issue);
    if (issue.rule !== frontendField) return void issues.push(issue);
    const key = toPlace(issue.at).path.at(-1);
    countsByKey.set(key, (countsByKey.get(key) ?? 0) + 1);
    first ??= issue;
    total++;
  });
  if (!first || total === 1) return first ? [...issues, first] : issues;
  const commonest = [...countsByKey].sort((a, b) => b[1] - a[1]).slice(0, KEYS_NAMED);
  const names = commonest.map(([key, count]) => `${printable(String(key))} (${count})`);
  if (countsByKey.size > KEYS_NAMED) names.push(plural(countsByKey.size - KEYS_NAMED, "other kind"));
  const message = `${plural(total, "frontend-only field")}: ${listOf(names, "and")}. Run \`flowsift convert --write\` to remove them.`;
  return [...issues, { ...first, message, fixes: undefined }];
}
