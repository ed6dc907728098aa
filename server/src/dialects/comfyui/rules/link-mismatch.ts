import { groupBy, repeats } from "../../../util/collections";
import { type Change, remove, replace } from "../../../syntax/changes";
import { asId } from "../../../contract/shared/canvas";
import { type Fix, manualFix, type FindingDraft, type Rule, safeFix, unsafeFix } from "../../../contract/rule";
import { LinkIds } from "../counters";
import { editing } from "../editing";
import { addRows, type Citation, citationPath, citationsIn, cite, repoint, rowBetween, uncite } from "../links";
import type { ComfyFile, ComfyGraph, ComfyNode, ComfyWorkflow, Link } from "../model";
import { PRIMITIVE } from "../node-types";
import { instancesByDefinition } from "../subgraphs";
import { describeSocket, showId } from "../wording";

export const linkMismatch: Rule<ComfyWorkflow> = {
  id: "link-mismatch",
  severity: "warning",
  docs: {
    summary: "The three records of a ComfyUI link disagree.",
    why:
      "A link is stored as a row in `links`, as the `link` of the input that it enters, and among the `links` of the " +
      "output that it leaves. The prompt is built from the input and the row, so an input that cites a missing row " +
      "stops the workflow from being queued, and is an error. With any other disagreement the workflow still runs, " +
      "though perhaps not as the editor draws it.",
    fix: "Bring the other records into line with the input. A repair that adds or drops a connection is not automatic.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "links": [[1, 4, 0, 9, 0, "IMAGE"]], "nodes": [
   { "id": 4, "type": "LoadImage", "outputs": [{ "name": "IMAGE", "links": [1] }] },
-  { "id": 9, "type": "SaveImage", "inputs": [{ "name": "images", "link": 2 }] }] }
+  { "id": 9, "type": "SaveImage", "inputs": [{ "name": "images", "link": 1 }] }] }`,
  },
  check(file, report) {
    for (const graph of file.workflow.graphs) {
      const inputs = citationsIn(graph.nodes, "inputs");
      const outputs = citationsIn(graph.nodes, "outputs");
      const records = {
        file,
        graph,
        inputs: groupBy(inputs, ({ id }) => id),
        outputs: groupBy(outputs, ({ id }) => id),
      };
      // Until `duplicate-id` is settled, there is no telling which row a record means.
      const repeated = new Set(repeats(graph.edges, ({ id }) => id).map(([{ id }]) => id));
      const tell = (id: string | undefined, finding: FindingDraft | undefined): void => {
        if (finding && !repeated.has(id)) report(finding);
      };
      for (const citation of inputs) tell(citation.id, checkInput(records, citation));
      for (const citation of outputs) tell(citation.id, checkOutput(records, citation));
      for (const link of graph.edges) {
        if (link.id === undefined || !link.source.node || !link.target.node) continue;
        tell(link.id, checkTarget(records, link, link.id));
        tell(link.id, checkOrigin(records, link, link.id));
      }
    }
  },
};

interface Records {
  file: ComfyFile;
  graph: ComfyGraph;
  /** The slots that cite each link id. */
  inputs: ReadonlyMap<string, Citation[]>;
  outputs: ReadonlyMap<string, Citation[]>;
}

/** Whether the output that a row names lists it. */
function isListed(outputs: Records["outputs"], { id = "", source }: Link): boolean {
  return outputs.get(id)?.some(({ slot }) => slot === source.port) ?? false;
}

function checkInput(records: Records, input: Citation): FindingDraft | undefined {
  const { file, graph } = records;
  const link = graph.linksById.get(input.id);
  if (link?.attached && link.target.port === input.slot) return undefined;
  if (input.node.role === "boundary" && (link || input.slot.wired)) return strayEntry(input, link);
  if (!link) return missingRow(records, input);
  // Of two nodes with one id, rows reach only the first.
  if (graph.nodesById.get(input.node.id) !== input.node) return undefined;

  const { node, port } = link.source;
  // Where a subgraph's input leads decides which of an instance's values is whose.
  const retarget = node?.role === "boundary" || link.target.node?.role === "boundary" ? unsafeFix : safeFix;
  const ownRow = (): Fix[] => {
    if (!node || !port?.path) return [];
    const ids = new LinkIds(file.workflow);
    const id = ids.next();
    const rows = addRows(graph, [rowBetween(id, { node, slot: port }, input)]);
    const changes = [...rows, cite(input.slot, id), cite(port, id), ...ids.counterChanges()];
    return [unsafeFix("Give the input a link of its own", changes)];
  };
  return {
    at: citationPath(input),
    message: `Link ${showId(input.id)} is cited by ${describeSocket(input)}, but its row leads elsewhere.`,
    related: [{ at: link.path, message: "The link's row." }],
    fixes: () => (link.attached ? ownRow() : [retarget("Point the row at this input", repoint(link, "target", input))]),
  };
}

function missingRow({ file, graph, outputs }: Records, input: Citation): FindingDraft {
  const origins = outputs.get(input.id) ?? [];
  const isUsed = (instance: ComfyNode): boolean => !instance.idle && instance.outputs[input.slot.index]?.wired === true;
  const isRead =
    input.node.role === "boundary" ? instancesByDefinition(file.workflow).get(graph)?.some(isUsed) : !input.node.unread;
  const effect = !isRead ? "" : ", so the workflow cannot be queued";
  const restore = (origin: Citation): Change[] => addRows(graph, [rowBetween(input.id, origin, input)]);
  return {
    at: citationPath(input),
    severity: isRead ? "error" : "warning",
    message: `Link ${showId(input.id)} is cited by ${describeSocket(input)} but has no row in "links"${effect}.`,
    related: origins.map((origin) => ({ at: citationPath(origin), message: "This output lists the link too." })),
    fixes: () => [
      ...origins.map((origin) =>
        (origins.length === 1 ? unsafeFix : manualFix)(
          `Restore the link from ${describeSocket(origin)}`,
          restore(origin),
        ),
      ),
      unsafeFix("Disconnect the input (the connection is lost)", [input, ...origins].map(uncite)),
    ],
  };
}

function checkOutput({ graph, inputs, outputs }: Records, output: Citation): FindingDraft | undefined {
  const link = graph.linksById.get(output.id);
  // An input that cites the missing row is reported instead, and this entry lets the row be restored.
  if (!link)
    return inputs.get(output.id)?.some(({ slot }) => slot.record === "link" || !slot.wired)
      ? undefined
      : strayEntry(output);
  const { node, port } = link.source;
  const isShadowed = node !== output.node && node?.id === output.node.id;
  return port !== output.slot && isListed(outputs, link) && !isShadowed ? strayEntry(output, link) : undefined;
}

function strayEntry(citation: Citation, link?: Link): FindingDraft {
  const error = link ? "its row does not meet that slot" : 'has no row in "links"';
  return {
    at: citationPath(citation),
    message: `Link ${showId(citation.id)} is listed by ${describeSocket(citation)} but ${error}. Remove the entry.`,
    related: link && [{ at: link.path, message: "The link's row." }],
    fixes: () => [safeFix(`Remove link ${showId(citation.id)} from the list`, [uncite(citation)])],
  };
}

function checkTarget(records: Records, link: Link, id: string): FindingDraft | undefined {
  const { node, port: slot, handlePath } = link.target;
  if (!link.attached) return records.inputs.has(id) ? undefined : unusedRow(records, link, id);
  if (!node || !slot) return undefined;
  if (!slot.cited.includes(id)) return unlisted(link, id, "target");
  if (asId(records.file.json.valueAt(handlePath)) === slot.handle) return undefined;
  return {
    at: handlePath,
    message: `Link ${showId(id)} is cited by ${describeSocket({ node, slot })}, which is slot ${slot.index}, but its row names another slot.`,
    related: [{ at: [...slot.path!, slot.record], message: "The input that cites it." }],
    fixes: () => [safeFix(`Change the target slot to ${slot.index}`, [replace(handlePath, slot.index)])],
  };
}

function unusedRow({ file, graph }: Records, link: Link, id: string): FindingDraft {
  const { node, port: slot } = link.target;
  const deletion = (): Change[] => [...editing.remove!({ file, graph }, [], [link]), remove(link.path)];
  const title = `Delete link ${showId(id)}`;
  const isVacant = slot?.path !== undefined && slot.cited.length === 0;
  if (node && isVacant && link.source.port?.cited.includes(id)) {
    return {
      at: link.path,
      message: `Link ${showId(id)} leads to ${describeSocket({ node, slot })}, which is empty, so they are not connected. Connect it or delete the link.`,
      related: [{ at: slot.path!, message: "The empty input." }],
      fixes: () => [manualFix("Connect the input", [cite(slot, id)]), manualFix(title, deletion())],
    };
  }
  const isTaken = node && slot && slot.cited.length > 0;
  const cause = isTaken ? `${describeSocket({ node, slot })} holds another link` : "no input cites it";
  return {
    at: link.path,
    message: `Link ${showId(id)} has no effect: ${cause}. Delete it.`,
    fixes: () => [unsafeFix(title, deletion())],
  };
}

function checkOrigin({ inputs, outputs }: Records, link: Link, id: string): FindingDraft | undefined {
  const { node, port } = link.source;
  if (isListed(outputs, link) || !(link.attached || inputs.has(id))) return undefined;
  const others = outputs.get(id) ?? [];
  const [other] = others;
  if (!other) return !port && node?.knownOutputs ? undefined : unlisted(link, id, "source");
  if (other.node !== node && other.node.id === node?.id) return undefined;
  const move = port?.path && [cite(port, id), ...others.map(uncite)];
  return {
    at: link.source.handlePath,
    message: `Link ${showId(id)} is listed by ${describeSocket(other)}, but its row, which decides what runs, starts elsewhere.`,
    related: [{ at: citationPath(other), message: "The output that lists it." }],
    fixes: () => [
      ...(move ? [manualFix("List the link on the output that its row names", move)] : []),
      (port || others.length > 1 ? manualFix : unsafeFix)(
        `Start the row at ${describeSocket(other)}`,
        repoint(link, "source", other),
      ),
    ],
  };
}

function unlisted(link: Link, id: string, side: "source" | "target"): FindingDraft {
  const { node, port: slot, handlePath } = link[side];
  if (!node || !slot?.path) {
    return { at: handlePath, message: `Link ${showId(id)} leaves an output that its node does not list.` };
  }
  // A primitive hands its value only to the links that it lists.
  const isPrimitive = node.type === PRIMITIVE;
  const effect = isPrimitive ? ", so the primitive's value is not passed on" : "";
  return {
    at: [...slot.path, slot.record],
    message: `Link ${showId(id)} is missing from the list of ${describeSocket({ node, slot })}${effect}. Add it.`,
    related: [{ at: link.path, message: "The link's row." }],
    fixes: () => [(isPrimitive ? unsafeFix : safeFix)(`Add link ${showId(id)} to the list`, [cite(slot, id)])],
  };
}
