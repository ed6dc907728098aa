// The counters from which the editor takes new ids. The root graph and its definitions share them.
import { type Change, replace } from "../../syntax/changes";
import type { JsonPath } from "../../syntax/path";
import { asNumber, valueAt } from "../../syntax/value";
import { oncePer } from "../../util/once";
import { allCitations } from "./links";
import type { ComfyGraph, ComfyWorkflow } from "./model";

export type Counted = "node" | "link";

const KEYS = {
  node: { legacy: ["last_node_id"], current: ["state", "lastNodeId"] },
  link: { legacy: ["last_link_id"], current: ["state", "lastLinkId"] },
};

export function counterOf(graph: ComfyGraph, counted: Counted): { path: JsonPath; value: number | undefined } {
  const keys = graph.isLegacy ? KEYS[counted].legacy : KEYS[counted].current;
  return { path: [...graph.path, ...keys], value: asNumber(valueAt(graph.raw, keys)) };
}

export function highestId(items: readonly { id?: string }[]): number {
  let highest = 0;
  for (const item of items) {
    const id = Number(item.id);
    // Beyond this, adding to an id could give the same number again.
    if (id > highest && id < 2 ** 52 && Number.isInteger(id)) highest = id;
  }
  return highest;
}

export function highestIn(graph: ComfyGraph, counted: Counted): number {
  return highestId(counted === "node" ? graph.nodes : graph.edges);
}

/** The number above which no id is in use anywhere in the file, or was handed out before. */
export function lastId(workflow: ComfyWorkflow, counted: Counted): number {
  return lastIds(workflow)[counted];
}

const lastIds = oncePer(({ graphs }: ComfyWorkflow) => ({
  node: lastIdIn(graphs, "node"),
  link: lastIdIn(graphs, "link"),
}));

function lastIdIn(graphs: readonly ComfyGraph[], counted: Counted): number {
  return highestId(
    graphs.flatMap((graph) => [
      { id: String(counterOf(graph, counted).value) },
      ...(counted === "node" ? graph.nodes : [...graph.edges, ...allCitations(graph.nodes)]),
    ]),
  );
}

/** Hands out the free numbers above `last`. */
export function numbersAfter(last: number, isTaken: (id: string) => boolean): () => string {
  return () => {
    do last++;
    while (isTaken(String(last)));
    return String(last);
  };
}

/** Raises every copy of a counter, since some editors keep the last one that they read. */
export function raiseCounters({ graphs }: ComfyWorkflow, counted: Counted, to: number): Change[] {
  return graphs.flatMap((graph) => {
    const { path, value } = counterOf(graph, counted);
    return value !== undefined && value < to ? replace(path, to) : [];
  });
}

/** Hands out link ids, and then says how the counters must change. */
export class LinkIds {
  private readonly first: number;
  last: number;

  constructor(private readonly workflow: ComfyWorkflow) {
    this.first = this.last = lastId(workflow, "link");
  }

  next(): string {
    return String(++this.last);
  }

  take(id: string): string {
    this.last = Math.max(this.last, highestId([{ id }]));
    return id;
  }

  counterChanges(): Change[] {
    return this.last > this.first ? raiseCounters(this.workflow, "link", this.last) : [];
  }
}
