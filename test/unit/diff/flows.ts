import { requireWorkflow } from "../../../server/src/dialects/open";
import { diffFiles, formatDiff } from "../../../server/src/compare";

export const node = (id, x, data = {}, type = "step") => ({ id, type, position: { x, y: 0 }, data });
export const edge = (source, target, more = {}) => ({ id: `e-${source}-${target}`, source, target, ...more });

/** A plain React Flow canvas. */
export const flow = () => ({
  nodes: [
    node("read", 0, { label: "Read", path: "in.csv" }),
    node("ask", 100, { label: "Ask", model: "small", prompt: "one\ntwo\nthree" }, "llm"),
    node("write", 200, { label: "Write" }),
  ],
  edges: [edge("read", "ask"), edge("ask", "write")],
});

const textOf = (source) => (typeof source === "string" ? source : JSON.stringify(source));

export function diffOf(before, after, options = {}) {
  return diffFiles(requireWorkflow(textOf(before), options), requireWorkflow(textOf(after), options));
}

/** The diff between `before` and a copy that `edit` has changed. */
export function afterEdit(edit, before = flow()) {
  const after = structuredClone(before);
  edit(after);
  return diffOf(before, after);
}

export const linesOf = (diff) => formatDiff(diff, "text").trimEnd().split("\n");
export const everyFormat = (diff) => ["text", "json", "markdown"].map((format) => formatDiff(diff, format));
