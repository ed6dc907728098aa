// Keeping a fix from spreading one copy's errors to the other.
import { type JsonPath, PathMap } from "../../../syntax/path";
import { oncePer } from "../../../util/once";
import type { RagflowFile } from "../model";
import { references } from "../references";
import { deadEntriesOf } from "../routes";

/** How many dead references and routes there are at or below each path. */
const errorCounts = oncePer((file: RagflowFile) => {
  const dead = references(file).filter(({ known, name, severity }) => !known.has(name) && severity === undefined);
  const routes = [...file.workflow.steps.values()].flatMap((step) => deadEntriesOf(file.workflow, step));
  const counts = new PathMap<number>();
  for (const { path } of [...dead.map(({ at }) => at), ...routes]) {
    for (let depth = 1; depth <= path.length; depth++) {
      const above = path.slice(0, depth);
      counts.set(above, (counts.get(above) ?? 0) + 1);
    }
  }
  return counts;
});

/** Whether the value at `from` has more errors than the one that it would replace. */
export function spreadsErrors(file: RagflowFile, from: JsonPath, over?: JsonPath): boolean {
  const counts = errorCounts(file);
  return (counts.get(from) ?? 0) > ((over && counts.get(over)) ?? 0);
}
