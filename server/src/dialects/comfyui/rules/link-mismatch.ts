import type { GraphEdit } from "../../../contract/graph-edit";
import { asId } from "../../../contract/ids";
import { disconnection, nodeRef, reattachment } from "../../../contract/refs";
import {
  type FindingDraft,
  type Fix,
  manualFix,
  type Rule,
  safeFix,
  suggestionFixes,
  unsafeFix,
} from "../../../contract/rule";
import type { Side } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { repeats } from "../../../util/collections";
import { type Citation, citationPath, citationsIn, citationsOf, recordPath, type Socket, uncite } from "../links";
import type { ComfyFile, ComfyGraph, ComfyWorkflow, Link } from "../model";
import { PRIMITIVE } from "../node-types";
import { passingLinks } from "../run/use-everywhere";
import { describeSocket, showId } from "../wording";

export const linkMismatch: Rule<ComfyWorkflow> = {
  id: "link-mismatch",
  severity: "warning",
  docs: {
    summary: "The three records of a ComfyUI link disagree.",
    why:
      "A link is stored as a row in `links`, as the `link` of the input that it enters, and among the `links` of the " +
      "output that it leaves. Older editors connect what the input cites, and cannot queue a workflow in which that " +
      "row is missing, which is an error. Current ones connect every row. With any other disagreement the workflow " +
      "still runs, though perhaps not in the same way in both.",
    fix: "Make the records agree. Where the row and the input differ on what is connected, only you can say which is meant.",
    evidence: "ComfyUI's frontend, `LGraph.configure`, `ExecutableNodeDTO.ts` and `linkFixer.ts`.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4, "links": [[1, 4, 0, 9, 0, "IMAGE"]], "nodes": [
   { "id": 4, "type": "LoadImage", "outputs": [{ "name": "IMAGE", "links": [1] }] },
-  { "id": 9, "type": "SaveImage", "inputs": [{ "name": "images", "link": 2 }] }] }
+  { "id": 9, "type": "SaveImage", "inputs": [{ "name": "images", "link": 1 }] }] }`,
  },
  checkWiring(file, report) {
    for (const graph of file.workflow.graphs) {
      const scope = { file, graph };
      // Until `duplicate-id` is settled, there is no telling which row a record means.
      const repeated = new Set(repeats(graph.edges, ({ id }) => id).map(([{ id }]) => id));
      const tell = (id: string | undefined, finding: FindingDraft | undefined): void => {
        if (finding && !repeated.has(id)) report(finding);
      };
      for (const citation of citationsIn(graph.nodes, "inputs")) tell(citation.id, checkInput(scope, citation));
      for (const citation of citationsIn(graph.nodes, "outputs")) tell(citation.id, checkOutput(scope, citation));
      for (const link of graph.edges) {
        if (link.id === undefined || !link.source.node || !link.target.node) continue;
        tell(link.id, checkTarget(scope, link, link.id));
        tell(link.id, checkOrigin(scope, link, link.id));
      }
    }
  },
};

interface ComfyScope {
  file: ComfyFile;
  graph: ComfyGraph;
}

function attachment(scope: ComfyScope, link: Link, side: Side, { node, slot }: Socket): GraphEdit[] {
  return [reattachment(scope, link, side, node, slot.handle)];
}

function newLink(scope: ComfyScope, from: Socket, to: Socket): GraphEdit[] {
  const [source, target] = [from, to].map(({ node, slot }) => ({ node: nodeRef(scope, node), port: slot.handle }));
  return [{ op: "connect", source: source!, target: target! }];
}

/** Whether the output that a row names lists it. */
function isListed(graph: ComfyGraph, { id, source }: Link): boolean {
  return citationsOf(graph, "source", id).some(({ slot }) => slot === source.port);
}

/** The input that a row names, if nothing is recorded there. */
function vacantTarget({ target: { node, port: slot } }: Link): Socket | undefined {
  return node && slot?.path && slot.cited.length === 0 ? { node, slot } : undefined;
}

function checkInput(scope: ComfyScope, input: Citation): FindingDraft | undefined {
  const { graph } = scope;
  const link = graph.linksById.get(input.id);
  if (link?.attached && link.target.port === input.slot) return undefined;
  if (input.node.role === "boundary" && (link || graph.wired.has(input.slot))) return strayEntry(input, link);
  if (!link) return missingRow(scope, input);
  // Of two nodes with one id, rows reach only the first.
  if (graph.nodesById.get(input.node.id) !== input.node) return undefined;
  return {
    at: citationPath(input),
    message: `Link ${showId(input.id)} is cited by ${describeSocket(input)}, but its row leads elsewhere.`,
    related: [{ at: link.path, message: "The link's row." }],
    fixes() {
      const { node, port: slot } = link.source;
      if (link.attached)
        return node && slot?.path
          ? [unsafeFix("Give the input a link of its own", newLink(scope, { node, slot }, input))]
          : [];
      // Current editors connect the row, so repointing it is evident only if it leads to no free input.
      const rival = vacantTarget(link);
      const repointing = (rival ? manualFix : unsafeFix)(
        "Point the row at this input",
        attachment(scope, link, "target", input),
      );
      return rival
        ? [repointing, manualFix(`Connect ${describeSocket(rival)} instead`, attachment(scope, link, "target", rival))]
        : [repointing];
    },
  };
}

function missingRow(scope: ComfyScope, input: Citation): FindingDraft {
  const { file, graph } = scope;
  const origins = citationsOf(graph, "source", input.id);
  const isUsedIn = (outer: ComfyGraph): boolean =>
    outer.nodes.some(
      (node) => node.subgraph === graph && !outer.idle.has(node) && outer.wired.has(node.outputs[input.slot.index]!),
    );
  const isRead =
    input.node.role === "boundary"
      ? file.workflow.graphs.some(isUsedIn)
      : !graph.unread.has(input.node) && !passingLinks(graph).has(input.id);
  const effect = !isRead ? "" : ", so the workflow cannot be queued";
  return {
    at: citationPath(input),
    severity: isRead ? "error" : "warning",
    message: `Link ${showId(input.id)} is cited by ${describeSocket(input)} but has no row in "links"${effect}.`,
    related: origins.map((origin) => ({ at: citationPath(origin), message: "This output lists the link too." })),
    fixes: () => [
      ...suggestionFixes(origins, (origin) =>
        unsafeFix(`Restore the link from ${describeSocket(origin)}`, newLink(scope, origin, input)),
      ),
      (origins.length > 0 ? manualFix : unsafeFix)(
        "Disconnect the input (the connection is lost)",
        [input, ...origins].map(uncite),
      ),
    ],
  };
}

function checkOutput({ graph }: ComfyScope, output: Citation): FindingDraft | undefined {
  const link = graph.linksById.get(output.id);
  if (!link) {
    // An input that cites the missing row is reported instead, and this entry lets the row be restored.
    const isAwaited = citationsOf(graph, "target", output.id).some(
      ({ slot }) => slot.edgeIdsKey === "link" || !graph.wired.has(slot),
    );
    return isAwaited ? undefined : strayEntry(output);
  }
  const { node, port } = link.source;
  const isShadowed = node !== output.node && node?.id === output.node.id;
  return port !== output.slot && isListed(graph, link) && !isShadowed ? strayEntry(output, link) : undefined;
}

function strayEntry(citation: Citation, link?: Link): FindingDraft {
  const cause = link ? "its row does not meet that slot" : 'has no row in "links"';
  return {
    at: citationPath(citation),
    message: `Link ${showId(citation.id)} is listed by ${describeSocket(citation)} but ${cause}. Remove the entry.`,
    related: link && [{ at: link.path, message: "The link's row." }],
    fixes: () => [safeFix(`Remove link ${showId(citation.id)} from the list`, [uncite(citation)])],
  };
}

function checkTarget(scope: ComfyScope, link: Link, id: string): FindingDraft | undefined {
  const { node, port: slot, handlePath } = link.target;
  if (!link.attached)
    return citationsOf(scope.graph, "target", id).length > 0 ? undefined : uncitedRow(scope, link, id);
  if (!node || !slot) return undefined;
  if (!slot.cited.includes(id)) return unlisted(scope, link, id, "target");
  if (asId(scope.file.document.valueAt(handlePath)) === slot.handle) return undefined;
  return {
    at: handlePath,
    message: `Link ${showId(id)} is cited by ${describeSocket({ node, slot })}, which is slot ${slot.index}, but its row names another slot.`,
    related: [{ at: recordPath(slot), message: "The input that cites it." }],
    fixes: () =>
      scope.file.document.valueAt(handlePath) === undefined
        ? []
        : [safeFix(`Change the target slot to ${slot.index}`, [replace(handlePath, slot.index)])],
  };
}

function uncitedRow(scope: ComfyScope, link: Link, id: string): FindingDraft {
  const { node, port: slot } = link.target;
  const deletion = (fix: typeof manualFix): Fix => fix(`Delete link ${showId(id)}`, [disconnection(scope, link)]);
  const vacant = vacantTarget(link);
  if (vacant) {
    return {
      at: link.path,
      message: `Link ${showId(id)} leads to ${describeSocket(vacant)}, which does not cite it, so only current editors connect them. Connect the input, or delete the link.`,
      related: [{ at: vacant.slot.path!, message: "The empty input." }],
      fixes: () => [
        manualFix("Connect the input", attachment(scope, link, "target", vacant)),
        ...(isIndispensable(scope, vacant) ? [] : [deletion(manualFix)]),
      ],
    };
  }
  // The file may have left out the slot of a widget that the row feeds.
  if (!node || !slot) {
    const message = `Link ${showId(id)} leads to a slot that its node does not list, and no input cites it. Correct it, or delete it.`;
    return { at: link.path, message, fixes: () => [deletion(manualFix)] };
  }
  const message = `Link ${showId(id)} has no effect: ${describeSocket({ node, slot })} holds another link. Delete it.`;
  return { at: link.path, message, fixes: () => [deletion(unsafeFix)] };
}

/** Whether it would be an error for this input to have no link. */
function isIndispensable({ file, graph }: ComfyScope, { node, slot }: Socket): boolean {
  return (
    slot.spec?.required === true && !graph.idle.has(node) && file.workflow.severities?.["missing-input"] === "error"
  );
}

function checkOrigin(scope: ComfyScope, link: Link, id: string): FindingDraft | undefined {
  const { graph } = scope;
  const { node, port: slot } = link.source;
  if (isListed(graph, link) || !(link.attached || citationsOf(graph, "target", id).length > 0)) return undefined;
  const others = citationsOf(graph, "source", id);
  const [other] = others;
  if (!other) return !slot && node?.knownOutputs ? undefined : unlisted(scope, link, id, "source");
  if (other.node !== node && other.node.id === node?.id) return undefined;
  return {
    at: link.source.handlePath,
    message: `Link ${showId(id)} is listed by ${describeSocket(other)}, but its row, which decides what runs, starts elsewhere.`,
    related: [{ at: citationPath(other), message: "The output that lists it." }],
    fixes: () => [
      ...(node && slot?.path
        ? [
            manualFix(
              "List the link on the output that its row names",
              attachment(scope, link, "source", { node, slot }),
            ),
          ]
        : []),
      (slot || others.length > 1 ? manualFix : unsafeFix)(
        `Start the row at ${describeSocket(other)}`,
        attachment(scope, link, "source", other),
      ),
    ],
  };
}

function unlisted(scope: ComfyScope, link: Link, id: string, side: Side): FindingDraft {
  const { node, port: slot, handlePath } = link[side];
  if (!node || !slot?.path) {
    return { at: handlePath, message: `Link ${showId(id)} leaves an output that its node does not list.` };
  }
  // A primitive hands its value only to the links that it lists.
  const isPrimitive = node.type === PRIMITIVE;
  const effect = isPrimitive ? ", so the primitive's value is not passed on" : "";
  return {
    at: recordPath(slot),
    message: `Link ${showId(id)} is missing from the list of ${describeSocket({ node, slot })}${effect}. Add it.`,
    related: [{ at: link.path, message: "The link's row." }],
    fixes: () => [
      (isPrimitive ? unsafeFix : safeFix)(
        `Add link ${showId(id)} to the list`,
        attachment(scope, link, side, { node, slot }),
      ),
    ],
  };
}
