// Says what the two sides disagree about, with secrets masked.
import { type EdgeEnd, type GraphEdge, type GraphNode, recordsOf } from "../../graph/model";
import { MASK } from "../../secrets";
import { PathMap } from "../../syntax/path";
import { isEmpty } from "../../syntax/value";
import { printable } from "../../text/wording";
import type { WorkflowFile } from "../../contract/dialect";
import { oncePer } from "../../util/once";
import type { ComparedValue } from "../compared-value";
import { cutText } from "../cutting";
import { contentOf, nameOf, type Names, namesInNode, namesWithin } from "../values";
import { jsonOf } from "../wording";
import type { Merging } from "./merging";
import { type Branch, BRANCHES, otherBranch, ROLES } from "./trio";
import type { Clash } from "./values";

const MAX_VALUE_LENGTH = 80;

export const SIDE_NAMES: Record<Branch, string> = { ours: "Our side", theirs: "Their side" };

export function nameOfNode(merging: Merging, { id, title }: GraphNode): string {
  return `the node ${merging.quote(id)}${title && title !== id ? ` (${merging.quote(title)})` : ""}`;
}

export function nameOfEnd(merging: Merging, { nodeId = "?", port, handle }: EdgeEnd): string {
  const name = port?.id ?? handle;
  return merging.quote(name === undefined ? nodeId : `${nodeId}.${name}`);
}

export function nameOfWire(merging: Merging, { source, target }: GraphEdge): string {
  return `${nameOfEnd(merging, source)} → ${nameOfEnd(merging, target)}`;
}

export function describeClash(merging: Merging, clash: Clash): string {
  const subject = subjectOf(merging, clash);
  if (clash.over === "lines") return `Both sides changed the same lines of ${subject}.`;
  if (clash.over === "order") return `Both sides put ${subject} in another order.`;
  const remover = BRANCHES.find((branch) => clash[branch].written === undefined);
  if (remover) return `${SIDE_NAMES[remover]} removed ${subject}, and ${otherBranch(remover)} changed it.`;

  const censor = merging.censor();
  // What replaces a secret is most likely one too.
  const isSecret = ROLES.some((role) => censor.isSecret(clash[role]));
  const show = (value: ComparedValue): string => {
    const content = isSecret && !isEmpty(value.written) ? MASK : contentOf(value.unblanked(), censor);
    return printable(cutText(jsonOf(content), MAX_VALUE_LENGTH));
  };
  const verb = clash.base.written === undefined ? "set" : "changed";
  return `Both sides ${verb} ${subject}: ours to ${show(clash.ours)}, theirs to ${show(clash.theirs)}.`;
}

const ownersIn = oncePer(({ workflow }: WorkflowFile) => {
  const owners = new PathMap<GraphNode | GraphEdge>();
  for (const { nodes, edges } of workflow.graphs) {
    for (const edge of edges) if (typeof edge.path.at(-1) === "number") owners.set(edge.path, edge);
    for (const node of nodes) for (const path of recordsOf(node)) owners.set(path, node);
  }
  return owners;
});

/** The copies of a setting go by one name, so that a conflict in both is said once. */
function subjectOf(merging: Merging, clash: Clash): string {
  const branch = clash.ours.written === undefined ? "theirs" : "ours";
  const owner = ownersIn(merging.files[branch]).enclosing(clash[branch].path);
  const named = (names: Names, whole?: string): string => {
    const name = nameOf(clash[branch], names);
    return [...(name ? [merging.quote(name)] : []), ...(whole ? [whole] : [])].join(" of ") || "the workflow";
  };
  if (!owner) return named(namesWithin([]));
  if ("source" in owner) return named(namesWithin(owner.path), `the wire ${nameOfWire(merging, owner)}`);
  const names = namesInNode(owner);
  for (const path of owner.copies ?? []) names.set(path, { name: "", depth: path.length });
  for (const { name, copies = [] } of owner.settings)
    for (const path of copies) names.set(path, { name, depth: path.length });
  return named(names, nameOfNode(merging, owner));
}
