import type { WorkflowFile } from "../contract/dialect";
import { reopen } from "../dialects/open";
import type { Fix } from "../contract/rule";
import { firstSyntaxError } from "../contract/syntax";
import type { Change } from "../syntax/changes";
import { PathMap } from "../syntax/path";
import { checkFile, fixesOf } from "./check";
import { type Edited, editFile, followedBy } from "./edit";

export interface Fixed extends Edited {
  /** How many fixes were applied. */
  applied: number;
}

/** A fix can wait on another, or bring a new finding to light. More rounds than this means they go in circles. */
const MAX_ROUNDS = 50;

/** Applies the safe fixes, and with `options.unsafe` those that are evident but not safe. */
export function fixFile(original: WorkflowFile): Fixed {
  let result: Fixed = { text: original.json.text, edits: [], applied: 0 };
  if (firstSyntaxError(original)) return result;
  let file = original;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fixes = compatible(automaticFixes(file));
    const edited = editFile(
      file,
      fixes.flatMap(({ changes }) => changes),
    );
    if (edited.text === file.json.text) break;
    result = { ...followedBy(original.json.text, result, edited), applied: result.applied + fixes.length };
    file = reopen(file, edited.text);
  }
  return result;
}

/** The safe fixes, or failing those, one rule's evident ones: two rules' repairs of one fault could add up to damage. */
function automaticFixes(file: WorkflowFile): Fix[] {
  const offers = checkFile(file).map((finding) => ({ rule: finding.rule, fixes: fixesOf(file, finding) }));
  const safe = offers.flatMap(({ fixes }) => fixes.find((fix) => fix.safe) ?? []);
  if (safe.length > 0 || !file.options.unsafe) return safe;
  const isEvident = ({ manual }: Fix): boolean => !manual;
  const first = offers.find(({ fixes }) => fixes.some(isEvident))?.rule;
  return offers.flatMap(({ rule, fixes }) => (rule === first && fixes.find(isEvident)) || []);
}

/** The fixes that touch nothing that an earlier one touches. The rest wait for the next round, and stay whole. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const touched = new PathMap<true>();
  const placeOf = (change: Change): Change["path"] =>
    change.kind === "append" ? [...change.path, `+${change.before ?? ""}`] : change.path;
  return fixes.filter(({ changes }) => {
    if (changes.some((change) => touched.overlaps(placeOf(change)))) return false;
    for (const change of changes) touched.set(placeOf(change), true);
    return true;
  });
}
