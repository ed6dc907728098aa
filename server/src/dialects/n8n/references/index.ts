// Every place where a node is named, other than in `connections`.
import type { WorkflowFile } from "../../../contract/dialect";
import type { Mention, Reference } from "../../../contract/mentions";
import { type Scope, scopesOf } from "../../../contract/scope";
import type { GraphNode } from "../../../graph/model";
import { asObject } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { rootOf } from "../model";
import { triggersOf } from "../run";
import { type Guard, guardAt } from "./guards";
import { namesIn, spell, type WrittenName } from "./names";
import { regionAt } from "./regions";
import { isIgnored, type Text, textsOf } from "./texts";

interface Use extends Pick<Reference, "name" | "at" | "spell"> {
  text: Text;
  written: WrittenName;
}

const usesIn = oncePer((node: GraphNode): readonly Use[] =>
  textsOf(node).flatMap((text) =>
    namesIn(text).flatMap((written): Use | [] => {
      const { name, offset, start, end } = written;
      const isCall = text.text[offset + 1] === "(";
      if (isCall && text.language === "javascript" && hasOwnDollar(text)) return [];
      // Plain text can only be an expression that lacks its `=`. Outside the braces, `$('a')` is likelier a page's script.
      if (text.language === "plain" && regionAt(text, offset).kind === "text") return [];
      return { name, at: { path: text.path, start, end }, spell: (id) => spell(text, written, id), text, written };
    }),
  ),
);

/** Scripts that parse HTML call their own selector function `$`. */
const hasOwnDollar = oncePer(({ text }: Text) => /\b(?:const|let|var|function)\s{1,9}\$(?![\w$])/.test(text));

/** A name that n8n does not evaluate, as in a comment, follows a rename but is never dead. */
export function references(file: WorkflowFile, only?: GraphNode): Reference[] {
  const found: Reference[] = [];
  for (const scope of scopesOf(file)) {
    const { graph } = scope;
    const known = graph.nodesById;
    for (const node of graph.nodes) {
      if (only && node !== only) continue;
      for (const use of textsOf(node).length > 0 ? usesIn(node) : []) {
        const verdict = known.has(use.name) ? {} : verdictOn(scope, node, use);
        if (verdict)
          found.push({ graph, kind: "node", name: use.name, at: use.at, spell: use.spell, known, ...verdict });
      }
    }
  }
  return found;
}

/** A copy of some nodes may refer to the workflow that it will be pasted into. */
const isFragment = oncePer((scope: Scope) => rootOf(scope).name === undefined && triggersOf(scope.graph).length === 0);

function verdictOn(
  scope: Scope,
  node: GraphNode,
  { text, written }: Use,
): Pick<Reference, "severity" | "why"> | undefined {
  const isEvaluated = text.language !== "plain" && regionAt(text, written.offset).kind === "code";
  if (!isEvaluated || isIgnored(node, text)) return undefined;
  const excuse = excuseFor(scope, node, guardAt(text, written.offset));
  return {
    severity: excuse === undefined ? undefined : "warning",
    why: `No node has that name, ${excuse ?? "so the node fails when it gets here"}.`,
  };
}

/** Why a dead name need not fail the run. */
function excuseFor(scope: Scope, node: GraphNode, guard: Guard): string | undefined {
  if (scope.graph.idle.has(node)) return "which will matter once this node runs";
  if (isFragment(scope)) return "unless the workflow that these nodes are pasted into has one";
  if (guard === "try") return "so the code takes its error path when it gets here";
  return guard && "so the node fails if the condition before it ever leads here";
}

/** The objects in a workflow that have a key for a node, with what comes before the name. */
export const KEYED_BY_NAME = Object.entries({ connections: "", pinData: "", staticData: "node:" });

export function mentions(file: WorkflowFile): Mention[] {
  return scopesOf(file).flatMap((scope) =>
    KEYED_BY_NAME.flatMap(([member, prefix]) => {
      const keys = Object.keys(asObject(rootOf(scope)[member])).filter((key) => key.startsWith(prefix));
      return keys.map((key): Mention => {
        const stretch = prefix ? { start: prefix.length, end: key.length } : {};
        const at = { path: [...scope.graph.path, member, key], part: "key", ...stretch } as const;
        return { graph: scope.graph, nodeId: key.slice(prefix.length), at, role: "record" };
      });
    }),
  );
}
