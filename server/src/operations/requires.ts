// What someone who has received a workflow must install or set up.
import type { WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import { type Need, NEED_KINDS, type NeedKind } from "../contract/needs";
import type { DialectName } from "../dialects/registry";
import { requireSound } from "../edits/print";
import { type GraphNode, recordsOf, typeNamer } from "../graph/model";
import { PathMap } from "../syntax/path";
import { groupBy } from "../util/collections";

export interface Requirement {
  kind: NeedKind;
  name: string;
  /** Those that the file records. */
  versions: string[];
  /** Where the application looks for a file. */
  folder?: string;
  /** Where the file says that it can be had. */
  address?: string;
  /** By the user's catalogue. Absent where that cannot tell. */
  installed?: boolean;
  /** Only nodes that no run reaches use it. */
  idle?: true;
  /** The file lists it, but no node uses it. */
  leftOver?: true;
  nodes: { id: string; type?: string }[];
}

export interface Requirements {
  dialect: DialectName;
  /** By kind, and then by name. */
  requirements: Requirement[];
}

interface User {
  node: GraphNode;
  isIdle: boolean;
}

export function requirementsOf(file: WorkflowFile): Requirements {
  requireSound(file);
  const { dialect, workflow } = file;
  const users = new PathMap<User>();
  for (const { nodes, idle } of workflow.graphs) {
    for (const node of nodes) for (const path of recordsOf(node)) users.set(path, { node, isIdle: idle.has(node) });
  }
  const typeOf = typeNamer(workflow.graphs);
  const mask = <T extends string | undefined>(text: T): T => maskerOf(file).mask(text);
  const alike = groupBy(dialect.needs?.(file) ?? [], ({ kind, name, folder }) => JSON.stringify([kind, name, folder]));
  const requirements = Array.from(alike.values(), (uses): Requirement => {
    const { kind, name, folder } = uses[0]!;
    const owners = uses.map(({ at }) => users.enclosing(at));
    const nodes = new Set(owners.flatMap((owner) => owner?.node ?? []));
    const versions = [...new Set(uses.flatMap(({ version }) => mask(version) || []))].sort(inOrder);
    return {
      kind,
      name: mask(name),
      // Each node records the release that made it, and the newest is the one that has them all.
      versions: kind === "application" ? versions.slice(-1) : versions,
      folder: mask(folder),
      address: mask(uses.find(({ address }) => address)?.address),
      installed: isInstalled(uses),
      idle: owners.every((owner) => owner?.isIdle) || undefined,
      leftOver: uses.every(({ isLeftOver }) => isLeftOver) || undefined,
      nodes:
        kind === "application" ? [] : Array.from(nodes, (node) => ({ id: mask(node.id), type: mask(typeOf(node)) })),
    };
  });
  requirements.sort((a, b) => NEED_KINDS.indexOf(a.kind) - NEED_KINDS.indexOf(b.kind) || inOrder(a.name, b.name));
  return { dialect: dialect.name as DialectName, requirements };
}

function inOrder(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

function isInstalled(uses: readonly Need[]): boolean | undefined {
  const verdicts = uses.flatMap((use) => use.isInstalled ?? []);
  return verdicts.length === 0 ? undefined : verdicts.every(Boolean);
}
