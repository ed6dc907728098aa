// One small, sound workflow of each format, so that what holds for all formats is tested without the corpus.
import * as comfyui from "../unit/comfyui/build";
import * as dify from "../unit/dify/build";
import * as flowdrop from "../unit/flowdrop/build";
import * as flowise from "../unit/flowise/build";
import * as langflow from "../unit/langflow/build";
import * as n8n from "../unit/n8n/build";
import * as ragflow from "../unit/ragflow/fixtures";
import * as weather from "./weather";

const box = (id, x, more = {}) => ({ id, position: { x, y: 40 }, data: { label: `Step ${x}`, limit: 3 }, ...more });
const typed = flowdrop.ports(["in", "extra"], ["out"]);

const VALUES = {
  weather: weather.flow(
    [weather.feed(), weather.code("calc"), weather.code("rank")],
    [weather.edge("feed:latest_tweets", "calc:input_data"), weather.edge("calc:output_data", "rank:input_data")],
  ),
  flowdrop: flowdrop.flow(
    ["read.1", "sort.1", "send.1"].map((id) => flowdrop.node(id, { limit: 3 }, typed)),
    [flowdrop.edge("read.1", "out", "sort.1", "in"), flowdrop.edge("sort.1", "out", "send.1", "in")],
  ),
  "react-flow": {
    nodes: [box("load", 0), box("frame", 300, { type: "group" }), box("save", 20, { parentId: "frame" })],
    edges: [{ id: "load-save", source: "load", target: "save" }],
  },
  dify: dify.chain(),
  ragflow: ragflow.chain(),
  flowise: flowise.chatflow(),
  langflow: langflow.flow([langflow.edge(langflow.from(langflow.A), langflow.into(langflow.B))]),
  n8n: n8n.sample(),
  comfyui: comfyui.nested(),
  "comfyui-api": {
    1: { class_type: "LoadImage", inputs: { image: "in.png" } },
    2: { class_type: "ImageInvert", inputs: { image: ["1", 0] } },
    3: { class_type: "SaveImage", inputs: { images: ["2", 0], filename_prefix: "out" } },
  },
};

export const SAMPLES = Object.fromEntries(
  Object.entries(VALUES).map(([dialect, value]) => [dialect, JSON.stringify(value, null, 2)]),
);
