import type { WorkflowFile } from "../../../contract/dialect";
import type { TextCompletions } from "../../../contract/mentions";
import { upstreamOf } from "../../../graph/traversal";
import { isWithin, type JsonPath } from "../../../syntax/path";
import { accessorSource, MAX_NAME_LENGTH, spell } from "./names";
import { languageOf } from "./texts";

/** After `$('`, `$node["` and the like: the other nodes, those that run earlier first. */
export function completeText({ workflow }: WorkflowFile, path: JsonPath, before: string): TextCompletions | undefined {
  const graph = workflow.graphs.find((each) => isWithin(path, each.path));
  const owner = graph?.nodes.find((node) => node.role === "step" && isWithin(path, node.settingsPaths![0]!));
  if (!graph || !owner) return undefined;
  const language = languageOf(owner, path.slice(owner.path.length + 1), before);
  const recent = before.slice(-MAX_NAME_LENGTH);
  const match = new RegExp(String.raw`(${accessorSource(language)})(['"\x60])((?:\\.|(?!\2)[^\\\n])*)$`).exec(recent);
  if (!match) return undefined;

  const [whole, accessor = "", quote = "", typed = ""] = match;
  const place = { offset: before.length - whole.length, start: before.length - typed.length, quote };
  const text = { text: before, path, language };
  const names = new Set([...upstreamOf(graph.edges, [owner.id]), ...graph.nodesById.keys()]);
  const nodes = [...names].flatMap((name) => graph.nodesById.get(name) ?? []);
  return {
    start: place.start,
    closer: quote + (accessor.includes("[") ? "]" : ")"),
    rest: new RegExp(String.raw`^(?:\\.|[^\\\n${quote}]){0,${MAX_NAME_LENGTH}}(?=${quote}\s*[,)\]])`),
    items: nodes
      .filter((node) => node !== owner && node.role === "step")
      .map(({ id, shortType }) => ({ text: spell(text, place, id), label: id, detail: shortType })),
  };
}
