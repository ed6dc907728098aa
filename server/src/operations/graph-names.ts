// Which of a file's graphs a user means.
import type { WorkflowFile } from "../contract/dialect";
import { type Scope, scopesOf } from "../contract/scope";
import { requireSound } from "../edits/print";
import type { Graph } from "../graph/model";
import { refuse } from "../syntax/error";
import { toPointer } from "../syntax/path";
import { quote, quoteList, suggest } from "../text/wording";

/** A subgraph goes by its id. One of a list of workflows goes by the first of these that no other has. */
const NAMES: readonly ((graph: Graph) => string | undefined)[] = [
  ({ id }) => id,
  ({ title }) => title,
  ({ uid }) => uid,
  ({ path }) => toPointer(path),
];

/** What `scopesIn` finds this graph by. */
function nameOf({ file, graph }: Scope): string {
  const { graphs } = file.workflow;
  const own = NAMES.find((of) => of(graph) && graphs.every((other) => other === graph || of(other) !== of(graph)));
  return own?.(graph) ?? "";
}

/** All the graphs of the file, or only the one with this name. */
export function scopesIn(file: WorkflowFile, subgraph: string | undefined): Scope[] {
  requireSound(file);
  const scopes = scopesOf(file);
  if (subgraph === undefined) return scopes;
  for (const of of NAMES) {
    const named = scopes.filter(({ graph }) => of(graph) === subgraph);
    if (named.length === 1) return named;
    if (named.length > 1) refuseChoice(`Several graphs are called ${quote(subgraph)}.`, named);
  }
  const names = scopes.flatMap(({ graph }) => graph.id ?? graph.title ?? []);
  refuse(`No subgraph is called ${quote(subgraph)}.${suggest(subgraph, names, "subgraphs")}`);
}

/** The only one of the candidates, or else the main graph. A list of workflows has none, so `fact` is then the refusal. */
export function chooseScope(candidates: readonly Scope[], fact: string): Scope | undefined {
  const [first, ...others] = candidates;
  if (!first || others.length === 0) return first;
  const isMain = first.graph === first.file.workflow.graphs[0] && others.every(({ graph }) => graph.id !== undefined);
  return isMain ? first : refuseChoice(fact, candidates);
}

const MAX_LISTED = 8;

function refuseChoice(fact: string, candidates: readonly Scope[]): never {
  const names = candidates.map((scope, index) => (index < MAX_LISTED ? nameOf(scope) : ""));
  refuse(`${fact} Name one with --subgraph, or "subgraph" in an edit: ${quoteList(names, "or", MAX_LISTED)}.`);
}
