// Nodes that the copies give a different operator or container.
import { nodeRef } from "../../../contract/refs";
import { Copy, remove, replace, set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { scopeOf } from "../links";
import { type Component, linksFrom, linksInto, type RagflowFile, type Step } from "../model";
import { HANDLE, isContainerStart } from "../operators";
import type { Drift } from "./report";

export function identityDrift(file: RagflowFile, step: Step, component: Component): Drift[] {
  return [operatorDrift(file, step, component), parentDrift(file, step, component)].flatMap((drift) => drift ?? []);
}

function operatorDrift(
  { workflow }: RagflowFile,
  { node, operator }: Step,
  { path, params }: Component,
): Drift | undefined {
  if (params.operator === "" || params.operator === operator) return undefined;
  const [label, name] = [node.typePath!, [...path, "obj", "component_name"]];
  return {
    message: `${quote(node.id)} runs as ${quote(params.operator)}, but the canvas shows it as ${quote(operator)}.`,
    severity: "error",
    canvas: label,
    components: name,
    shownOn: "components",
    mendComponents: () => ["Use the canvas's operator in the components", [replace(name, new Copy(label))]],
    mendCanvas() {
      const hasOwnHandles = linksFrom(workflow, node.id).some(
        ({ edge, handle }) => edge?.source.port && handle !== HANDLE.out,
      );
      if (hasOwnHandles || node.role === "container" || isContainerStart(operator)) return undefined;
      return ["Use the components' operator on the canvas", [replace(label, new Copy(name))]];
    },
  };
}

function parentDrift(file: RagflowFile, { node, operator }: Step, { path, parentId }: Component): Drift | undefined {
  const { workflow } = file;
  if (parentId === node.parent?.id) return undefined;

  const [drawn, run] = [node.parent?.path ?? [...node.path, "parentId"], [...path, "parent_id"]];
  const place = (id: string | undefined): string =>
    id === undefined ? "outside any container" : `inside ${quote(id)}`;
  const nodeOf = (id: string | undefined): Step["node"] | undefined => workflow.graph.nodesById.get(id ?? "");
  return {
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
      const crosses = [...linksFrom(workflow, node.id), ...linksInto(workflow, node.id)].some(
        ({ edge, source, target }) =>
          !edge?.owns && nodeOf(source === node.id ? target : source)?.parent?.id !== parentId,
      );
      const isNeededThere = isContainerStart(operator) && nodeOf(node.parent?.id) !== undefined;
      if (crosses || isNeededThere || (parentId !== undefined && nodeOf(parentId)?.role !== "container"))
        return undefined;
      return [
        "Use the components' container on the canvas",
        [{ op: "move", node: nodeRef(scopeOf(file), node), parent: parentId ?? null, position: node.position }],
      ];
    },
  };
}
