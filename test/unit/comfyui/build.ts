// Small ComfyUI workflows with all three records of every link, and a dump that describes their classes.
import { requireWorkflow } from "../../../server/src/dialects/open";
import { exportFile } from "../../../server/src/operations/export";
import { findingsOf } from "../../support/harness";

const core = (required, output, more = {}) => ({ input: { required }, output, python_module: "nodes", ...more });

export const objectInfo = {
  Load: core({ image: [[], { image_upload: true }] }, ["IMAGE", "MASK"], { display_name: "Load Image" }),
  Blur: core({ image: ["IMAGE"], radius: ["INT", { default: 3, min: 1, max: 31 }] }, ["IMAGE"]),
  Mix: core({ mask: ["MASK"], a: ["IMAGE"], b: ["IMAGE"] }, ["IMAGE"]),
  SaveImage: core({ images: ["IMAGE"], filename_prefix: ["STRING", { default: "out" }] }, [], { output_node: true }),
  Text: core({ text: ["STRING", { dynamicPrompts: true }] }, ["STRING"]),
  KSampler: core(
    { seed: ["INT", { min: 0, max: 2 ** 64 }], steps: ["INT", { default: 20 }], sampler_name: [["euler", "heun"]] },
    ["IMAGE"],
  ),
  Defaults: core({ i: ["INT"], f: ["FLOAT"], s: ["STRING"], b: ["BOOLEAN"], c: ["COMBO", { options: ["x"] }] }, []),
  Forced: core({ text: ["STRING", { forceInput: true }], count: ["INT"] }, []),
  Shapes: core({ points: ["STRING"], curve: ["CURVE"] }, []),
  Webcam: core({ image: ["WEBCAM"] }, ["IMAGE"]),
  Vae: core({ vae_name: [["pixel_space"]] }, ["VAE"]),
  Ordered: core({ b: ["INT"], a: ["INT"] }, [], { input_order: { required: ["a", "b"] } }),
  Resize: core(
    {
      how: ["COMFY_DYNAMICCOMBO_V3", { options: [{ key: "width", inputs: { required: { width: ["INT"] } } }] }],
      method: ["STRING"],
    },
    [],
  ),
  Crop: core({ region: ["BOUNDING_BOX", { socketless: true }], padding: ["INT"] }, []),
  Compare: core({ view: ["IMAGECOMPARE"], sketch: ["RESOLUTION_PREVIEW", { socketless: true }], zoom: ["INT"] }, []),
  Drift: core({ amount: ["FLOAT", { control_after_generate: true }], steps: ["INT"] }, []),
  Load3D: core({ model_file: [[]], image: ["LOAD_3D"], width: ["INT"] }, []),
  CustomCombo: core({ choice: ["COMBO", { options: [] }] }, ["STRING", "INT"]),
  Rows: core({ rows: ["COMFY_ROWS_V3"], count: ["INT"] }, [], { output_node: true }),
  Show: core({ source: ["*"] }, [], { output_node: true }),
  Tint: core({ tint: ["SWATCH"], count: ["INT"] }, [], { python_module: "custom_nodes.pack" }),
  Custom: core({ api_key: ["STRING"] }, [], { python_module: "custom_nodes.pack" }),
};

export const uuid = (digit) => `${String(digit).repeat(8)}-0000-4000-8000-000000000000`;

const OUTPUTS = { Reroute: ["*"], PrimitiveNode: ["*"], GetNode: ["*"] };

export function node(id, type, widgets_values = [], more = {}) {
  const outputs = (objectInfo[type]?.output ?? OUTPUTS[type] ?? []).map((name) => ({ name, type: name, links: [] }));
  const drawn = { pos: [id * 300, 0], size: [200, 100], flags: {}, order: 0 };
  return { id, type, ...drawn, mode: 0, inputs: [], outputs, properties: {}, widgets_values, ...more };
}

const WIDGET_TYPES = ["INT", "STRING", "COMBO"];

