interface End {
  nodeId: string;
  handle: string;
}

interface EndInId {
  nodeStart: number;
  /** Present when the handle follows the node's id word for word. */
  handleStart?: number;
}

/** How editors and people begin an edge id that goes on to name its source. */
const PREFIXES = ["xy-edge__", "reactflow__edge-", "edge_", "edge-", "e_", "e-", "e", ""];

const MAX_ID_LENGTH = 4000;

const isSeparator = (character: string | undefined): boolean => !/[\p{L}\p{N}]/u.test(character ?? "");

/** Where an id of the form `prefix source [handle] … target [handle]` names its ends. Any other id is opaque. */
export function findIdsInEdgeId(id: string, source: End, target: End): [EndInId, EndInId] | undefined {
  if (!source.nodeId || !target.nodeId || id.length > MAX_ID_LENGTH) return undefined;
  for (const prefix of PREFIXES) {
    const first = id.startsWith(prefix) ? endAt(id, prefix.length, source) : undefined;
    if (!first) continue;
    const candidates = [];
    for (let at = id.indexOf(target.nodeId, first.end + 1); at !== -1; at = id.indexOf(target.nodeId, at + 1)) {
      const second = isSeparator(id[at - 1]) ? endAt(id, at, target) : undefined;
      if (second) candidates.push(second);
    }
    // A target called "to" must not be taken for the "_to_" before it.
    const second =
      candidates.find(({ handleStart }) => handleStart !== undefined) ??
      candidates.find(({ end }) => end === id.length) ??
      candidates[0];
    if (second) return [first, second];
  }
  return undefined;
}

function endAt(id: string, nodeStart: number, { nodeId, handle }: End): (EndInId & { end: number }) | undefined {
  if (!id.startsWith(nodeId, nodeStart)) return undefined;
  const end = nodeStart + nodeId.length;
  const starts = isSeparator(id[end]) ? [end, end + 1] : [end];
  const handleStart = starts.find(
    (start) => handle !== "" && id.startsWith(handle, start) && isSeparator(id[start + handle.length]),
  );
  if (handleStart !== undefined) return { nodeStart, handleStart, end: handleStart + handle.length };
  return isSeparator(id[end]) ? { nodeStart, end } : undefined;
}
