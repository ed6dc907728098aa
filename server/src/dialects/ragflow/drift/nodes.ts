// Nodes and sub-agents that only one copy has, or that the copies give a different operator or parent.
import { withBelongings } from "../../../graph/traversal";
import { quote } from "../../../graph/wording";
import { append, Copy, remove, replace, set } from "../../../json/changes";
import { toPointer } from "../../../json/path";
import { asString } from "../../../json/value";
import { removalOf } from "../../editing";
import { buildComponent, buildSubAgent } from "../build";
import { subAgentsOf } from "../components";
import { componentPath, forget, refuseDelete } from "../editing";
import { relink } from "../links";
import { type Component, isRun, type Link, linksFrom, linksInto, listsOf, type RagflowFile, type Step } from "../model";
import { isEntryId } from "../operators";
import { Drawing } from "./draw";
import { linkFor } from "./links";
import type { Drift, Mend } from "./report";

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
    mendComponents: () => [
      "Add the node to the components",
      [
        set(componentPath(workflow, id), buildComponent(workflow, step)),
        ...relink(workflow, [], [...linksFrom(workflow, id), ...linksInto(workflow, id)]),
      ],
    ],
    mendCanvas: () => erase(file, step),
  };
}

function erase(file: RagflowFile, { node }: Step): Mend | undefined {
  const { graph } = file.workflow;
  const nodes = withBelongings(graph, [node]);
  if (refuseDelete({ file, graph }, nodes)) return undefined;
  const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
  const edges = graph.edges.filter(({ source, target }) => ids.has(source.nodeId) || ids.has(target.nodeId));
  return ["Remove the node from the canvas", removalOf({ file, graph }, nodes, edges)];
}

function undrawn(file: RagflowFile, component: Component): Drift {
  const { workflow } = file;
  const { id, path } = component;
  return {
    message: `${quote(id)} is in "components" but not on the canvas, so the next save in the editor drops it.`,
    severity: "error",
    canvas: [...workflow.graph.path, "nodes"],
    components: { path, part: "key" },
    shownOn: "components",
    mendComponents: () =>
      isEntryId(id)
        ? undefined
        : ["Remove the node from the components", [remove(path), ...forget(workflow, new Set([id]))]],
    mendCanvas: () => draw(file, component),
  };
}

function draw(file: RagflowFile, { id, params, parentId }: Component): Mend | undefined {
  const { workflow } = file;
  const isDrawn = (other: string): boolean => other === id || workflow.steps.has(other);
  if (parentId !== undefined && !isDrawn(parentId)) return undefined;
  const drawing = new Drawing(file);
  drawing.addNode(id, id, params, parentId);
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
  return ["Add the node to the canvas", [...stale.map(({ edge }) => remove(edge!.path)), ...drawing.changes()]];
}

function* identityDrift(
  { workflow }: RagflowFile,
  { node, operator }: Step,
  { path, params, parentId }: Component,
): Generator<Drift> {
  if (params.operator !== "" && params.operator !== operator) {
    const [label, name] = [node.typePath!, [...path, "obj", "component_name"]];
    yield {
      message: `${quote(node.id)} runs as ${quote(params.operator)}, but the canvas shows it as ${quote(operator)}.`,
      severity: "error",
      canvas: label,
      components: name,
      shownOn: "components",
      mendComponents: () => ["Use the canvas's operator in the components", [replace(name, new Copy(label))]],
      mendCanvas: () => ["Use the components' operator on the canvas", [replace(label, new Copy(name))]],
    };
  }
  if (parentId !== node.parent?.id) {
    const [drawn, run] = [node.parent?.path ?? [...node.path, "parentId"], [...path, "parent_id"]];
    const place = (id: string | undefined): string =>
      id === undefined ? "outside any container" : `inside ${quote(id)}`;
    yield {
      message: `${quote(node.id)} runs ${place(parentId)}, but the canvas shows it ${place(node.parent?.id)}.`,
      severity: "error",
      canvas: drawn,
      components: run,
      shownOn: "components",
      mendComponents: () => [
        "Use the canvas's container in the components",
        [node.parent ? set(run, node.parent.id) : remove(run)],
      ],
      mendCanvas() {
        if (parentId !== undefined && workflow.steps.get(parentId)?.node.role !== "container") return undefined;
        return [
          "Use the components' container on the canvas",
          parentId ? [set(drawn, parentId)] : [remove(drawn), remove([...node.path, "extent"])],
        ];
      },
    };
  }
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
        const entry = buildSubAgent(workflow, subAgent);
        const change = Array.isArray(params!.values.tools) ? append(tools, entry) : set(tools, [entry]);
        return ["Add the sub-agent to the components", [change]];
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
        const drawing = new Drawing(file);
        drawing.addSubAgent(node.id, tool, node.parent?.id);
        return ["Add the sub-agent to the canvas", drawing.changes()];
      },
    };
  }
}
