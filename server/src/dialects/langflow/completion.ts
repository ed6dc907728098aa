import type { TextCompletions } from "../../contract/mentions";
import { allEdges } from "../../contract/scope";
import { type Port, portsOn, SIDES } from "../../graph/model";
import { type JsonPath, parentOf, samePath } from "../../syntax/path";
import { encode, HANDLE_KEYS, handleFor, takesEdges } from "./handles";
import type { LangflowFile } from "./read";

/** In the string copy of a handle: each port of that end's node, as the editor encodes it. */
export function completeText(file: LangflowFile, path: JsonPath): TextCompletions | undefined {
  const { document } = file;
  const side = SIDES.find((each) => HANDLE_KEYS[each] === path.at(-1));
  if (!side) return undefined;
  const edgePath = parentOf(path);
  const node = allEdges(file).find((edge) => samePath(edge.path, edgePath))?.[side].node;
  if (!node) return undefined;
  const isConnectable = (port: Port): boolean => side === "source" || takesEdges(document, port);
  const items = portsOn(node, side)
    .filter(isConnectable)
    .map((port) => ({ text: encode(handleFor(document, node, port, side)), label: port.id, detail: port.type }));
  return { start: 0, whole: true, items };
}
