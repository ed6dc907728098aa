// Naming one of a finding's fixes, so that a script can choose it.
import type { WorkflowFile } from "../contract/dialect";
import type { Fix } from "../contract/rule";
import { refuse } from "../syntax/error";
import { quote } from "../text/wording";
import { oncePer } from "../util/once";
import { checkFile, fixesOf, spanOf } from "./check";
import { applyFix, type Verified } from "./edit";
import type { RawFinding } from "./run-rule";

const PRIME = 0x01000193;

/** FNV-1a. It guards against a mistake, and not against forgery. */
function hashOf(text: string, seed = 0x811c9dc5): number {
  let hash = seed | 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), PRIME);
  return hash;
}

/** The same, four bytes at a time. The shift lets the high bytes reach the low bits. */
const versionOf = oncePer(({ document }: WorkflowFile): string => {
  const { buffer, length } = new TextEncoder().encode(document.text);
  const words = new Int32Array(buffer, 0, length >> 2);
  let hash = hashOf(document.text.slice(-3), length);
  for (let index = 0; index < words.length; index++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[index]!, PRIME);
  return (hash >>> 0).toString(36);
});

/** It holds for this very text. `start` is the offset of the finding. */
export function fixIdOf(file: WorkflowFile, { rule }: RawFinding, start: number, { title }: Fix): string {
  return `${versionOf(file)}-${start}-${hashOf(title, hashOf(rule.id)) >>> 8}`;
}

export function applyFixWithId(file: WorkflowFile, id: string): Verified {
  const [version, offset = ""] = id.split("-");
  const start = Number(offset);
  const findings =
    version === versionOf(file) ? checkFile(file).filter((each) => spanOf(file, each).start === start) : [];
  const fix = findings.flatMap((finding) =>
    fixesOf(file, finding).filter((each) => fixIdOf(file, finding, start, each) === id),
  )[0];
  if (!fix)
    refuse(
      `The fix ${quote(id)} is not one of this file's as it is now. Any change makes the ids stale, so check it again.`,
    );
  const applied = applyFix(file, fix);
  return { ...applied, notes: [`${fix.title}: done.`, ...applied.notes] };
}
