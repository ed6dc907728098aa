import { isSlip } from "../text/names";
import { quote } from "../text/wording";
import type { Change } from "../syntax/changes";
import type { Span } from "../syntax/text-edits";
import type { JsonPath, Place } from "../syntax/path";
import type { Workflow, WorkflowFile } from "./dialect";
import type { DialectName, Options, Severity } from "./options";

export interface Rule<W extends Workflow = Workflow> {
  /** Names the problem. It appears in users' configuration, so it is permanent. */
  id: string;
  /** A format can change it in `Workflow.severities`, and one problem in `Problem.severity`. */
  severity: Severity | "off";
  /** Markdown, for `flowsift explain` and docs/rules.md. `summary` is one sentence. */
  docs: { summary: string; why: string; fix: string };
  example: Example;
  /** It runs while the file has syntax errors. Wiring rules do not: one typo can reshape the graph. */
  survivesSyntaxErrors?: boolean;
  /** Editors fade what it reports. */
  fades?: boolean;
  check(file: WorkflowFile<W>, report: Report): void;
}

/** A workflow cut down to what matters. A test checks that it draws the rule before the change, and not after. */
export interface Example extends Options {
  dialect: DialectName;
  /** Lines that begin with `-` are the fault, and those with `+` the repair. All others begin with a space. */
  diff: string;
}

export type Report = (finding: FindingDraft) => void;

export interface PlacedMessage {
  at: JsonPath | Place;
  /** Only for what has no path of its own: syntax errors and shadowed keys. */
  span?: Span;
  /** States the fact, then what to do. Pass text from the file through `quote`, and never a secret. */
  message: string;
}

export interface FindingDraft extends PlacedMessage {
  severity?: Severity;
  related?: readonly PlacedMessage[];
  /** Likeliest first, and computed only when asked for. Each clears this problem and adds no error. */
  fixes?: () => readonly Fix[];
}

export interface Fix {
  /** An imperative. */
  title: string;
  /** The application loads and runs the file as before, and nothing authored is lost. */
  safe: boolean;
  /** One of several honest answers, or a guess. Only a person picks it: not even `--fix --unsafe` applies it. */
  manual?: boolean;
  changes: readonly Change[];
}

/** A function, where working them out takes a pass over the file: most fixes are only ever listed. */
type Changes = readonly Change[] | (() => readonly Change[]);

function makeFix(title: string, safe: boolean, manual: boolean, changes: Changes): Fix {
  if (typeof changes !== "function") return { title, safe, manual, changes };
  return {
    title,
    safe,
    manual,
    get changes() {
      return changes();
    },
  };
}

export function safeFix(title: string, changes: Changes): Fix {
  return makeFix(title, true, false, changes);
}

/** The one evident repair, which changes behaviour or loses something. `--fix --unsafe` applies it. */
export function unsafeFix(title: string, changes: Changes): Fix {
  return makeFix(title, false, false, changes);
}

export function manualFix(title: string, changes: Changes): Fix {
  return makeFix(title, false, true, changes);
}

/** Changes a wrong name to a similar one. That is evident only when the one is a slip for the other. */
export function correction(name: string, meant: string, changes: readonly Change[]): Fix {
  return (isSlip(name, meant) ? unsafeFix : manualFix)(`Change to ${quote(meant)}`, changes);
}

/** One fix for each suggestion. A lone suggestion is evident; among several, a person chooses. */
export function suggestionFixes<T>(suggestions: readonly T[], fixFor: (suggestion: T) => Fix | undefined): Fix[] {
  const fixes = suggestions.flatMap((suggestion) => fixFor(suggestion) ?? []);
  return fixes.length === 1 ? fixes : fixes.map((fix) => ({ ...fix, manual: true }));
}
