import { portsOn, SIDES } from "../../graph/model";
import { type JsonPath, parentOf, samePath } from "../../json/path";
import type { TextCompletions } from "../mentions";
import { encode, HANDLE_KEYS, handleFor } from "./handles";
import type { LangflowFile, LangflowPort } from "./read";

/** In the string copy of a handle: each port of that end's node, as the editor encodes it. */
export function completeText({ json, workflow }: LangflowFile, path: JsonPath): TextCompletions | undefined {
  const side = SIDES.find((each) => HANDLE_KEYS[each] === path.at(-1));
  if (!side) return undefined;
  const edgePath = parentOf(path);
  const node = workflow.graphs.flatMap(({ edges }) => edges).find((edge) => samePath(edge.path, edgePath))?.[side].node;
  if (!node) return undefined;
  const isConnectable = ({ types, path }: LangflowPort): boolean =>
    (side === "source" || types !== undefined) && json.valueAt([...path!, "show"]) !== false;
  const items = portsOn(node, side)
    .filter(isConnectable)
    .map((port) => ({ text: encode(handleFor(json, node, port, side)), label: port.id, detail: port.type }));
  return { start: 0, whole: true, items };
}
