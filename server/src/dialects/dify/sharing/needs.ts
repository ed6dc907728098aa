// What an app needs of the workspace that imports it.
import { typeNeed } from "../../../contract/common-needs";
import type { Need } from "../../../contract/needs";
import { allNodes } from "../../../contract/scope";
import { asString } from "../../../syntax/value";
import type { DifyFile } from "../model";
import { pluginOf } from "../plugins";
import { entriesIn, type Entry } from "./entries";

export function needs(file: DifyFile): Need[] {
  const unknown = allNodes(file).filter(({ definition, role }) => !definition && role !== "note");
  return [...unknown.flatMap((node) => typeNeed(node)), ...entriesIn(file).flatMap(needsOf)];
}

function needsOf({ object, path }: Entry): Need[] {
  const text = (...keys: string[]): string | undefined => keys.map((key) => asString(object[key])).find(Boolean);
  const found: Need[] = [];
  const add = (kind: Need["kind"], name: string | undefined, more?: Partial<Need>): void => {
    if (name && object.enabled !== false) found.push({ kind, name, at: path, ...more });
  };
  const within = (owner: string | undefined, name: string | undefined): string | undefined =>
    owner && name && `${name} (${owner})`;

  const [plugin, version] = pluginOf(object);
  const repository = text("repo");
  add("package", plugin, { version, address: repository && `https://github.com/${repository}` });
  add(
    "model",
    within(
      text("provider", "model_provider", "reranking_provider_name"),
      text("name", "model", "reranking_model_name"),
    ),
  );
  add(
    "model",
    within(
      text("embedding_model_provider", "embedding_provider_name"),
      text("embedding_model", "embedding_model_name"),
    ),
  );
  if (text("provider_type", "type") === "workflow") add("workflow", text("tool_label", "tool_name"));
  else add("tool", within(text("provider_name"), text("tool_name", "datasource_name", "event_name")));
  if (object.value_type === "secret" && "value" in object) add("credential", text("name"));
  if (path.at(-1) === "dataset") add("knowledge-base", text("id") ?? UNCHOSEN);
  const bases = object.dataset_ids ?? object.control_space_ids;
  if (Array.isArray(bases)) for (const id of bases.length > 0 ? bases : [UNCHOSEN]) add("knowledge-base", asString(id));
  return found;
}

const UNCHOSEN = "(to be chosen)";
