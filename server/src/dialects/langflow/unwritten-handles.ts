// Edges that lack a copy of a handle, as the backend's own dumps do, or that name their ports plainly, as agents do.
import type { GraphEdit } from "../../contract/graph-edit";
import { edgeRef, nodeRef } from "../../contract/refs";
import { type FindingDraft, suggestionFixes, unsafeFix } from "../../contract/rule";
import type { Scope } from "../../contract/scope";
import { type GraphEdge, type Port, portsOn, type Side, SIDES } from "../../graph/model";
import { typesClash } from "../../graph/wiring";
import type { SourceDocument } from "../../syntax/document";
import { isEmpty } from "../../syntax/value";
import { quote } from "../../text/wording";
import { copiesOf, HANDLE_KEYS, type HandleCopy, looseNameOf, portNameOf, takesEdges } from "./handles";
import { isLaidOut } from "./schema-errors";

/** More ways to join two nodes than this are no help as a list. */
const MAX_CHOICES = 8;
const MAX_PORTS = 100;

interface Gap {
  side: Side;
  copy: HandleCopy;
  isObjectCopy: boolean;
}

/** One finding for all that an edge lacks, since one repair writes it all. */
export function findUnwritten(scope: Scope, edge: GraphEdge): FindingDraft | undefined {
  const { document } = scope.file;
  const gaps = SIDES.flatMap((side) => gapsAt(document, edge, side));
  if (gaps.length === 0) return undefined;
  const sides = SIDES.filter((side) => gaps.some((gap) => gap.side === side));
  const fixes: FindingDraft["fixes"] = () =>
    suggestionFixes(choicesFor(scope, edge, sides), (ports) =>
      unsafeFix(`Write both copies for ${ports.map(({ id }) => quote(id)).join(" and ")}`, [
        writing(scope, edge, sides, ports),
      ]),
    );
  const unnamed = sides.find((side) => !edge[side].port);
  if (unnamed) {
    const message = `Neither copy of the ${quote(HANDLE_KEYS[unnamed])} names a port of ${quote(edge[unnamed].node!.id)}. Connect the nodes again.`;
    return { at: [...edge.path, HANDLE_KEYS[unnamed]], message, fixes };
  }
  const gap = gaps.find(({ copy }) => !isEmpty(copy.written)) ?? gaps.find((each) => each.isObjectCopy) ?? gaps[0]!;
  const { side, copy, isObjectCopy } = gap;
  const subject = `The edge's ${quote(`${isObjectCopy ? "data." : ""}${HANDLE_KEYS[side]}`)}`;
  if (looseNameOf(copy, side) !== undefined) {
    const message = `${subject} names a port, but not in a form that Langflow reads. Write the handles out in full.`;
    return { at: copy.path, message, fixes };
  }
  const isAbsent = isEmpty(copy.written);
  const message = `${subject} ${isAbsent ? "is missing" : "cannot be read"}. Write it again from the other copy.`;
  // The backend reads only the objects, and a flow that was never on a canvas has no use for the strings.
  const severity = isAbsent && !isObjectCopy ? (isLaidOut(scope.graph) ? "warning" : "hint") : undefined;
  return { at: copy.path, severity, message, fixes };
}

function gapsAt(document: SourceDocument, edge: GraphEdge, side: Side): Gap[] {
  const { node, port, handle } = edge[side];
  const { object, string } = copiesOf(document, edge, side);
  // Handles from before version 1 name only a node.
  const mustName = edge.source.node?.knownOutputs === true && !(object.handle && "baseClasses" in object.handle);
  if (!node || (!port && (handle !== undefined || !mustName))) return [];
  return [object, string].flatMap((copy) =>
    portNameOf(copy.handle, side) === undefined ? { side, copy, isObjectCopy: copy === object } : [],
  );
}

/** The ways to attach these ends, each as one port for each. An end that names no port can take any that fits. */
function choicesFor({ file, graph }: Scope, edge: GraphEdge, sides: readonly Side[]): Port[][] {
  if (sides.every((side) => edge[side].port)) return [sides.map((side) => edge[side].port!)];
  const isOpen = (port: Port): boolean =>
    takesEdges(file.document, port) &&
    file.document.valueAt([...port.path!, "advanced"]) !== true &&
    (!graph.wired.has(port) || file.document.valueAt([...port.path!, "list"]) === true);
  const [outputs, inputs] = SIDES.map((side): readonly (Port | undefined)[] => {
    const { node, port } = edge[side];
    if (port || !sides.includes(side)) return [port];
    return portsOn(node!, side)
      .slice(0, MAX_PORTS)
      .filter((each) => side === "source" || isOpen(each));
  });
  const choices = outputs!.flatMap((source) =>
    inputs!.flatMap((target) => (typesClash(source, target) ? [] : [sides.map((side) => ({ source, target })[side]!)])),
  );
  return choices.length > MAX_CHOICES ? [] : choices;
}

function writing(scope: Scope, edge: GraphEdge, sides: readonly Side[], ports: readonly Port[]): GraphEdit {
  const ends = sides.map(
    (side, index) => [side, { node: nodeRef(scope, edge[side].node!), port: ports[index]!.handle }] as const,
  );
  return { op: "connect", edge: edgeRef(scope, edge), ...Object.fromEntries(ends) };
}
