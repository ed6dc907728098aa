// Edges that `components` does not record, and the reverse. Order and repeats are not compared.
import { disconnection, reattachment } from "../../../contract/refs";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { dropEntry, type IdEntry, type IdList } from "../id-lists";
import { canDraw, connectionFor, type LinkRecord, linkRecordsOf, scopeOf } from "../links";
import { isRun, type Link, linksFrom, listsOf, type RagflowFile, type RagflowWorkflow } from "../model";
import { HANDLE } from "../operators";
import type { Drift } from "./report";

/** An entry of a list that no edge accounts for. */
interface Stray {
  source: string;
  target: string;
  list: IdList;
  entry: IdEntry;
}

export function* linkDrift(file: RagflowFile): Generator<Drift> {
  const { workflow } = file;
  const accounted = new Map<IdList, Set<string>>();
  for (const links of workflow.outgoing.values()) {
    for (const link of links) {
      const records = linkRecordsOf(workflow, link);
      for (const { list, id } of records) accounted.set(list, (accounted.get(list) ?? new Set<string>()).add(id));
      if (!isInBoth(workflow, link.source) || !isInBoth(workflow, link.target)) continue;
      const missing = records.filter(({ list, id }) => !list.ids.has(id) && isCompared(workflow, link.source, list));
      if (missing.length > 0) yield unrecorded(file, link, missing);
    }
  }
  const byEnds = groupBy(straysOf(workflow, accounted), ({ source, target }) => JSON.stringify([source, target]));
  for (const strays of byEnds.values()) yield undrawn(file, strays);
}

function isInBoth({ steps }: RagflowWorkflow, id: string): boolean {
  const step = steps.get(id);
  return step?.component !== undefined && isRun(step);
}

/** A Switch's routes are settings, which are compared as such. So is the set of categories. */
function isCompared({ steps }: RagflowWorkflow, source: string, list: IdList): boolean {
  switch (list.kind) {
    case "case":
      return false;
    case "category": {
      const { node, form } = steps.get(source)!;
      return !form!.routes.includes(list) && node.outputs.some(({ id }) => id === list.name);
    }
    case "error":
      return list.isFollowed;
    case "upstream":
      return list.value !== undefined;
    case "downstream":
      return true;
  }
}

function* straysOf(workflow: RagflowWorkflow, accounted: Map<IdList, Set<string>>): Generator<Stray> {
  const { steps, components } = workflow;
  for (const component of components.values()) {
    if (!isInBoth(workflow, component.id)) continue;
    for (const list of listsOf(component)) {
      for (const entry of list.entries) {
        const isUndrawnNode = components.has(entry.id) && !steps.has(entry.id);
        if (accounted.get(list)?.has(entry.id) || isUndrawnNode || !isCompared(workflow, component.id, list)) continue;
        const [source, target] = list.kind === "upstream" ? [entry.id, component.id] : [component.id, entry.id];
        yield { source, target, list, entry };
      }
    }
  }
}

function describe({ kind, name }: IdList): string {
  return kind === "category" ? `the category ${quote(name)}` : quote(kind === "error" ? "exception_goto" : kind);
}

function unrecorded(file: RagflowFile, link: Link, missing: readonly LinkRecord[]): Drift {
  const { list } = missing.find((record) => record.list.isFollowed) ?? missing[0]!;
  const effect = list.isFollowed ? ", so the engine does not take it" : "";
  return {
    message: `The canvas has an edge from ${quote(link.source)} to ${quote(link.target)}, but ${describe(list)} in "components" lacks it${effect}.`,
    severity: list.isFollowed ? "error" : "warning",
    canvas: link.edge!.path,
    components: list.path,
    shownOn: "components",
    mendComponents: () => [
      "Add the connection to the components",
      [reattachment(scopeOf(file), link.edge!, "target", link.edge!.target.node!)],
    ],
    mendCanvas() {
      if (link.edge!.isNeeded) return undefined;
      return ["Remove the edge from the canvas", [disconnection(scopeOf(file), link.edge!)]];
    },
  };
}

function undrawn(file: RagflowFile, strays: readonly Stray[]): Drift {
  const { workflow } = file;
  const { source, target, list, entry } = strays.find((stray) => stray.list.isFollowed) ?? strays[0]!;
  const ends = `from ${quote(source)} to ${quote(target)}`;
  const claim = list.isFollowed ? `The engine goes ${ends}` : `${describe(list)} records a connection ${ends}`;
  const lack = workflow.steps.has(entry.id) ? "the canvas has no such edge" : `there is no node ${quote(entry.id)}`;
  return {
    message: `${claim}, but ${lack}.`,
    severity: list.isFollowed ? "error" : "warning",
    canvas: (workflow.steps.get(source) ?? workflow.steps.get(target))!.node.idAt,
    components: entry.path,
    shownOn: "components",
    mendComponents() {
      // The engine refuses a category with no route, so the one that the canvas has must be added first.
      const isLast = list.kind === "category" && list.ids.size === 1;
      if (isLast && linksFrom(workflow, source).some(({ edge }) => edge?.source.port?.id === list.name))
        return undefined;
      return ["Remove the connection from the components", strays.map((stray) => dropEntry(stray.entry))];
    },
    mendCanvas() {
      const followed = strays.filter((stray) => stray.list.isFollowed).map((stray) => stray.list);
      const lists = followed.length > 0 ? [...new Set(followed)] : [list];
      const links = lists.flatMap((each) => linkFor(workflow, source, target, each) ?? []);
      if (links.length === 0 || !canDraw(workflow, links[0]!)) return undefined;
      return ["Add the edge to the canvas", links.map(connectionFor)];
    },
  };
}

/** The edge that would account for an entry of `list`, if the source has a handle for it. */
export function linkFor({ steps }: RagflowWorkflow, source: string, target: string, list: IdList): Link | undefined {
  const step = steps.get(source);
  const isRoute = list.kind !== "upstream" && list.kind !== "downstream";
  const route = isRoute ? list : step?.form?.routes.find(({ kind, ids }) => kind === "case" && ids.has(target));
  const name = route?.name ?? HANDLE.out;
  const handle = step ? step.node.outputs.find(({ id }) => id === name)?.handle : name;
  return handle === undefined ? undefined : { kind: list.kind === "error" ? "error" : "flow", source, target, handle };
}
