import type { WorkflowFile } from "../../contract/dialect";
import { openWorkflow, reopen, requireWorkflow } from "../../dialects/open";
import { applySteps } from "../../edits/apply";
import { requireSound } from "../../edits/print";
import type { RawFinding } from "../../operations/run-rule";
import { nodesOfFinding } from "../../operations/verify";
import { refuse } from "../../syntax/error";
import { sameValue } from "../../syntax/value";
import { Censor } from "../censor";
import { branchOrderMoves } from "./branch-order";
import { withTheirComments } from "./comments";
import { settleDeletions, settleReplacements } from "./deletions";
import { agreeOnEdgeIds } from "./edge-ids";
import { rewirings } from "./edge-trees";
import { withMarkers } from "./markers";
import { markFiles, matchFiles } from "./matching";
import { Merging } from "./merging";
import type { MergeConflict, MergeOptions, MergeResult } from "./model";
import { newErrors, yieldAt } from "./new-errors";
import { agreeOnNodeIds, separateUids } from "./node-ids";
import { type Branch, mapTrio, ROLES, type Trio } from "./trio";
import { ValueMerger } from "./values";
import { reattachments, settleCrowdedInputs, settleMovedWires, settleRemovedWires } from "./wires";
import { describeClash } from "./wording";

export type { MergeConflict, MergeOptions, MergeResult } from "./model";
export { mapTrio, type Role, ROLES, type Trio } from "./trio";

const MARKER_SIZE = 7;

/** The result in which one side wins every conflict. */
interface Resolution {
  winner: Branch;
  file: WorkflowFile;
  conflicts: MergeConflict[];
  notes: string[];
  /** Those that neither side had. */
  errors: RawFinding[];
}

/** One, or ours and theirs where there is a choice to offer. */
type Resolutions = [Resolution] | [Resolution, Resolution];

/** Merges three ways by node, wire and value. Throws if a file has a syntax error, or if their formats differ. */
export function mergeFiles(
  files: Trio<WorkflowFile>,
  { prefer, markerSize = MARKER_SIZE }: MergeOptions = {},
): MergeResult {
  ROLES.forEach((role) => requireSound(files[role]));
  const { base, ours, theirs } = mapTrio(files, ({ document }) => document.text);
  if (base === ours || base === theirs || ours === theirs)
    return { text: base === ours ? theirs : ours, conflicts: [], notes: [] };
  const formats = new Set(ROLES.map((role) => files[role].dialect.name));
  if (formats.size > 1) refuse(`The files are of different formats: ${[...formats].join(" and ")}.`);

  let built: Censor | undefined;
  const censor = (): Censor => (built ??= new Censor(Object.values(files)));
  const describe = ({ message, rule }: RawFinding): string => `${censor().mask(message)} [${rule.id}]`;
  const resolveAll = (contested?: Set<string>): Resolutions => {
    const first = resolve(new Merging(files, prefer ?? "ours", censor), prefer ?? "ours", contested);
    const isChoice = !prefer && (first.conflicts.length > 0 || contested);
    return isChoice ? [first, resolve(new Merging(files, "theirs", censor), "ours", contested)] : [first];
  };

  let resolutions = resolveAll();
  let settled = directConflicts(resolutions);
  let open = sharedErrors(resolutions).map((error): MergeConflict => ({
    kind: "error",
    message: `Together, the two sides have an error that neither has alone: ${describe(error)}`,
  }));
  if (open.length > 0) {
    // If either side's giving way at the nodes concerned cures the errors, that is the choice to offer.
    const [{ file, errors }] = resolutions;
    const retried = resolveAll(new Set(errors.flatMap((error) => nodesOfFinding(file, error))));
    if (retried.every((each) => each.errors.length === 0))
      [resolutions, settled, open] = [retried, [...settled, ...open], []];
  }

  const [first, second] = resolutions;
  const { file, notes } = withTheirComments(files, first.file);
  const shared = new Set(sharedErrors(resolutions).map(({ message }) => message));
  const consequences = resolutions.flatMap(({ errors, winner }) =>
    errors.flatMap((error) =>
      shared.has(error.message) ? [] : `Taking ${winner} leaves an error: ${describe(error)}`,
    ),
  );
  const preferred = prefer ? settled.map(({ message }) => `${message} Took ${prefer}.`) : [];
  return {
    text: second ? offerChoice(file, second.file, markerSize) : file.document.text,
    conflicts: prefer ? open : [...settled, ...open],
    notes: [...first.notes, ...notes, ...preferred, ...consequences],
  };
}

/** A base is often too empty to be recognised. It is read in the format of the side, if it could be of that. */
export function openBase(text: string, side: WorkflowFile): WorkflowFile {
  const own = openWorkflow(text, side.options);
  if (own?.workflow.graphs[0]?.nodes.length) return own;
  const file = reopen(side, text);
  const isAlike =
    sameValue(file.document.value, {}) || side.dialect.markers.some((key) => file.document.mayHaveKey(key));
  return isAlike ? file : requireWorkflow(text, side.options);
}

function resolve(merging: Merging, layoutWinner: Branch, contested: Set<string> | undefined): Resolution {
  agreeOnNodeIds(merging);
  separateUids(merging);
  const sides = merging.files;
  settleMovedWires(merging);
  // From here on, an edge has the same id whoever wins.
  agreeOnEdgeIds(merging);
  if (contested) yieldAt(merging, contested);
  settleReplacements(merging);
  settleDeletions(merging);
  settleRemovedWires(merging);
  settleCrowdedInputs(merging);

  const merger = new ValueMerger(merging.winner, layoutWinner);
  const byValue = applySteps(merging.files.ours, merger.mergeRoots(mapTrio(merging.versions, ({ root }) => root))).file;
  const file = [rewirings, reattachments, branchOrderMoves].reduce((merged, repairsOf) => {
    const repairs = repairsOf(merging, merged);
    return repairs.length > 0 ? applySteps(merged, repairs).file : merged;
  }, byValue);

  const clashes = merger.clashes.map((clash): MergeConflict => ({
    kind: "value",
    message: describeClash(merging, clash),
  }));
  const layout = merger.hasDroppedLayout ? [`Where both sides changed the same layout, ${layoutWinner} was kept.`] : [];
  return {
    winner: merging.winner,
    file,
    conflicts: [...merging.conflicts, ...clashes],
    notes: [...merging.notes, ...layout],
    errors: newErrors(sides, file),
  };
}

/** Each once, and without those that only follow from settling another one way. */
function directConflicts([first, second = first]: Resolutions): MergeConflict[] {
  const messages = new Set(second.conflicts.map(({ message }) => message));
  // A node with two new ids has two names, so its conflicts cannot be told by their words.
  const isKept = ({ message }: MergeConflict): boolean =>
    messages.has(message) || first.conflicts[0]!.kind === "rename";
  return [...new Map(first.conflicts.filter(isKept).map((each) => [each.message, each])).values()];
}

function sharedErrors([first, second = first]: Resolutions): RawFinding[] {
  const messages = new Set(second.errors.map(({ message }) => message));
  return first.errors.filter(({ message }) => messages.has(message));
}

/** Our result, with markers around what theirs has otherwise. */
function offerChoice(ours: WorkflowFile, theirs: WorkflowFile, markerSize: number): string {
  const files = { base: ours, ours, theirs };
  const roots = mapTrio(markFiles(files, matchFiles(files)), ({ root }) => root);
  const edits = ours.document.print(new ValueMerger("theirs", "theirs").mergeRoots(roots));
  return withMarkers(ours.document.text, edits, markerSize);
}
