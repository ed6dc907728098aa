import type { WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import type { Field } from "../contract/fields";
import { isWithin, type JsonPath, samePath } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import type { ShownFinding } from "./findings";
import { code, escaped, paragraphs } from "./markdown";
import { descriptionIn, schemasAt } from "./schema";
import { nodeAround, touches } from "./selection";
import { describeLink, describeNode, describePort, describeSpec, typeNameOf } from "./summaries";
import { type Target, targetAt } from "./targets";

export interface Hover {
  markdown: string;
  span: Span;
}

const VERDICTS: Record<Field["kind"], string> = {
  essential: "Essential",
  frontend: "frontend-only, not Essential",
  redundant: "redundant, not Essential",
  lossy: "kept in Essential form, unless the conversion is unsafe",
};

/** Editors put the messages of the `shown` findings beside the hover, so it does not repeat them. */
export function hoverAt(file: WorkflowFile, offset: number, shown: readonly ShownFinding[] = []): Hover | undefined {
  const token = file.document.tokenAt(offset);
  if (!token || (!token.inKey && typeof (file.document.valueAt(token.path) ?? "") === "object")) return undefined;
  const { path } = token;
  const target = targetAt(file, offset);
  const said = shown.flatMap(({ finding, span }) =>
    touches(span, { start: offset, end: offset }) ? finding.message : [],
  );
  const markdown = paragraphs(
    target
      ? describeTarget(file, target, said)
      : paragraphs(describeField(file, path, said), describeInNode(file, path)),
    target?.kind !== "link" && describeLinkAround(file, path),
  );
  return markdown ? { markdown: maskerOf(file).maskCopies(markdown), span: (target ?? token).span } : undefined;
}

function describeTarget(file: WorkflowFile, target: Target, said: readonly string[]): string | undefined {
  const { graph } = target;
  switch (target.kind) {
    case "node":
      if (target.node) return describeNode(file, graph, target.node);
      return said.length > 0 ? undefined : `No node has the id ${code(target.nodeId)}.`;
    case "port":
      return describePort(target);
    case "output":
      return paragraphs(`Output ${code(target.name)} of:`, describeNode(file, graph, target.node));
    case "variable":
      return `Variable ${code(target.name)}, from ${code(String(target.definedAt.path.at(-3)))}`;
    case "link":
      return describeLink(file, target.edge);
  }
}

function describeField(file: WorkflowFile, path: JsonPath, said: readonly string[]): string | undefined {
  const key = path.at(-1);
  if (typeof key !== "string") return undefined;
  const rows = path.map((_, depth) => file.dialect.fields.fieldAt(file, path.slice(0, depth + 1)));
  // What conversion removes takes all that is inside it along.
  const removed = rows.findIndex((row) => row?.kind === "frontend" || row?.kind === "redundant");
  const depth = removed < 0 ? path.length - 1 : removed;
  const { kind = "essential", why = descriptionIn(schemasAt(file, path)) } = rows[depth] ?? {};
  const name = depth === path.length - 1 ? code(key) : `${code(key)}, in ${code(String(path[depth]))}`;
  return why && paragraphs(`${name}: **${VERDICTS[kind]}**`, !said.some((message) => message.includes(why)) && why);
}

/** What the catalogue says about a node's type or one of its settings. */
function describeInNode(file: WorkflowFile, path: JsonPath): string | undefined {
  const node = nodeAround(file, path)?.node;
  if (node?.typePath && samePath(node.typePath, path)) {
    const name = typeNameOf(file, node);
    if (name !== undefined && name !== node.type) return `Subgraph **${escaped(name)}**`;
    if (node.definition?.description) return escaped(maskerOf(file).mask(node.definition.description));
  }
  const spec = node?.settings.find((setting) => samePath(setting.path, path))?.spec;
  return spec && paragraphs(`Input ${code(spec.id)}`, describeSpec(spec));
}

/** A link that is written as a list names none of its parts, so each of them tells the whole. */
function describeLinkAround(file: WorkflowFile, path: JsonPath): string | undefined {
  if (typeof path.at(-1) !== "number") return undefined;
  const isAround = (edge: { path: JsonPath }): boolean =>
    edge.path.length === path.length - 1 && isWithin(path, edge.path);
  const edge = file.workflow.graphs.map(({ edges }) => edges.find(isAround)).find(Boolean);
  return edge && describeLink(file, edge);
}
