// A workflow's requirements for a person to read.
import type { WorkflowFile } from "../contract/dialect";
import type { NeedKind } from "../contract/needs";
import type { Requirement } from "../operations/requires";
import { listOf, plural, printable } from "../text/wording";
import { groupBy } from "../util/collections";

const HEADINGS: Record<NeedKind, string> = {
  application: "Saved with",
  package: "Packages",
  "node-type": "Node types to install",
  model: "Models",
  file: "Input files",
  "knowledge-base": "Knowledge bases",
  tool: "Tools",
  credential: "Credentials",
  variable: "Variables",
  workflow: "Other workflows",
};

export function requirementsAsText(
  path: string,
  { dialect }: WorkflowFile,
  requirements: readonly Requirement[],
): string {
  const lines = [...groupBy(requirements, ({ kind }) => kind)].flatMap(([kind, own]) => [
    `  ${HEADINGS[kind]}`,
    ...own.flatMap(linesOf).map((line) => `    ${line}`),
  ]);
  const body = lines.length > 0 ? lines : ["  The file names nothing to install or set up."];
  return `${[`${path} (${dialect.title})`, ...body].map(printable).join("\n")}\n`;
}

const MAX_TYPES = 12;

function linesOf({ kind, name, versions, folder, address, installed, idle, leftOver, nodes }: Requirement): string[] {
  const isCode = kind === "package" || kind === "node-type";
  const first = [
    name,
    versions.length > 0 && ` ${listOf(versions, "and")}`,
    folder && `, in ${folder}`,
    idle && !isCode && " (only for nodes that do not run)",
    leftOver && " (listed in the file, but no node uses it)",
    installed !== undefined && (installed ? " [installed]" : " [MISSING]"),
  ];
  const types = [...new Set(nodes.flatMap(({ type }) => (type === name ? [] : (type ?? []))))];
  const rest = types.length > MAX_TYPES ? [plural(types.length - MAX_TYPES, "other")] : [];
  const users = kind === "model" && folder ? [] : [...types.slice(0, MAX_TYPES), ...rest];
  const details = [users.length > 0 && `for ${listOf(users, "and")}`, address && `from ${address}`];
  return [first.filter(Boolean).join(""), ...details.flatMap((detail) => (detail ? `  ${detail}` : []))];
}
