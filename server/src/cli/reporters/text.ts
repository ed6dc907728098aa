import type { WorkflowFile } from "../../dialects/dialect";
import { SEVERITIES, type Severity } from "../../dialects/options";
import { groupBy } from "../../graph/collections";
import { listOf, plural, printable } from "../../graph/wording";
import { LineIndex } from "../../json/lines";
import { toPlace } from "../../json/path";
import { fixesOf, type Issue, spanOf } from "../../operations/check";
import { frontendField } from "../../rules/frontend-field";
import type { Colours } from "../terminal";
import { Excerpts } from "./excerpt";

const MAX_SHOWN = 1000;
const KEYS_NAMED = 6;
const RELATED_SHOWN = 10;

/** One file's findings for a person to read. Its frontend fields are folded into one entry. */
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

  const all = folded(issues).sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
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

function folded(issues: readonly Issue[]): Issue[] {
  const fields = issues.filter(({ rule }) => rule === frontendField);
  if (fields.length < 2) return [...issues];
  const byKey = [...groupBy(fields, ({ at }) => String(toPlace(at).path.at(-1)))].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const names = byKey.slice(0, KEYS_NAMED).map(([key, { length }]) => `${printable(key)} (${length})`);
  if (byKey.length > KEYS_NAMED) names.push(plural(byKey.length - KEYS_NAMED, "other kind"));
  const message = `${plural(fields.length, "frontend-only field")}: ${listOf(names, "and")}. Run \`flowsift convert --write\` to remove them.`;
  return [...issues.filter(({ rule }) => rule !== frontendField), { ...fields[0]!, message, fixes: undefined }];
}
