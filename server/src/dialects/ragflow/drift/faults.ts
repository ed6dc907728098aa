// Keeping a fix from spreading one copy's faults to the other, or from making new ones.
import { type Change, rewrite } from "../../../json/changes";
import { isWithin, type JsonPath } from "../../../json/path";
import type { RagflowFile } from "../model";
import { references } from "../references";
import { deadEntriesOf } from "../routes";

const faultsByFile = new WeakMap<RagflowFile, JsonPath[]>();

/** Whether the values at `from` hold more dead references and routes than the one that they would replace. */
export function spreadsFault(file: RagflowFile, from: readonly JsonPath[], over?: JsonPath): boolean {
  const faults = faultsByFile.get(file) ?? faultsIn(file);
  faultsByFile.set(file, faults);
  const countIn = (paths: readonly JsonPath[]): number =>
    faults.filter((fault) => paths.some((path) => isWithin(fault, path))).length;
  return countIn(from) > countIn(over ? [over] : []);
}

function faultsIn(file: RagflowFile): JsonPath[] {
  const dead = references(file).filter(({ known, name, severity }) => !known.has(name) && severity === undefined);
  const routes = [...file.workflow.steps.values()].flatMap((step) => deadEntriesOf(file.workflow, step));
  return [...dead.map(({ at }) => at.path), ...routes.map(({ path }) => path)];
}

/** The changes that take out every reference to these nodes, and words to add to the title of a fix that has any. */
export function dropReferences(file: RagflowFile, ids: ReadonlySet<string>): [words: string, changes: Change[]] {
  const changes = references(file).flatMap(({ name, whole }) => (ids.has(name) ? rewrite(whole, "") : []));
  return [changes.length > 0 ? ", with the references to it" : "", changes];
}
