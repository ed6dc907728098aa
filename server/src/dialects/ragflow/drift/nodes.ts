// Nodes and sub-agents that only one copy has.
import type { EditStep } from "../../../contract/graph-edit";
import { reattachment, removal } from "../../../contract/refs";
import { withBelongings } from "../../../graph/traversal";
import { type Change, remove, rewrite, set } from "../../../syntax/changes";
import { toPointer } from "../../../syntax/path";
import { asString } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { branchesInto } from "../branches";
import { buildComponent } from "../build";
import { subAgentsOf } from "../components";
import { relink, scopeOf } from "../links";
import {
  type Component,
  componentPath,
  isRun,
  type Link,
  linksFrom,
  linksInto,
  listsOf,
  type RagflowFile,
  type Step,
} from "../model";
import { CONTAINER_STARTS, isEntryId } from "../operators";
import { references } from "../references";
import { Drawing } from "../writing/drawing";
import { forget, whyNotRemovable } from "../writing/removal";
import { identityDrift } from "./identity";
import { linkFor } from "./links";
import type { Drift, Mend } from "./report";
import { spreadsErrors } from "./spreads-errors";

export function* nodeDrift(file: RagflowFile): Generator<Drift> {
  const { steps, components } = file.workflow;
  for (const step of steps.values()) {
    if (step.component && isRun(step)) yield* identityDrift(file, step, step.component);
    else if (isRun(step)) yield unbuilt(file, step);
    if (step.operator === "Agent" && step.params?.operator === "Agent") yield* subAgentDrift(file, step);
  }
  for (const component of components.values()) if (!steps.has(component.id)) yield undrawn(file, component);
}

function unbuilt(file: RagflowFile, step: Step): Drift {
  const { workflow } = file;
  const { id, idAt } = step.node;
  return {
    message: `${quote(id)} is on the canvas but not in "components", so the engine never runs it.`,
    severity: "error",
    canvas: idAt,
    components: [...workflow.layout.path, "components"],
    shownOn: "canvas",
    mendComponents() {
      if (holdsErrors(file, step)) return undefined;
      const links = [...linksFrom(workflow, id), ...linksInto(workflow, id)];
      return [
        "Add the node to the components",
        () => [set(componentPath(workflow, id), buildComponent(workflow, step)), ...relink(workflow, [], links)],
      ];
    },
    mendCanvas: () => erase(file, step),
  };
}

/** Whether a node, or a sub-agent that would be built into it, has an error. */
function holdsErrors(file: RagflowFile, { node }: Step): boolean {
  const leads = linksFrom(file.workflow, node.id).some(({ kind }) => kind === "agent");
  return (leads ? withBelongings(file.workflow.graph, [node]) : [node]).some(({ path }) => spreadsErrors(file, path));
}

function erase(file: RagflowFile, { node }: Step): Mend | undefined {
  const scope = scopeOf(file);
  if (whyNotRemovable(file.workflow, [node]) || branchesInto(file.workflow, new Set([node.id])).length > 0)
    return undefined;
  const steps = (): EditStep[] => {
    const nodes = withBelongings(scope.graph, [node]);
    return [...nodes.map((each) => removal(scope, each)), ...dropReferences(file, new Set(nodes.map(({ id }) => id)))];
  };
  return ["Remove the node from the canvas, with any references to it", steps];
}

function dropReferences(file: RagflowFile, ids: ReadonlySet<string>): Change[] {
  return references(file).flatMap(({ name, whole }) => (ids.has(name) ? rewrite(whole, "") : []));
}

