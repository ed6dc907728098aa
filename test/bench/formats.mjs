// One real file of each format, repeated to any size.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse, stringify } from "yaml";
import { CORPUS, DIST } from "./measure.mjs";

/** `typedAfter` is the start of a text that people edit. A format with no schema here is YAML. */
export const FORMATS = [
  ["Weather", "weather/multi-signal-20.wt", '"value": "', "weather-full"],
  ["FlowDrop", "flowdrop/full-1x/content_validation_fixer.json", '"systemPrompt": "', "flowdrop"],
  ["React Flow", "react-flow/flojoy-app.json", '"label": "', "react-flow"],
  ["RAGFlow", "ragflow/text2sql_data_expert.json", '"sys_prompt": "', "ragflow"],
  ["Flowise", "flowise/agentflowsv2--agentic-rag.json", '"content": "', "flowise"],
  ["Langflow", "langflow/vector-store-rag.json", '"value": "{context}', "langflow"],
  ["ComfyUI", "comfyui/pairs/2_pass_pose_worship.workflow.json", '"(hands', "comfyui"],
  ["ComfyUI prompt", "comfyui/pairs/2_pass_pose_worship.prompt.json", '"text": "', "comfyui-api"],
  ["n8n", "n8n/local-ai--agentic-rag.json", '"systemMessage": "', "n8n"],
  [
    "FlowDrop YAML",
    "flowdrop-yaml/full-1x/flowdrop_workflow.flowdrop_workflow.content_validation_fixer.yml",
    "You are",
  ],
  ["Dify", "dify/official--seo-blog-generator.yml", "You are"],
].map(([title, file, typedAfter, schema]) => ({ title, file, typedAfter, schema, isYaml: !schema }));

export const library = () => createRequire(import.meta.url)(join(DIST, "index.js"));

export const textOf = ({ file }) => readFileSync(join(CORPUS, file), "utf8");

export const schemaOf = ({ schema }) =>
  JSON.parse(readFileSync(join(import.meta.dirname, `../../schemas/${schema}.schema.json`), "utf8"));

/** The plain parser that a format is measured against. */
export const parserOf = ({ isYaml }) =>
  isYaml ? { name: "`yaml`", parse } : { name: "`JSON.parse`", parse: JSON.parse };

export const nodeIdsIn = (text) =>
  JSON.parse(library().outline(text, { format: "json" })).graphs[0].nodes.map(({ id }) => id);

/** For the formats whose ids only a rename can change: the values of copies in which every node has a new one. */
function renamedCopies(format, copies) {
  const [text, mark] = [textOf(format), "_copy_"];
  const renamed = nodeIdsIn(text).reduce((each, id) => library().rename(each, id, id + mark).text, text);
  return Array.from({ length: copies }, (_, copy) => parserOf(format).parse(renamed.replaceAll(mark, `_${copy}`)));
}

function tileN8n(format, copies) {
  const parts = renamedCopies(format, copies);
  const nodes = parts.flatMap((part, copy) => part.nodes.map((node) => ({ ...node, id: `${node.id}-${copy}` })));
  return { ...parts[0], nodes, connections: Object.assign({}, ...parts.map(({ connections }) => connections)) };
}

function tileDify(format, copies) {
  const parts = renamedCopies(format, copies);
  for (const key of ["nodes", "edges"])
    parts[0].workflow.graph[key] = parts.flatMap(({ workflow }) => workflow.graph[key]);
  return parts[0];
}

/** The format's file with about this many nodes. It is flat in memory, as a text read from a file is. */
export async function tiled(format, nodes, change = () => {}) {
  const { tile } = await import(pathToFileURL(join(CORPUS, "../tools/tile.mjs")).href);
  const text = textOf(format);
  const copies = Math.max(Math.round(nodes / nodeIdsIn(text).length), 1);
  const value =
    { n8n: tileN8n, Dify: tileDify }[format.title]?.(format, copies) ??
    JSON.parse(tile(JSON.stringify(parserOf(format).parse(text)), copies));
  change(value);
  const written = format.isYaml ? stringify(value, { version: "1.1", lineWidth: 0 }) : JSON.stringify(value, null, 2);
  return Buffer.from(written).toString();
}
