import type { Writing } from "../../contract/graph-writer";
import type { Reference } from "../../contract/mentions";
import { type Change, replace, rewrite } from "../../syntax/changes";
import { toPointer } from "../../syntax/path";
import { quote } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { LOOP_TARGET } from "./agentflow/structure";
import { attributesIn, placeholdersIn } from "./references";

/** Makes a variable of each result that came from a node left behind. A caller can set those in `overrideConfig`. */
export function adoptReferences({ file: { document }, note }: Writing, references: readonly Reference[]): Change[] {
  const changes: Change[] = [];
  for (const [path, dead] of groupBy(references, ({ at }) => at.path)) {
    if (path.at(-1) === LOOP_TARGET) {
      changes.push(replace(path, ""));
      note(`The loop led back to ${quote(dead[0]!.name)}, and needs a new target (${quote(toPointer(path))}).`);
      continue;
    }
    const gone = new Set(dead.map(({ name }) => name));
    const text = document.valueAt(path) as string;
    for (const { name, start, end, suffix } of [...placeholdersIn(text), ...attributesIn(text)]) {
      if (!gone.has(name)) continue;
      const variable = (name + suffix.replace(/^\.(?:data\.instance|output)\b/, "")).replace(/[^\p{L}\p{N}]/gu, "_");
      changes.push(rewrite({ path, start, end: end + suffix.length }, `$vars.${variable}`));
      note(`Input: the variable ${quote(variable)}, which stands for ${quote(name + suffix)}.`);
    }
  }
  return changes;
}
