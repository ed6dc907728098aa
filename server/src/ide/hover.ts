import type { WorkflowFile } from "../contract/dialect";
import type { Field } from "../contract/fields";
import { tokenAt } from "../syntax/json/cursor";
import type { Span } from "../syntax/text-edits";
import { isWithin, type JsonPath, samePath } from "../syntax/path";
import { code, escaped, paragraphs } from "./markdown";
import { descriptionIn, schemasAt } from "./schema";
import { nodeAround } from "./selection";
import { describeLink, describeNode, describePort, describeSpec } from "./summaries";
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

export function hoverAt(file: WorkflowFile, offset: number): Hover | undefined {
  const token = tokenAt(file.json, offset);
  if (!token || (!token.inKey && typeof (file.json.valueAt(token.path) ?? "") === "object")) return undefined;
  const { path } = token;
  const target = targetAt(file, offset);
  const markdown = paragraphs(
    target ? describeTarget(target) : paragraphs(describeField(file, path), describeInNode(file, path)),
    target?.kind !== "link" && describeLinkAround(file, path),
  );
  return markdown ? { markdown, span: (target ?? token).span } : undefined;
}

function describeTarget(target: Target): string {
  const { graph } = target;
  switch (target.kind) {
    case "node":
      return target.node ? describeNode(graph, target.node) : `No node has the id ${code(target.nodeId)}.`;
    case "port":
      return describePort(target);
    case "output":
      return paragraphs(`Output ${code(target.name)} of:`, describeNode(graph, target.node));
    case "link":
      return describeLink(target.edge);
  }
}

function describeField(file: WorkflowFile, path: JsonPath): string | undefined {
  const key = path.at(-1);
  if (typeof key !== "string") return undefined;
  const rows = path.map((_, depth) => file.dialect.fields.fieldAt(file, path.slice(0, depth + 1)));
  // What conversion removes takes all that is inside it along.
  const removed = rows.findIndex((row) => row?.kind === "frontend" || row?.kind === "redundant");
  const depth = removed < 0 ? path.length - 1 : removed;
  const { kind = "essential", why = descriptionIn(schemasAt(file, path)) } = rows[depth] ?? {};
  const name = depth === path.length - 1 ? code(key) : `${code(key)}, in ${code(String(path[depth]))}`;
  return why && paragraphs(`${name}: **${VERDICTS[kind]}**`, why);
}

/** What the catalogue says about a node's type or one of its settings. */
function describeInNode(file: WorkflowFile, path: JsonPath): string | undefined {
  const node = nodeAround(file, path)?.node;
  const description = node?.typePath && samePath(node.typePath, path) && node.definition?.description;
  if (description) return escaped(description);
  const spec = node?.settings.find((setting) => samePath(setting.path, path))?.spec;
  return spec && paragraphs(`Input ${code(spec.id)}`, describeSpec(spec));
}

/** A link that is written as a list names none of its parts, so each of them tells the whole. */
function describeLinkAround({ workflow }: WorkflowFile, path: JsonPath): string | undefined {
  if (typeof path.at(-1) !== "number") return undefined;
  const isAround = (edge: { path: JsonPath }): boolean =>
    edge.path.length === path.length - 1 && isWithin(path, edge.path);
  const edge = workflow.graphs.map(({ edges }) => edges.find(isAround)).find(Boolean);
  return edge && describeLink(edge);
}
