// Errors that come only from putting the two sides together.
import type { WorkflowFile } from "../../contract/dialect";
import { disconnection, nodeRef, removal } from "../../contract/refs";
import { SIDES } from "../../graph/model";
import type { RawFinding } from "../../operations/run-rule";
import { addedFindings, checked } from "../../operations/verify";
import { exactValueAt } from "../../syntax/exact-value";
import { sameValue } from "../../syntax/value";
import { emptyPlan, type Merging } from "./merging";
import { BRANCHES, isAddedBy, otherBranch, type Trio } from "./trio";
import { addedWires } from "./wires";

export function newErrors(sides: Trio<WorkflowFile>, merged: WorkflowFile): RawFinding[] {
  let errors = checked(merged).findings.filter(({ severity }) => severity === "error");
  for (const branch of BRANCHES) {
    if (errors.length === 0) break;
    // Each error of a side answers for one of the result's, so that those of both sides can stand together.
    errors = addedFindings(checked(sides[branch]), { file: merged, findings: errors }, "error");
  }
  return errors;
}

/** Takes back what the losing side did at these nodes: the nodes and wires that it added, and the settings it changed. */
export function yieldAt(merging: Merging, ids: ReadonlySet<string | undefined>): void {
  const loser = otherBranch(merging.winner);
  const plan = emptyPlan();
  for (const graph of merging.graphs) {
    const scope = merging.scope(graph, loser);
    const wires = addedWires(graph, loser).filter((edge) => SIDES.some((side) => ids.has(edge[side].nodeId)));
    plan[loser].push(...wires.map((edge) => disconnection(scope, edge)));
    for (const row of graph.nodes) {
      const node = row[loser];
      if (!node || !ids.has(node.id)) continue;
      if (isAddedBy(row, loser)) plan[loser].push(removal(scope, node));
      for (const { name, path, value } of row.base?.settings ?? []) {
        const now = node.settings.find((setting) => setting.name === name);
        if (!now || value === undefined || sameValue(now.value, value)) continue;
        const old = exactValueAt(merging.files.base.document, path);
        plan[loser].push({ op: "set", node: nodeRef(scope, node), setting: name, value: old });
      }
    }
  }
  merging.edit(plan);
}
