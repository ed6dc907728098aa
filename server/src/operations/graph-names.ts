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
export function nameOf({ file, graph }: Scope): string {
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

/** Whether it is plain that the first is meant: it is the only one, or the main graph. A list of workflows has none. */
function isEvident([first, ...others]: readonly Scope[]): boolean {
  const isMain = first?.graph === first?.file.workflow.graphs[0] && others.every(({ graph }) => graph.id !== undefined);
  return others.length === 0 || isMain;
}

/** The candidate that is plainly meant. Otherwise `fact` is the refusal. */
export function chooseScope(candidates: readonly Scope[], fact: string): Scope | undefined {
  return isEvident(candidates) ? candidates[0] : refuseChoice(fact, candidates);
}

/** For the commands that take the first candidate, as scripts rely on: a note, unless that is plainly meant. */
export function notesOnFirst(candidates: readonly Scope[], fact: string): string[] {
  return isEvident(candidates) ? [] : [`${fact} The first was taken. ${howToChoose(candidates)}`];
}

function refuseChoice(fact: string, candidates: readonly Scope[]): never {
  refuse(`${fact} ${howToChoose(candidates)}`);
}

const MAX_LISTED = 8;

function howToChoose(candidates: readonly Scope[]): string {
  const names = candidates.map((scope, index) => (index < MAX_LISTED ? nameOf(scope) : ""));
  return `Name one with --subgraph, or "subgraph" in an edit: ${quoteList(names, "or", MAX_LISTED)}.`;
}
