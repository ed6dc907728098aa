// Long values, such as prompts and scripts, as documents of their own.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { applySteps } from "../edits/apply";
import { type GraphNode, type NodeInGraph, recordsOf, type Setting } from "../graph/model";
import { checkFile } from "../operations/check";
import { findValue, type FoundNode, pathOf } from "../operations/editing/names";
import { assignment } from "../operations/editing/set-value";
import { refuse } from "../syntax/error";
import { type JsonPath, samePath, toPlace } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { forEachString } from "../syntax/value";
import { quote } from "../text/wording";
import { referenceCompletions, type TextCompletion } from "./completion/references";

/** A shorter line is easy enough to edit where it stands. */
const MIN_LENGTH = 80;

export interface LongText extends NodeInGraph {
  /** As `set` takes it. */
  setting: string;
  /** The ending that a file in its language would have. */
  extension: string;
  /** A script is listed even while it is short. */
  isLong: boolean;
  /** Of each copy. */
  paths: JsonPath[];
}

export function longTextsIn({ workflow }: WorkflowFile): LongText[] {
  const texts: LongText[] = [];
  for (const graph of workflow.graphs) {
    for (const node of graph.nodes) {
      for (const setting of node.settings) {
        forEachString(setting.value, [], (text, within) => {
          const isScript = within.length === 0 && setting.spec?.language !== undefined;
          const isLong = text.length >= MIN_LENGTH || text.includes("\n");
          if (!isLong && !isScript) return;
          const name = pathOf(setting.name, within);
          const paths = recordsOf(setting).map((path) => [...path, ...within]);
          texts.push({ graph, node, setting: name, extension: extensionOf(node, setting, name, text), isLong, paths });
        });
      }
    }
  }
  return texts;
}

const EXTENSIONS = new Map<unknown, string>([
  ["python", "py"],
  ["javascript", "js"],
  ["nodejs", "js"],
]);

/** Few formats say which language a value is in, so its name and its start must. Prompts read best as Markdown. */
function extensionOf({ settings }: GraphNode, { spec }: Setting, name: string, text: string): string {
  if (spec?.language !== undefined) return EXTENSIONS.get(spec.language) ?? "txt";
  const start = text.slice(0, 4000);
  if (/(?:code|script|func|function)\]?$/i.test(name)) {
    const declared = settings.find((each) => each.name === "lang" || each.name === "language")?.value;
    return (
      EXTENSIONS.get(declared) ??
      (/^[ \t]*(?:def |class .*:|from \S+ import |import [\w.]+$)/m.test(start) ? "py" : "js")
    );
  }
  if (/sql\]?$/i.test(name) || /^\s*(?:SELECT|INSERT INTO|UPDATE|WITH|CREATE TABLE)\s/.test(start)) return "sql";
  if (/^\s*(?:\{\s*["}]|\[\s*[{"[])/.test(start)) return "json";
  return /^\s*<(?:p|div|h\d|pre|ul|ol|html|!doctype)\b/i.test(start) ? "html" : "md";
}

export function textOf({ node }: FoundNode, setting: string): string {
  const { value } = findValue(node, setting);
  return typeof value === "string" ? value : refuse(`${quote(setting)} of ${quote(node.id)} is no longer text.`);
}

/** The file as it would be with the draft saved, and where that then is. */
function withDraft(found: FoundNode, setting: string, draft: string): { file: WorkflowFile; path: JsonPath } {
  const target = findValue(found.node, setting);
  const { file } = applySteps(found.scope.file, [assignment(found, target, draft)]);
  return { file, path: [...target.setting!.path, ...target.within] };
}

export interface DraftFinding extends Span {
  rule: string;
  severity: Severity;
  message: string;
}

/** The findings that lie in a draft, with offsets in it. One about the whole value is at its start. */
export function checkDraft(found: FoundNode, setting: string, draft: string): DraftFinding[] {
  const { file, path } = withDraft(found, setting, draft);
  return checkFile(file).flatMap(({ at, rule, severity, message }) => {
    const { path: own, part, start = 0, end = start } = toPlace(at);
    return samePath(own, path) && part !== "key" ? { rule: rule.id, severity, message, start, end } : [];
  });
}

export function completeDraft(found: FoundNode, setting: string, draft: string, offset: number): TextCompletion[] {
  const { file, path } = withDraft(found, setting, draft);
  return referenceCompletions(file, path, draft.slice(0, offset), draft.slice(offset));
}
