import type { Copying } from "../../../contract/graph-writer";
import type { Scope } from "../../../contract/scope";
import { changesInCopies, copyRecords } from "../../../contract/writing/copying";
import { type Change, Copy, replace, set } from "../../../syntax/changes";
import { nameMaker } from "../../../text/names";
import { dropEntries } from "../id-lists";
import { allLists, componentPath, entriesOf, linksInto, type RagflowWorkflow, type Step } from "../model";

export function copy(scope: Scope<RagflowWorkflow>, copied: Copying): Change[] {
  const { nodes, newIds } = copied;
  const { workflow } = scope.file;
  const steps = nodes.flatMap(({ id }) => workflow.steps.get(id) ?? []);
  const inCopies = [...dropEntries(allLists(workflow), (id) => !newIds.has(id)), ...newNames(workflow, steps)];
  const freed = steps.filter(
    ({ node, isSubAgent, component }) =>
      isSubAgent && !component && !linksInto(workflow, node.id).some(({ source }) => newIds.has(source)),
  );
  // A sub-agent that is copied without its owner stands alone, and so needs a component.
  const components = (workflow.layout.hasComponents ? freed : []).map(({ node, form, params }) =>
    set(componentPath(workflow, newIds.get(node.id)!), {
      obj: {
        component_name: node.type,
        params: new Copy((params ?? form)!.path, changesInCopies(scope, copied, inCopies)),
      },
      downstream: [],
      upstream: [],
      parent_id: node.parent && (newIds.get(node.parent.id) ?? node.parent.id),
    }),
  );
  return [...components, ...copyRecords(scope, copied, inCopies)];
}

/** Display names must be unique, and a model calls a sub-agent by the name in its entry. */
function newNames(workflow: RagflowWorkflow, steps: readonly Step[]): Change[] {
  const taken = new Set(workflow.graph.nodes.map(({ title }) => title));
  const freshName = nameMaker((name) => taken.has(name));
  return steps.flatMap(({ node }) => {
    if (node.title === undefined) return [];
    const name = freshName(node.title);
    taken.add(name);
    return [[...node.path, "data"], ...entriesOf(workflow, node.id)].map((owner) => replace([...owner, "name"], name));
  });
}