/** Each wire is `[origin, output index, target, input name]`. A boundary's slots are given by name. */
function wire(nodes, wires, firstId, boundary = {}) {
  return wires.map(([origin_id, output, target_id, name, given], index) => {
    const id = firstId + index;
    const target = nodes.find((each) => each.id === target_id);
    const declared = objectInfo[target?.type]?.input.required[name]?.[0];
    const type = given ?? (Array.isArray(declared) ? "COMBO" : (declared ?? (name === "" ? "*" : "IMAGE")));
    const onBoundary = (slots, slotName) => {
      if (!slots.some((slot) => slot.name === slotName)) slots.push({ id: uuid(9), name: slotName, type, linkIds: [] });
      const position = slots.findIndex((slot) => slot.name === slotName);
      slots[position].linkIds.push(id);
      return position;
    };
    const widget = WIDGET_TYPES.includes(type) ? { widget: { name } } : {};
    const target_slot = target
      ? target.inputs.push({ name, type, ...widget, link: id }) - 1
      : onBoundary(boundary.outputs, name);
    const origin = nodes.find((each) => each.id === origin_id);
    if (origin) (origin.outputs[output] ??= { name: type, type, links: [] }).links.push(id);
    const origin_slot = origin ? output : onBoundary(boundary.inputs, output);
    return { id, origin_id, origin_slot, target_id, target_slot, type };
  });
}

const STATE = { lastGroupId: 0, lastNodeId: 50, lastLinkId: 200, lastRerouteId: 0 };

export function workflow(nodes, wires = [], subgraphs = undefined) {
  const links = wire(nodes, wires, 1).map(Object.values);
  const definitions = subgraphs ? { definitions: { subgraphs } } : {};
  return { last_node_id: 50, last_link_id: 200, nodes, links, ...definitions, version: 0.4 };
}

export function workflowV1(nodes, wires = []) {
  return { version: 1, state: { ...STATE }, nodes, links: wire(nodes, wires, 1) };
}

export function subgraph(digit, nodes, wires = []) {
  const boundary = { inputs: [], outputs: [] };
  const links = wire(nodes, wires, 100 + digit * 10, boundary);
  const ends = { inputNode: { id: -10, bounding: [0, 0, 9, 9] }, outputNode: { id: -20, bounding: [0, 0, 9, 9] } };
  return {
    id: uuid(digit),
    name: `S${digit}`,
    version: 1,
    revision: 0,
    state: { ...STATE },
    ...ends,
    ...boundary,
    nodes,
    links,
  };
}

/** Load 1 → Blur 2 → SaveImage 3, by links 1 and 2. */
export function chain(make = workflow) {
  return make(
    [node(1, "Load", ["in.png", "image"]), node(2, "Blur", [5]), node(3, "SaveImage", ["out"])],
    [
      [1, 0, 2, "image"],
      [2, 0, 3, "images"],
    ],
  );
}

/** The same, with Blur 7 inside instance 2, and its radius promoted. */
export function nested(values = [9], more = {}) {
  const inside = [
    [-10, "image", 7, "image"],
    [-10, "radius", 7, "radius"],
    [7, 0, -20, "out"],
  ];
  return workflow(
    [node(1, "Load", ["in.png", "image"]), node(2, uuid(1), values, more), node(3, "SaveImage", ["out"])],
    [
      [1, 0, 2, "image"],
      [2, 0, 3, "images"],
    ],
    [subgraph(1, [node(7, "Blur", [5])], inside)],
  );
}

export const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
export const open = (value, options = { objectInfo }) => requireWorkflow(textOf(value), options);
export const exported = (value, request, options = undefined) => exportFile(open(value, options), request);

export async function promptOf(value, request = {}) {
  return JSON.parse((await exported(value, { context: "prompt", ...request })).text);
}

/** Only the warnings and errors. */
export const alarms = (value, options = {}) =>
  summary(value, options).filter((line) => /^(?:warning|error)/.test(line));

export const summary = (value, options = {}) =>
  findingsOf(value, options).map(({ rule, severity, pointer }) => `${severity} ${rule} ${pointer}`);

export function changed(value, change) {
  change(value);
  return value;
}
