// Makes each id mean the same edge in all three files, so that the records that cite it can be merged by value.
import { holdsNumber, isInteger } from "../../contract/ids";
import { edgeRef } from "../../contract/refs";
import type { GraphEdge } from "../../graph/model";
import { nameMaker } from "../../text/names";
import { repeats } from "../../util/collections";
import type { MatchedGraph } from "./matching";
import { emptyPlan, type Merging } from "./merging";
import { isInAll, ROLES, type Row } from "./trio";

export function agreeOnEdgeIds(merging: Merging): void {
  const plan = emptyPlan();
  let freshId: ((wanted: string, isNumber: boolean) => string) | undefined;
  for (const graph of merging.graphs) {
    const taken = new Set<string>();
    const rows = rowsWithOwnIds(graph).map((row) => ({ row, id: wantedId(row) }));
    for (const { row, id: wanted } of rows.sort((a, b) => rankOf(a.row, a.id) - rankOf(b.row, b.id))) {
      const role = ROLES.find((each) => row[each])!;
      const isNumber = taken.has(wanted) && holdsNumber(merging.files[role], { path: row[role]!.idPath! });
      const id = taken.has(wanted) ? (freshId ??= idMakerFor(merging))(wanted, isNumber) : wanted;
      taken.add(id);
      for (const each of ROLES) {
        const edge = row[each];
        if (edge && edge.id !== id)
          plan[each].push({ op: "connect", edge: edgeRef(merging.scope(graph, each), edge), id });
      }
    }
  }
  // Graphs can share a counter, and the first change to it wins, which must be that of the highest id.
  for (const role of ROLES) plan[role].reverse();
  merging.edit(plan);
}

/** An id that a file already repeats is that file's fault, and stays. */
function rowsWithOwnIds({ graphs, edges }: MatchedGraph): Row<GraphEdge>[] {
  const repeated = new Set(ROLES.flatMap((role) => repeats(graphs[role].edges, ({ id }) => id).flat()));
  const hasOwnId = (edge: GraphEdge | undefined): boolean => !edge || (edge.id !== undefined && !repeated.has(edge));
  return edges.filter((row) => hasOwnId(row.base) && hasOwnId(row.ours) && hasOwnId(row.theirs));
}

function wantedId(row: Row<GraphEdge>): string {
  return (isInAll(row) && row.ours.id === row.base.id ? row.theirs : (row.ours ?? row.theirs ?? row.base))!.id!;
}

/** Who gets an id that several want: our edges, then theirs, and last those that a side removed. */
function rankOf(row: Row<GraphEdge>, wanted: string): number {
  return row.base && !isInAll(row) ? 2 : row.ours?.id === wanted ? 0 : 1;
}

/** Hands out ids that no edge has in any graph of any file. */
function idMakerFor({ files }: Merging): (wanted: string, isNumber: boolean) => string {
  const graphs = ROLES.flatMap((role) => files[role].workflow.graphs);
  const used = new Set(graphs.flatMap(({ edges }) => edges.flatMap(({ id }) => id ?? [])));
  let last = [...used].reduce((most, id) => (isInteger(id) && BigInt(id) > most ? BigInt(id) : most), 0n);
  const nextName = nameMaker((name) => used.has(name));
  return (wanted, isNumber) => {
    const id = isNumber ? String(++last) : nextName(wanted);
    used.add(id);
    return id;
  };
}
