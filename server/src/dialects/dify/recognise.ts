import { hasNode } from "../../contract/canvas/read";
import type { YamlKeys } from "../../syntax";
import { asObject, isObject, type MaybeJson, valueAt } from "../../syntax/value";
import { GRAPH_PATH, GRAPHLESS_MODES } from "./model";

/** Dify's own templates have neither `kind` nor `version`, and a file that import would refuse may lack any one part. */
export function recognise(value: MaybeJson): boolean {
  const { app, rag_pipeline: pipeline, kind, model_config: settings } = asObject(value);
  const { mode } = asObject(app);
  const hasKind = kind === "app" || kind === "rag_pipeline";
  const graph = valueAt(value, GRAPH_PATH);
  // Other React Flow applications have an `app` too.
  const hasKinds = (): boolean => hasNode(graph, ({ data }) => typeof asObject(data).type === "string");
  if (isObject(graph)) return hasKind || isObject(pipeline) || (isObject(app) && (mode !== undefined || hasKinds()));
  if (isObject(settings)) return hasKind || GRAPHLESS_MODES.has(mode);
  return hasKind && (typeof mode === "string" || isObject(pipeline));
}

export function claims({ atRoot, anywhere }: YamlKeys): boolean {
  return (
    (["app", "rag_pipeline", "kind"].some((key) => atRoot(key, "workflow")) && anywhere("graph", "nodes")) ||
    (["model_config", "kind"].some((key) => atRoot("app", key)) && anywhere("mode", "icon")) ||
    (atRoot("app", "model_config") && anywhere("pre_prompt"))
  );
}
