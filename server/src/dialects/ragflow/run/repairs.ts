import { type Fix, manualFix } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import { canDraw, connectionFor } from "../links";
import type { Link, RagflowWorkflow } from "../model";
import { HANDLE, isRouter } from "../operators";
import type { Station } from "./flow";

/** The fix that makes one node lead to another, if there is just one way to do so. */
export function connecting(workflow: RagflowWorkflow, from: Station, to: Station): Fix[] {
  const link: Link = { kind: "flow", source: from.node.id, target: to.node.id, handle: HANDLE.out };
  if (isRouter(from.step.operator) || from.step.operator === "ExitLoop" || !canDraw(workflow, link)) return [];
  return [manualFix(`Connect ${quote(link.source)} to ${quote(link.target)}`, [connectionFor(link)])];
}
