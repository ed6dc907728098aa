// Adding links and moving their ends, in all three records.
import type { Connection, ConnectionEnd, Writing } from "../../../contract/graph-writer";
import { asWritten, isInteger } from "../../../contract/ids";
import { type Side, SIDES } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { appendEach, type Change, type NewValue, replace, rewrite } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import type { JsonPath } from "../../../syntax/path";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { LinkIds } from "../counters";
import {
  addRows,
  citationPath,
  citationsOf,
  looksByLink,
  cite,
  recordPath,
  repoint,
  type Row,
  rowBetween,
  type Socket,
  uncite,
} from "../links";
import {
  type ComfyFile,
  type ComfyGraph,
  type ComfyNode,
  type ComfyWorkflow,
  graphOf,
  type Link,
  type Slot,
} from "../model";
import { endsAtWidget, proxiesOf, widgetInputs } from "../promoted";
import { describeSocket, showId } from "../wording";
import type { JsonObject } from "../../../syntax/value";
import { inputNamed } from "../object-info";
import { makeSlot } from "../read-slots";
import { slotFor } from "./create";
import { instancesByDefinition } from "../subgraphs";

export function connect(writing: Writing<ComfyWorkflow>, connections: readonly Connection[]): Change[] {
  const batch = new LinkBatch(writing.file, graphOf(writing));
  for (const connection of connections) {
    const link = connection.edge as Link | undefined;
    if (!link) batch.add(socketOf(connection.source), batch.inputFor(connection.target));
    else if (connection.id !== undefined) batch.renumber(link, connection.id);
    else for (const side of connection.sides) batch.moveEnd(link, side, socketOf(connection[side]));
  }
  return batch.finish();
}

function socketOf({ node, port }: ConnectionEnd): Socket {
  if (!port?.path) refuse(`Node ${showId(node!.id)} does not list the slot to connect.`);
  return { node: node as ComfyNode, slot: port as Slot };
}

const linksWithId = oncePer(({ edges }: ComfyGraph) => groupBy(edges, ({ id }) => id));

/** Links that are written together share a counter, and may share an output's list. */
class LinkBatch {
  private readonly changes: Change[] = [];
  private readonly listings: [JsonPath, NewValue][] = [];
  private readonly rows: Row[] = [];
  private readonly restored = new Set<string>();
  private readonly filled = new Set<Slot>();
  private readonly newInputs = new Map<Slot, { node: ComfyNode; entry: JsonObject }>();
  private readonly ids: LinkIds;

  constructor(
    private readonly file: ComfyFile,
    private readonly graph: ComfyGraph,
  ) {
    this.ids = new LinkIds(file.workflow);
  }

  /** Older editors list the input of a widget only once it has a link. */
  inputFor(end: ConnectionEnd): Socket {
    const node = end.node as ComfyNode;
    const input = end.port ? undefined : inputNamed(node.layout?.inputs ?? [], end.handle ?? "");
    if (!input) return socketOf(end);
    const entry = slotFor({ ...input, name: end.handle! });
    const slot = makeSlot(
      end.handle!,
      input.type,
      node.inputs.length + [...this.newInputs.values()].filter((each) => each.node === node).length,
      "link",
    );
    this.newInputs.set(slot, { node, entry });
    return { node, slot };
  }

  /** An input that cites a missing row gets that row back. */
  add(from: Socket, to: Socket): void {
    const { graph } = this;
    const lost = to.slot.cited
      .filter((id) => id !== undefined)
      .filter((id) => !graph.linksById.has(id) && !this.restored.has(id));
    const restored = lost.find((id) => from.slot.cited.includes(id)) ?? lost[0];
    this.claim(
      to,
      edgesAt(graph, to.node, "target").some((link) => (link as Link).attached && link.target.port === to.slot),
    );
    if (restored === undefined) this.refuseNewWidgetInput(from, to);
    else this.restored.add(restored);
    const id = restored ?? this.ids.next();
    this.rows.push(rowBetween(id, from, to));
    this.cite(from.slot, id);
    this.cite(to.slot, id);
  }

  moveEnd(link: Link, side: Side, socket: Socket): void {
    const { id } = link;
    if (id === undefined) refuse("The link has no id to record on its slots.");
    const { slot } = socket;
    const isOwn = slot.cited.includes(id) || (link.attached && link.target.port === slot);
    if (side === "target") this.claim(socket, slot.cited.length > 0 && !isOwn);
    const stale = citationsOf(this.graph, side, id).filter((each) => each.slot !== slot);
    this.changes.push(...repoint(link, side, socket), ...stale.map(uncite));
    this.cite(slot, id);
  }

  /** Gives a link another id, in every record that is plainly its own. */
  renumber(link: Link, wanted: string): void {
    const id = isInteger(wanted) ? this.ids.take(wanted) : this.ids.next();
    const twins = linksWithId(this.graph)
      .get(link.id!)!
      .filter((other) => other !== link);
    this.changes.push(replace(link.idPath!, asWritten(id)));
    const looks = twins.length === 0 ? looksByLink(this.graph).get(link.id!) : undefined;
    for (const { at } of looks ?? []) this.changes.push(rewrite(at, asWritten(id)));
    for (const side of SIDES) {
      const { node, port: slot } = link[side];
      const position = slot?.cited.lastIndexOf(link.id) ?? -1;
      if (!node || !slot || position === -1) continue;
      const isShared = slot.cited.indexOf(link.id) === position && twins.some((twin) => twin[side].port === slot);
      if (!isShared) this.changes.push(replace(citationPath({ node, slot, id, position }), asWritten(id)));
      else if (side === "source") this.cite(slot, id);
    }
  }

  finish(): Change[] {
    const rows = this.rows.length > 0 ? addRows(this.graph, this.rows) : [];
    return [...this.changes, ...appendEach(this.file.document, this.listings), ...rows, ...this.ids.counterChanges()];
  }

  private claim(input: Socket, isTaken: boolean): void {
    if (isTaken || this.filled.has(input.slot))
      refuse(`Another link already feeds ${describeSocket(input)}. Disconnect that first.`);
    this.filled.add(input.slot);
  }

  /** Every instance would need a value for it, which is what promoting the widget gives them. */
  private refuseNewWidgetInput(from: Socket, to: Socket): void {
    if (from.node.role !== "boundary") return;
    const inputs = widgetInputs(this.file.workflow.definitions);
    const link = { attached: true, target: { node: to.node, port: to.slot } };
    if (!endsAtWidget(link, inputs) || inputs.get(this.graph)!.includes(from.slot.id)) return;
    const instances = instancesByDefinition(this.file.workflow).get(this.graph) ?? [];
    // One that lists the widgets that it shows keeps no value by the input's place.
    if (instances.length > 0 && instances.every((each) => proxiesOf(each).length > 0)) return;
    refuse(`To feed ${describeSocket(to)} from outside its subgraph, promote that widget.`);
  }

  private cite(slot: Slot, id: string): void {
    if (slot.cited.includes(id)) return;
    const added = this.newInputs.get(slot);
    if (added) this.listings.push([[...added.node.path, "inputs"], { ...added.entry, link: asWritten(id) }]);
    else if (slot.edgeIdsKey === "link") this.changes.push(cite(slot, id));
    else this.listings.push([recordPath(slot), asWritten(id)]);
  }
}
