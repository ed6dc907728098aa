import type { GraphNode } from "../graph/model";
import type { JsonPath, Place } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { isTypo } from "../text/names";
import { quote } from "../text/wording";
import type { Workflow, WorkflowFile } from "./dialect";
import type { EditStep } from "./graph-edit";
import type { Options, Severity } from "./options";
import type { Scope } from "./scope";

export interface Rule<W extends Workflow = Workflow> {
  /** Names what is wrong. It appears in users' configuration, so it is permanent. */
  id: string;
  /** A format can change it in `Workflow.severities`, and a finding in its own `severity`. */
  severity: Severity | "off";
  /** Markdown, for `flowsift explain` and docs/rules.md. `summary` is one sentence. */
  docs: {
    summary: string;
    why: string;
    fix: string;
    /** The run, or the place in the application's source or specification, that shows `why` to be true. */
    evidence: string;
  };
  example: Example;
  /** It runs while the file has syntax errors. Wiring rules do not: one typo can reshape the graph. */
  survivesSyntaxErrors?: boolean;
  /** Editors fade what it reports. */
  fades?: boolean;
  /**
   * Looks at one node and never at its wiring or its neighbours, so that its findings can be kept until the node
   * changes. Their fixes may look at anything.
   */
  checkNode?(scope: Scope<W>, node: GraphNode, report: Report): void;
  /** The same, but it may look at the wiring too, so that its findings are kept until either changes. */
  checkWiredNode?(scope: Scope<W>, node: GraphNode, report: Report): void;
  /**
   * Looks at the wiring, which is all of the file but the titles, positions and settings of nodes. Of those it may know
   * only whether they are empty, what they refer to, and the format's `steeringOf`. Its findings outlast their rewording.
   */
  checkWiring?(file: WorkflowFile<W>, report: Report): void;
  /** Looks at anything in the file. It runs again after every edit. */
  checkGraph?(file: WorkflowFile<W>, report: Report): void;
}

/** A workflow cut down to what matters. A test checks that it draws the rule before the change, and not after. */
export interface Example extends Options {
  dialect: string;
  /** Lines that begin with `-` are what is wrong, and those with `+` the repair. All others begin with a space. */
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

/** A finding as its rule reports it. */
export interface FindingDraft extends PlacedMessage {
  severity?: Severity;
  related?: readonly PlacedMessage[];
  /** Likeliest first, and computed only when asked for. Each clears this finding. */
  fixes?: () => readonly Fix[];
}

export interface Fix {
  /** An imperative. */
  title: string;
  /** The application loads and runs the file as before, and nothing authored is lost. */
  safe: boolean;
  /** One of several honest answers, or a guess. Only a person picks it: not even `--fix --unsafe` applies it. */
  manual?: boolean;
  steps: readonly EditStep[];
}

/** A function, where working them out takes a pass over the file: most fixes are only ever listed. */
export type EditSteps = readonly EditStep[] | (() => readonly EditStep[]);

function makeFix(title: string, safe: boolean, manual: boolean, steps: EditSteps): Fix {
  if (typeof steps !== "function") return { title, safe, manual, steps };
  return {
    title,
    safe,
    manual,
    get steps() {
      return steps();
    },
  };
}

export function safeFix(title: string, steps: EditSteps): Fix {
  return makeFix(title, true, false, steps);
}

/** The one evident repair, which changes behaviour or loses something. `--fix --unsafe` applies it. */
export function unsafeFix(title: string, steps: EditSteps): Fix {
  return makeFix(title, false, false, steps);
}

export function manualFix(title: string, steps: EditSteps): Fix {
  return makeFix(title, false, true, steps);
}

/** Changes a wrong name to a similar one. That is evident only when the one is a typo for the other. */
export function correction(name: string, meant: string, steps: EditSteps): Fix {
  return (isTypo(name, meant) ? unsafeFix : manualFix)(`Change to ${quote(meant)}`, steps);
}

/** One fix for each suggestion. A lone suggestion is evident; among several, a person chooses. */
export function suggestionFixes<T>(suggestions: readonly T[], fixFor: (suggestion: T) => Fix | undefined): Fix[] {
  const fixes = suggestions.flatMap((suggestion) => fixFor(suggestion) ?? []);
  return fixes.length === 1 ? fixes : fixes.map((fix) => ({ ...fix, manual: true }));
}

/** The severity of a rule in a file: the user's choice, or else the format's, or else the rule's own. */
export function levelOf(
  { options, workflow }: WorkflowFile,
  { id, severity }: Pick<Rule, "id" | "severity">,
): Severity | "off" {
  return options.rules?.[id] ?? workflow.severities?.[id] ?? severity;
}
