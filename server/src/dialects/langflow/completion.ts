import { portsOn, SIDES } from "../../graph/model";
import { type JsonPath, parentOf, samePath } from "../../syntax/path";
import { allEdges } from "../../contract/editing";
import type { TextCompletions } from "../../contract/mentions";
import { encode, HANDLE_KEYS, handleFor } from "./handles";
import type { LangflowFile, LangflowPort } from "./read";

/** In the string copy of a handle: each port of that end's node, as the editor encodes it. */
export function completeText(file: LangflowFile, path: JsonPath): TextCompletions | undefined {
  const { json } = file;
  const side = SIDES.find((each) => HANDLE_KEYS[each] === path.at(-1));
  if (!side) return undefined;
  const edgePath = parentOf(path);
  const node = allEdges(file).find((edge) => samePath(edge.path, edgePath))?.[side].node;
  if (!node) return undefined;
  const isConnectable = ({ types, path }: LangflowPort): boolean =>
    (side === "source" || types !== undefined) && json.valueAt([...path!, "show"]) !== false;
  const items = portsOn(node, side)
    .filter(isConnectable)
    .map((port) => ({ text: encode(handleFor(json, node, port, side)), label: port.id, detail: port.type }));
  return { start: 0, whole: true, items };
}
