import type { Writing } from "../../../contract/graph-writer";
import type { Scope } from "../../../contract/scope";
import type { GraphNode } from "../../../graph/model";
import { appendEach, type Change } from "../../../syntax/changes";
import { excerptAt } from "../../../syntax/exact-value";
import { forEachString } from "../../../syntax/value";
import { dataOf } from "../model";
import { pluginsIn } from "../plugins";

/** Import offers to install only the plugins that `dependencies` lists. A provider's name begins with its plugin's. */
export function adoptPlugins({ file }: Writing, source: Scope, node: GraphNode): Change[] {
  const names: string[] = [];
  forEachString(dataOf(node), [], (text) => names.push(text));
  const present = new Set(pluginsIn(file.document).keys());
  const lacking = [...pluginsIn(source.file.document)].filter(
    ([plugin]) => !present.has(plugin) && names.some((name) => name.startsWith(`${plugin}/`)),
  );
  return appendEach(
    file.document,
    lacking.map(([, path]) => [["dependencies"], excerptAt(source.file.document, path)]),
  );
}
