import { describe, expect, it } from "vitest";
import { hintsIn } from "../../../server/src/ide/inlay-hints";
import { findingsOf } from "../../support/harness";
import { alarms, changed, exported, node, objectInfo, open, summary, textOf, workflow } from "./build";
import { core, through } from "./core";

const namesOf = (each) => open(workflow([each]), {}).workflow.graphs[0].nodes[0].settings.map(({ name }) => name);
const promptOf = (value) => exported(value, { context: "prompt" }, {});
const scaled = (values, more = {}) => through(core(2, "ImageScaleBy", { widgets_values: values, ...more }));
const prompt = (entry) => ({
  1: { class_type: "EmptyImage", inputs: { width: 64, height: 64, batch_size: 1, color: 0 } },
  2: { class_type: "ImageScaleBy", ...entry },
  3: { class_type: "SaveImage", inputs: { images: ["2", 0], filename_prefix: "out" } },
});
const INPUTS = { image: ["1", 0], upscale_method: "area", scale_by: 2 };

describe("the built-in table", () => {
  it("names values, and has nothing to say of a sound file", () => {
    const text = textOf(workflow([core(1, "KSampler")]));
    expect(hintsIn(open(text, {}), { start: 0, end: text.length })[2].label).toBe("steps");
    expect([summary(through()), open(through(), {}).workflow.notes]).toEqual([[], undefined]);
  });

  it("exports a prompt and promotes a widget", async () => {
    const { text, notes } = await promptOf(scaled(["area", 2]));
    expect([JSON.parse(text)[2].inputs, notes]).toEqual([INPUTS, []]);
    const promoted = await exported(through(), { context: "subgraph-promote", nodes: ["2"], widgets: ["2.sigma"] }, {});
    expect(JSON.parse(promoted.text).definitions.subgraphs[0].inputs.at(-1)).toMatchObject({
      name: "sigma",
      type: "FLOAT",
    });
  });

  it.each([
    [["area", 99], ["warning invalid-value /nodes/1/widgets_values/1"]],
    [["area", "twice"], ["warning invalid-value /nodes/1/widgets_values/1"]],
    [["bilnear", 2], ["warning invalid-value /nodes/1/widgets_values/0"]],
    [["mitchell", 2], []],
  ])("judges the values %j", (values, expected) => {
    expect(summary(scaled(values))).toEqual(expected);
  });

  it("says which defaults an older file gets", async () => {
    expect((await promptOf(scaled(["area"]))).notes).toEqual([expect.stringMatching(/"2.scale_by".*defaults/)]);
  });

  it("says that it leaves out a value which a newer file has at the end", async () => {
    const { text, notes } = await promptOf(scaled(["area", 2, true]));
    expect([JSON.parse(text)[2].inputs, notes]).toEqual([INPUTS, [expect.stringMatching(/more values in node 2/)]]);
  });

  it.each([
    ["a value that may have been put in", scaled(["area", 99, 2])],
    ["values in another order", scaled([99, "area"])],
    ["values of other names", scaled(["area", 99], { widgets_values_named: { upscale_method: "area", percent: 99 } })],
    ["a pack's id", scaled(["area", 99], { properties: { cnr_id: "tools" } })],
    ["other inputs", changed(scaled(["area", 99]), (w) => (w.nodes[1].inputs[0].name = "pixels"))],
  ])("stands aside for a node with %s", async (_, value) => {
    expect(summary(value)).toEqual([]);
    expect(open(value, {}).workflow.notes).toEqual([expect.stringMatching(/unchecked/)]);
    await expect(promptOf(value)).rejects.toThrow(/node 2 .*cannot be named/);
  });

  it("still knows the sockets of a node whose values differ", () => {
    const value = workflow([core(1, "SaveImage", { widgets_values: ["out", "png"] })]);
    expect([summary(value), namesOf(value.nodes[0])[0]]).toEqual([
      ["warning missing-input /nodes/0/id"],
      "widgets_values[0]",
    ]);
  });

  it("believes a file that draws an input as optional", () => {
    const inputs = [{ name: "images", type: "IMAGE", link: null, shape: 7 }];
    expect(summary(workflow([core(1, "SaveImage", { inputs })]))).toEqual([]);
  });

  it.each([
    ["ImageScalBy", {}, true],
    ["Image Scale By", {}, true],
    ["ImageScalBy", { cnr_id: "comfy-core" }, true],
    ["ImageScalBy", { aux_id: "someone/tools" }, false],
    ["ImageScaleBy+", {}, false],
    ["ImageScaleByKJ", {}, false],
    ["ImageScaleByX", {}, false],
    ["ImageSaleMy", {}, false],
    ["Posterise", {}, false],
  ])("takes %s with %j for a slip: %s", (type, properties, isSlip) => {
    expect(summary(scaled(["area", 2], { type, properties }))).toEqual(
      isSlip ? ["warning unknown-node-type /nodes/1/type"] : [],
    );
    expect(summary(prompt({ class_type: type, inputs: INPUTS, _meta: properties }))).toEqual(
      isSlip ? ["warning unknown-node-type /2/class_type"] : [],
    );
  });

  it("believes the editor that a name with other spacing exists", () => {
    const type = "Image Scale By";
    expect(summary(scaled(["area", 2], { type, properties: { "Node name for S&R": type } }))).toEqual([]);
  });

  it("knows a class by the name that it once had", async () => {
    const { text } = await promptOf(workflow([node(1, "T2IAdapterLoader", ["a.pth"])]));
    expect(JSON.parse(text)[1].class_type).toBe("ControlNetLoader");
  });

  it.each([
    [{ ...INPUTS, sharpen: 1 }, []],
    [{ pixels: ["1", 0], percent: 200 }, []],
    [{ ...INPUTS, image: undefined }, ["warning missing-input /2"]],
    [{ ...INPUTS, upscale_method: undefined }, ["warning missing-input /2"]],
    [{ ...INPUTS, scale_by: undefined }, ["info missing-input /2"]],
    [
      { ...INPUTS, scale_by: undefined, scaleby: 2 },
      ["info missing-input /2", "warning unknown-input /2/inputs/scaleby"],
    ],
    [{ ...INPUTS, image: ["1", 4] }, ["warning unknown-handle /2/inputs/image/1"]],
  ])("judges the prompt inputs %j", (inputs, expected) => {
    expect(summary(textOf(prompt({ inputs }))).sort()).toEqual(expected);
  });

  it("asks for the first sockets of a growing list", () => {
    const batch = (inputs) => summary(prompt({ class_type: "BatchImagesNode", inputs }));
    expect([batch({}), batch({ "images.image0": ["1", 0] })]).toEqual([["warning missing-input /2"], []]);
  });

  it("finds a seed without its control mode", () => {
    const value = workflow([core(1, "KSampler", { widgets_values: [7, 20, 8, "euler", "normal", 1] })]);
    const finding = findingsOf(value).find(({ rule }) => rule === "missing-control-value");
    expect(finding.fixes[0].result).toEqual(workflow([core(1, "KSampler")]));
  });
});

describe("the user's dumps", () => {
  const { SaveImage, Blur, Load } = objectInfo;
  const value = (radius) => through(node(2, "Blur", [radius]), node(1, "Load"));

  it("replace the table", () => {
    expect(alarms(through(), { objectInfo })).toEqual([
      "warning unknown-node-type /nodes/0/type",
      "warning unknown-node-type /nodes/1/type",
    ]);
  });

  it("add up, and the last one given decides", () => {
    const loose = { Blur: { ...Blur, input: { required: { image: ["IMAGE"], radius: ["INT"] } } } };
    const first = { Load, SaveImage };
    expect(summary(value(99), { catalogues: [loose, { Blur }, first] })).toEqual([
      "error invalid-value /nodes/1/widgets_values/0",
    ]);
    expect(summary(value(99), { catalogues: [{ Blur }, loose, first] })).toEqual([]);
  });
});
