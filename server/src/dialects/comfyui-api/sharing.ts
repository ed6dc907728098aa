// What a prompt needs, and what a request that carries one gives away.
import { credentialInputs } from "../../contract/common-needs";
import type { WorkflowFile } from "../../contract/dialect";
import type { Need } from "../../contract/needs";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import { asObject } from "../../syntax/value";
import { classesFor } from "../comfyui/catalogue";
import { fileNeeds } from "../comfyui/needs/files";
import { packNeeds } from "../comfyui/needs/packs";

export function needs(file: WorkflowFile): Need[] {
  const [nodes, classes] = [allNodes(file), classesFor(file.options, "prompt")];
  const types = nodes.map(({ type, path }) => ({
    type,
    origin: asObject(file.document.valueAt([...path, "_meta"])),
    at: path,
  }));
  const values = nodes.flatMap(({ type, settings }) => settings.map((setting) => ({ type, setting })));
  return [...packNeeds(types, classes), ...fileNeeds(values, classes), ...credentialInputs(file)];
}

const REQUEST_IDS = [
  ["client_id"],
  ["prompt_id"],
  ["extra_data", "client_id"],
  ["extra_data", "extra_pnginfo", "workflow", "extra", "workspace_info"],
];

export function traces(file: WorkflowFile): Trace[] {
  const isRequest = file.workflow.graphs[0]!.path.length > 0;
  return [
    ...(isRequest ? REQUEST_IDS : []).map((path): Trace => ({ path, kind: "id" })),
    ...allNodes(file).map(({ path }): Trace => ({ path: [...path, "is_changed"], kind: "run-state" })),
  ];
}
