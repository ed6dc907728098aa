// What an app gives away of the workspace that it came from.
import { allNodes } from "../../../contract/scope";
import type { Trace } from "../../../contract/traces";
import { below, type JsonPath } from "../../../syntax/path";
import type { DifyFile } from "../model";
import { entriesIn } from "./entries";

/** From each key that holds an id of the author's workspace to what takes its place. Export clears most of them. */
const IDS = new Map<string, Trace["blank"]>([
  ["credential_id", undefined],
  ["subscription_id", ""],
  ["webhook_url", ""],
  ["webhook_debug_url", ""],
  ["dataset_ids", []],
  ["control_space_ids", []],
]);

export function traces(file: DifyFile): Trace[] {
  const id = (path: JsonPath, blank: Trace["blank"]): Trace => ({ path, kind: "id", blank });
  const notes = allNodes(file).filter(({ role }) => role === "note");
  return [
    ...notes.map(({ path }) => id([...path, "data", "author"], "")),
    id(["model_config", "dataset_configs", "datasets", "datasets"], []),
    ...entriesIn(file).flatMap(({ object, path }) => [
      ...[...IDS].flatMap(([key, blank]) => (key in object ? id(below(path, key), blank) : [])),
      // The people that a human-input node writes to.
      ...(path.at(-1) === "recipients" ? [id(below(path, "items"), [])] : []),
    ]),
  ];
}
