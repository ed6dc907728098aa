// The branches of a Switch or Categorize node. The engine refuses to load a workflow in which one leads nowhere.
import type { JsonPath } from "../../syntax/path";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import type { IdList } from "./id-lists";
import { linksFrom, type RagflowWorkflow, type Step } from "./model";

export interface Branch {
  source: string;
  name: string;
  /** The `sourceHandle` of its edges. */
  handle: string;
  /** Where it leads by each copy, the canvas first. */
  copies: { path: JsonPath; ids: ReadonlySet<string> }[];
}

export function hasBranches({ isLegacy }: RagflowWorkflow, { operator }: Step): boolean {
  return !isLegacy && (operator === "Switch" || operator === "Categorize");
}

export function branchesOf(workflow: RagflowWorkflow, step: Step): Branch[] {
  if (!hasBranches(workflow, step)) return [];
  const { node, operator, form, params } = step;
  const routes = new Map<string, IdList>(params?.routes.map((route) => [route.name, route]));
  const branch = (name: string, handle: string, drawn?: Branch["copies"][number]): Branch => ({
    source: node.id,
    name,
    handle,
    copies: [drawn, routes.get(name)].flatMap((copy) => copy ?? []),
  });
  const hasItems = operator === "Categorize" && Array.isArray(form?.values.items);
  if (!hasItems && !form?.routes.length) return [...routes.keys()].map((name) => branch(name, name));
  if (!hasItems) return form.routes.map((route) => branch(route.name, route.name, route));
  // A category's edges are all that the canvas has of its route.
  const links = groupBy(linksFrom(workflow, node.id), ({ handle }) => handle);
  return node.outputs.map(({ id, handle, path }) =>
    branch(id, handle, { path: [...path!, "name"], ids: new Set(links.get(handle)?.map(({ target }) => target)) }),
  );
}

export function emptyCopyOf({ copies }: Branch): JsonPath | undefined {
  return copies.find(({ ids }) => ids.size === 0)?.path;
}

function wouldEmpty(branch: Branch, isGone: (id: string) => boolean): boolean {
  return !emptyCopyOf(branch) && branch.copies.some(({ ids }) => [...ids].every(isGone));
}

const branchesByTarget = oncePer((workflow: RagflowWorkflow) => {
  const branches = [...workflow.steps.values()].flatMap((step) => branchesOf(workflow, step));
  const pairs = branches.flatMap((branch) =>
    branch.copies.flatMap(({ ids }) => [...ids].map((id) => ({ id, branch }))),
  );
  return groupBy(pairs, ({ id }) => id);
});

/** The branches of other nodes that lead to nothing but these. */
export function branchesInto(workflow: RagflowWorkflow, ids: ReadonlySet<string>): Branch[] {
  const pairs = [...ids].flatMap((id) => branchesByTarget(workflow).get(id) ?? []);
  return [...new Set(pairs.map(({ branch }) => branch))].filter(
    (branch) => !ids.has(branch.source) && wouldEmpty(branch, (id) => ids.has(id)),
  );
}

/** Sets `isNeeded` on each edge without which its branch would lead nowhere. */
export function markLastEdgesOfBranches(workflow: RagflowWorkflow): void {
  for (const step of workflow.steps.values()) {
    if (!hasBranches(workflow, step)) continue;
    const byHandle = groupBy(linksFrom(workflow, step.node.id), ({ handle }) => handle);
    for (const branch of branchesOf(workflow, step)) {
      for (const [target, links] of groupBy(byHandle.get(branch.handle) ?? [], (link) => link.target)) {
        if (links.length === 1 && wouldEmpty(branch, (id) => id === target)) links[0]!.edge!.isNeeded = true;
      }
    }
  }
}
