// A Switch follows the routes in its settings. Its edges only illustrate them.
import { type Change, remove } from "../../syntax/changes";
import { groupBy } from "../../util/collections";
import type { IdEntry, IdList } from "./id-lists";
import { canDraw, drawEdges, relink } from "./links";
import { type Link, linksFrom, type RagflowFile, type RagflowWorkflow, routesOf, type Step } from "./model";

/** Other rules report the ids that name nothing, and a placeholder is not saved. */
export function isDestination({ steps }: RagflowWorkflow, id: string): boolean {
  return steps.has(id) && steps.get(id)!.operator !== "Placeholder";
}

/** The ids among a Switch's routes, in either copy, that name nothing in either copy. */
export function deadEntriesOf({ steps, components }: RagflowWorkflow, step: Step): (IdEntry & { route: IdList })[] {
  return (step.operator === "Switch" ? routesOf(step) : []).flatMap((route) =>
    route.entries.flatMap((entry) => (steps.has(entry.id) || components.has(entry.id) ? [] : { ...entry, route })),
  );
}

/** Makes all of a Switch's edges follow `routes`, since one removed case shifts every edge after it. */
export function redrawRoutes(file: RagflowFile, source: string, routes: readonly IdList[]): Change[] | undefined {
  const { workflow } = file;
  const links = linksFrom(workflow, source).filter(({ target }) => isDestination(workflow, target));
  const byName = new Map<string | undefined, IdList>(routes.map((route) => [route.name, route]));
  const byHandle = groupBy(links, ({ handle }) => handle);
  const wrong = links.filter(({ handle, target }) => !byName.get(handle)?.ids.has(target));
  const missing = routes.flatMap(({ name, ids }) =>
    [...ids]
      .filter((id) => isDestination(workflow, id) && !byHandle.get(name)?.some(({ target }) => target === id))
      .map((target): Link => ({ kind: "flow", source, target, handle: name })),
  );
  if (!missing.every((link) => canDraw(workflow, link))) return undefined;
  return [
    ...wrong.map(({ edge }) => remove(edge!.path)),
    ...drawEdges(file, missing),
    ...relink(workflow, wrong, missing, ({ kind }) => kind !== "case"),
  ];
}
