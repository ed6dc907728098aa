import type { WorkflowFile } from "../contract/dialect";
import type { FoundField } from "../contract/fields";
import { type Fix, safeFix } from "../contract/rule";
import { fixesOf } from "../operations/check";
import { applyFix } from "../operations/edit";
import { isFrontendField } from "../operations/fold-fields";
import { remove } from "../syntax/changes";
import { isWithin, toPlace } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { quote } from "../text/wording";
import { nodesUnder, toSelection } from "./chosen-nodes";
import {
  cloneOf,
  conversionOf,
  deletionOf,
  describeNodes,
  promotionOf,
  type Proposal,
  safeConversionOf,
  safeFixesOf,
  widgetPromotionOf,
} from "./edits";
import type { Shown, ShownFinding } from "./findings";
import { nodeAround, widgetAt } from "./selection";

/** Something that the editor can offer. Nothing is computed until `propose` is called. */
export interface Action {
  title: string;
  /** The findings that it answers. */
  findings?: readonly ShownFinding[];
  preferred?: boolean;
  /** It edits one place, so there is nothing to report unless it has notes. */
  local?: boolean;
  propose(): Proposal | Promise<Proposal>;
}

function frontendFieldsIn(file: WorkflowFile): FoundField[] {
  return file.dialect.fields.removableIn(file).filter(({ field }) => field.kind === "frontend");
}

function convertAction(file: WorkflowFile): Action {
  return { title: "Convert the file to Essential form", propose: () => conversionOf(file, "essential") };
}

export function safeConvertAction(file: WorkflowFile): Action {
  return { title: "Convert the file to Essential form, as far as is safe", propose: () => safeConversionOf(file) };
}

export function fixAllAction(file: WorkflowFile): Action {
  return { title: "Fix all that can be fixed safely", propose: () => safeFixesOf(file) };
}

/** The fixes of the findings at `span`, then the wider ones for frontend fields. */
export function quickFixesAt(file: WorkflowFile, { findings: here, omitted }: Shown, span: Span): Action[] {
  const actions = here.flatMap((each) =>
    fixesOf(file, each.finding).map((fix, index) => ({
      ...fixAction(file, fix),
      findings: [each],
      preferred: index === 0 && fix.safe,
    })),
  );
  const fields = here.filter(({ finding }) => isFrontendField(finding));
  // The notice of omitted findings is at the start of the file.
  const isOnNotice = omitted > 0 && span.start === 0 && frontendFieldsIn(file).length > 0;
  if (fields.length === 0 && !isOnNotice) return actions;
  return [...actions, ...nodeCleanUp(file, fields), { ...convertAction(file), findings: fields }];
}

/** In a menu, nothing else tells a fix that Fix All would make from one that changes or loses something. */
function titleOf({ title, safe }: Fix): string {
  return safe ? title : `${title} (unsafe)`;
}

function nodeCleanUp(file: WorkflowFile, fields: readonly ShownFinding[]): Action[] {
  const node = fields[0] && nodeAround(file, toPlace(fields[0].finding.at).path)?.node;
  if (!node) return [];
  const own = frontendFieldsIn(file).filter(({ path, loss }) => loss === undefined && isWithin(path, node.path));
  if (own.length === 0) return [];
  const changes = own.map(({ path }) => remove(path));
  const findings = fields.filter(({ finding }) => isWithin(toPlace(finding.at).path, node.path));
  return [
    { ...fixAction(file, safeFix(`Remove all frontend fields of this node (${quote(node.id)})`, changes)), findings },
  ];
}

function fixAction(file: WorkflowFile, fix: Fix): Action {
  const propose = (): Proposal => {
    const { edits, notes } = applyFix(file, fix);
    return { edits, summary: `${fix.title}: done.`, notes };
  };
  return { title: titleOf(fix), local: true, propose };
}

export function rewritesAt(file: WorkflowFile, span: Span): Action[] {
  const chosen = nodesUnder(file, [span]);
  if (chosen.length === 0) return [];
  const what = describeNodes(chosen.map(({ node }) => node));
  return [
    { title: `Delete ${what}`, propose: () => deletionOf(toSelection(file, chosen)) },
    { title: `Clone ${what}`, propose: () => cloneOf(toSelection(file, chosen)) },
  ];
}

export function extractionsAt(file: WorkflowFile, span: Span): Action[] {
  const chosen = nodesUnder(file, [span]);
  if (chosen.length === 0) return [];
  const what = describeNodes(chosen.map(({ node }) => node));
  const destination = file.dialect.writer.nest ? "a subgraph" : "a new workflow";
  const actions: Action[] = [
    { title: `Promote ${what} to ${destination}`, propose: () => promotionOf(toSelection(file, chosen)) },
  ];
  const widget = widgetAt(file, span);
  if (widget) {
    const title = `Promote widget ${quote(widget.setting.name)} to a subgraph input`;
    actions.push({ title, propose: () => widgetPromotionOf(file, widget) });
  }
  return actions;
}
