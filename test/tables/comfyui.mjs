// Makes the built-in table of ComfyUI's core nodes from a server's `/object_info`:
//   node test/tables/comfyui.mjs ../shared/corpus/comfyui/object_info.json
// The table has the form of the dump, so that one reader serves both, and only the facts that the reader uses.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A dump does not say which release gave it. Change this along with the dump. */
const VERSION = "May 2026";

export const TABLE = fileURLToPath(new URL("../../server/src/dialects/comfyui/core-nodes.table.json", import.meta.url));

const FLAGS = [
  ...["forceInput", "socketless", "dynamicPrompts", "multiselect", "remote"],
  ...["image_upload", "video_upload", "animated_image_upload", "audio_upload"],
];
const FACTS = ["default", "min", "max", "widgetType", "control_after_generate"];
/** The choices of these inputs are the files and folders of one machine. */
const FILE_LIST = /^(?:vae_name|folder|existing_lora)$/;

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));

function inputOf([written, options = {}], name) {
  const listed = written === "COMBO" ? (options.options ?? []) : written;
  const isFileList = Array.isArray(listed) && (listed.length === 0 || FILE_LIST.test(name));
  const kept = {};
  for (const key of FACTS) if (options[key] != null) kept[key] = options[key];
  for (const key of FLAGS) if (options[key]) kept[key] = true;
  const isProse = typeof kept.default === "string" && kept.default.split(/\s+/).length > 5;
  if (isFileList || isProse || kept.default === "" || (Array.isArray(listed) && kept.default === listed[0]))
    delete kept.default;
  if (written === "COMFY_DYNAMICCOMBO_V3")
    kept.options = options.options.map(({ key, inputs }) => ({ key, inputs: groupsOf(inputs) }));
  if (written === "COMFY_AUTOGROW_V3") {
    const { input, prefix, names, min } = options.template;
    kept.template = { input: groupsOf(input), prefix, names: names?.slice(0, min), min };
  }
  const type = isFileList ? [] : listed;
  return Object.keys(kept).length > 0 ? [type, kept] : [type];
}

function groupsOf(groups, order = {}) {
  const present = ["required", "optional"].filter((group) => Object.keys(groups[group] ?? {}).length > 0);
  return Object.fromEntries(
    present.map((group) => {
      const names = order[group] ?? Object.keys(groups[group]);
      return [group, Object.fromEntries(names.map((name) => [name, inputOf(groups[group][name], name)]))];
    }),
  );
}

function classOf({ input, input_order, output, output_name, display_name, output_node, deprecated }, name) {
  return {
    display_name: display_name && display_name !== name ? display_name : undefined,
    input: groupsOf(input, input_order),
    output: output.length > 0 ? output : undefined,
    output_name: output_name.some((each, index) => each !== output[index]) ? output_name : undefined,
    output_node: output_node || undefined,
    deprecated: deprecated || undefined,
  };
}

/** The text of the table, with one line for each class. */
export function tableOf(dump) {
  const core = Object.entries(dump).filter(([, entry]) => /^(?:nodes$|comfy_extras\.)/.test(entry.python_module));
  const classes = mapValues(Object.fromEntries(core), classOf);
  const lines = Object.keys(classes)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${JSON.stringify(classes[name])}`);
  return `{"version":${JSON.stringify(VERSION)},"classes":{\n${lines.join(",\n")}\n}}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(TABLE, tableOf(JSON.parse(readFileSync(process.argv[2], "utf8"))));
}