function undrawn(file: RagflowFile, component: Component): Drift {
  const { workflow } = file;
  const { id, path, params, parentId } = component;
  return {
    message: `${quote(id)} is in "components" but not on the canvas, so the next save in the editor drops it.`,
    severity: "error",
    canvas: [...workflow.graph.path, "nodes"],
    components: { path, part: "key" },
    shownOn: "components",
    mendComponents() {
      const ids = new Set([id]);
      const hasChildren =
        CONTAINER_STARTS.has(params.operator) && [...workflow.components.values()].some((each) => each.parentId === id);
      if (isEntryId(id) || hasChildren || branchesInto(workflow, ids).length > 0) return undefined;
      return [
        "Remove the node from the components, with any references to it",
        () => [remove(path), ...forget(workflow, ids), ...dropReferences(file, ids)],
      ];
    },
    mendCanvas() {
      if ((parentId !== undefined && !workflow.steps.has(parentId)) || spreadsErrors(file, params.path))
        return undefined;
      return ["Add the node to the canvas", () => draw(file, component)];
    },
  };
}

function draw(file: RagflowFile, { id, params, parentId }: Component): Change[] {
  const { workflow } = file;
  const isDrawn = (other: string): boolean => other === id || workflow.steps.has(other);
  const drawing = new Drawing(file);
  drawing.addComponent(id, id, params, parentId);
  // The edges that a lost Categorize node left behind are on handles that were lost with it.
  const stale = params.operator === "Categorize" ? linksFrom(workflow, id) : [];
  for (const component of workflow.components.values()) {
    for (const list of listsOf(component).filter(({ isFollowed }) => isFollowed)) {
      for (const target of list.ids) {
        if ((component.id !== id && target !== id) || !isDrawn(component.id) || !isDrawn(target)) continue;
        const link = linkFor(workflow, component.id, target, list);
        const isSame = (other: Link): boolean =>
          other.target === target && other.handle === link?.handle && !stale.includes(other);
        if (link && !linksFrom(workflow, component.id).some(isSame)) drawing.links.push(link);
      }
    }
  }
  return [...stale.map(({ edge }) => remove(edge!.path)), ...drawing.changes()];
}

function* subAgentDrift(file: RagflowFile, { node, form, params }: Step): Generator<Drift> {
  const { workflow } = file;
  const tools = [...params!.path, "tools"];
  const links = linksFrom(workflow, node.id).filter(({ kind }) => kind === "agent");
  const listed = new Set(links.flatMap(({ entry, target }) => (entry ? target : [])));
  for (const { target, edge } of links) {
    const subAgent = workflow.steps.get(target);
    if (!subAgent || listed.has(target)) continue;
    yield {
      message: `${quote(target)} is drawn as a sub-agent of ${quote(node.id)}, but is not among the tools that the engine gives it.`,
      severity: "error",
      canvas: edge!.path,
      components: tools,
      shownOn: "canvas",
      mendComponents() {
        if (holdsErrors(file, subAgent)) return undefined;
        return ["Add the sub-agent to the components", [reattachment(scopeOf(file), edge!, "target", subAgent.node)]];
      },
      mendCanvas: () => erase(file, subAgent),
    };
  }

  const claimed = new Set(links.map(({ entry }) => entry && toPointer(entry)));
  const inForm = new Set(subAgentsOf(form!).map(({ entry }) => entry.name));
  for (const tool of subAgentsOf(params!)) {
    if (claimed.has(toPointer(tool.path)) || inForm.has(tool.entry.name)) continue;
    const name = asString(tool.entry.id) ?? asString(tool.entry.name) ?? "";
    yield {
      message: `The engine gives ${quote(node.id)} the sub-agent ${quote(name)}, which the canvas does not attach to it.`,
      severity: "error",
      canvas: node.idAt,
      components: tool.path,
      shownOn: "components",
      mendComponents: () => ["Remove the sub-agent from the components", [remove(tool.path)]],
      mendCanvas() {
        if (spreadsErrors(file, tool.path)) return undefined;
        const drawing = new Drawing(file);
        drawing.addSubAgent(node.id, tool, node.parent?.id);
        return ["Add the sub-agent to the canvas", drawing.changes()];
      },
    };
  }
}
