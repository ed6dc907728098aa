import type { WorkflowFile } from "../contract/dialect";
import type { FoundField } from "../contract/fields";
import { quote } from "../text/wording";
import { type Change, remove } from "../syntax/changes";
import type { Span } from "../syntax/text-edits";
import { isWithin, toPlace } from "../syntax/path";
import { fixesOf, forEachFinding, spanOf } from "../operations/check";
import { editFile } from "../operations/edit";
import {
  cloneOf,
  conversionOf,
  deletionOf,
  describeSelection,
  promotionOf,
  type Proposal,
  safeFixesOf,
  widgetPromotionOf,
} from "./edits";
import type { Shown, ShownFinding } from "./findings";
import { nodeAround, nodesUnder, touches, widgetAt } from "./selection";

/** Something that the editor can offer. Nothing is computed until `propose` is called. */
export interface Action {
  title: string;
  /** The issues that it answers. */
  findings?: readonly ShownFinding[];
  preferred?: boolean;
  /** It edits one spot, so it is quick to compute and leaves nothing to report. */
  local?: boolean;
  propose(): Proposal | Promise<Proposal>;
}

/** A selection of the whole file must not yield a menu of a thousand entries. */
const MAX_ISSUES_OFFERED = 50;

export function frontendFieldsIn(file: WorkflowFile): FoundField[] {
  return file.dialect.fields.removableIn(file).filter(({ field }) => field.kind === "frontend");
}

export function convertAction(file: WorkflowFile): Action {
  return { title: "Convert the file to Essential form", propose: () => conversionOf(file, "essential") };
}

export function fixAllAction(file: WorkflowFile): Action {
  return { title: "Fix all that can be fixed safely", propose: () => safeFixesOf(file) };
}

/** Checks the file again for every issue at `span`, those that the editor does not show included. */
export function findingsAt(file: WorkflowFile, span: Span): ShownFinding[] {
  const [first, last] = [file.json.locate(span.start).path, file.json.locate(span.end).path];
  const parting = first.findIndex((step, depth) => step !== last[depth]);
  const around = parting < 0 ? first : first.slice(0, parting);
  const found: ShownFinding[] = [];
  forEachFinding(file, (finding) => {
    const { path } = toPlace(finding.at);
    if (found.length === MAX_ISSUES_OFFERED || !(isWithin(path, around) || isWithin(around, path))) return;
    const own = spanOf(file, finding);
    if (touches(own, span)) found.push({ finding, span: own });
  });
  return found;
}

export function shownAt({ findings }: Shown, span: Span): ShownFinding[] {
  return findings.filter((each) => touches(each.span, span)).slice(0, MAX_ISSUES_OFFERED);
}

/** The fixes of the issues at `span`, then the wider ones for frontend fields. */
export function quickFixesAt(file: WorkflowFile, { findings: here, omitted }: Shown, span: Span): Action[] {
  const actions = here.flatMap((each) =>
    fixesOf(file, each.finding).map((fix, index) => ({
      ...localAction(file, fix.title, fix.changes),
      findings: [each],
      preferred: index === 0 && fix.safe,
    })),
  );
  const fields = here.filter(({ finding }) => finding.rule.id === "frontend-field");
  // The notice of omitted issues is at the start of the file.
  const isOnNotice = omitted > 0 && span.start === 0 && frontendFieldsIn(file).length > 0;
  if (fields.length === 0 && !isOnNotice) return actions;
  return [...actions, ...nodeCleanUp(file, fields), { ...convertAction(file), findings: fields }];
}

function nodeCleanUp(file: WorkflowFile, fields: readonly ShownFinding[]): Action[] {
  const node = fields[0] && nodeAround(file, toPlace(fields[0].finding.at).path)?.node;
  if (!node) return [];
  const own = frontendFieldsIn(file).filter(({ path, loss }) => loss === undefined && isWithin(path, node.path));
  if (own.length === 0) return [];
  const changes = own.map(({ path }) => remove(path));
  const findings = fields.filter(({ finding }) => isWithin(toPlace(finding.at).path, node.path));
  return [{ ...localAction(file, `Remove all frontend fields of this node (${quote(node.id)})`, changes), findings }];
}

function localAction(file: WorkflowFile, title: string, changes: readonly Change[]): Action {
  return { title, local: true, propose: () => ({ edits: editFile(file, changes).edits, summary: title, notes: [] }) };
}

export function rewritesAt(file: WorkflowFile, span: Span): Action[] {
  const selection = nodesUnder(file, [span]);
  if (!selection) return [];
  const what = describeSelection(selection);
  return [
    { title: `Delete ${what}`, propose: () => deletionOf(selection) },
    { title: `Clone ${what}`, propose: () => cloneOf(selection) },
  ];
}

export function extractionsAt(file: WorkflowFile, span: Span): Action[] {
  const selection = nodesUnder(file, [span]);
  if (!selection) return [];
  const destination = file.dialect.exporting?.promote ? "a subgraph" : "a new workflow";
  const actions: Action[] = [
    { title: `Promote ${describeSelection(selection)} to ${destination}`, propose: () => promotionOf(selection) },
  ];
  const widget = widgetAt(file, span);
  if (widget) {
    const title = `Promote widget ${quote(widget.setting.name)} to a subgraph input`;
    actions.push({ title, propose: () => widgetPromotionOf(file, widget) });
  }
  return actions;
}
