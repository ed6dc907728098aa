import { describe, expect, it } from "vitest";
import { resolveDynamicPrompt } from "../../../server/src/dialects/comfyui/prompt/dynamic-prompts";
import {
  chain,
  changed,
  exported,
  nested,
  node,
  promptOf,
  subgraph,
  textOf,
  uuid,
  workflow,
  workflowV1,
} from "./build";

const inputsOf = async (type, values, request = {}) =>
  (await promptOf(workflow([node(1, type, values)]), request))[1].inputs;
const radiusOf = async (value) => (await promptOf(value))["2:7"].inputs.radius;
const proxies = (...proxyWidgets) => ({ properties: { proxyWidgets } });

describe("widget values in a prompt", () => {
  it("writes nodes, values and links, from either version", async () => {
    const expected = {
      1: { class_type: "Load", inputs: { image: "in.png" }, _meta: { title: "Load Image" } },
      2: { class_type: "Blur", inputs: { radius: 5, image: ["1", 0] }, _meta: { title: "Blur" } },
      3: {
        class_type: "SaveImage",
        inputs: { filename_prefix: "out", images: ["2", 0] },
        _meta: { title: "SaveImage" },
      },
    };
    expect(await promptOf(chain())).toEqual(expected);
    expect(await promptOf(chain(workflowV1))).toEqual(expected);
  });

  it.each([
    ["control values", "KSampler", [7, "randomize", 4, "heun"], { seed: 7, steps: 4, sampler_name: "heun" }],
    ["old sampler names", "KSampler", [7, true, 4, "sample_heun"], { seed: 7, steps: 4, sampler_name: "heun" }],
    ["a null choice", "KSampler", [7, true, 4, null], { seed: 7, steps: 4, sampler_name: "euler" }],
    ["declared defaults", "KSampler", [7], { seed: 7, steps: 20, sampler_name: "euler" }],
    ["empty defaults", "Defaults", [], { i: 0, f: 0, s: "", b: false, c: "x" }],
    ["forceInput", "Forced", [4], { count: 4 }],
    ["forceInput with an old dummy", "Forced", ["", 4], { count: 4 }],
    ["input_order", "Ordered", [1, 2, "surplus"], { a: 1, b: 2 }],
    ["values by name", "Ordered", { b: 2, a: 1, preview: {} }, { a: 1, b: 2 }],
    ["a dynamic combo", "Resize", ["width", 64, "area"], { how: "width", "how.width": 64, method: "area" }],
    ["a box and its four fields", "Crop", [{ x: 1 }, 1, 2, 3, 4, 8], { region: { x: 1 }, padding: 8 }],
    ["widgets that are not saved", "Compare", [2], { view: { __value__: ["", ""] }, zoom: 2 }],
    ["a control after a float", "Drift", [0.5, "fixed", 3], { amount: 0.5, steps: 3 }],
    [
      "the user's own options",
      "CustomCombo",
      ["b", 0, "a", "b", ""],
      { choice: "b", index: 1, option1: "a", option2: "b", option3: "" },
    ],
    ["an extension's further values", "Custom", { api_key: "", crf: 19, preview: {} }, { api_key: "", crf: 19 }],
    [
      "arrays and curves",
      "Shapes",
      [[1, 2], { points: [] }],
      { points: { __value__: [1, 2] }, curve: { __type__: "CURVE", __value__: { points: [] } } },
    ],
  ])("handles %s", async (_, type, values, expected) => {
    expect(await inputsOf(type, values)).toEqual(expected);
  });

  it("takes the file's word that an input of an unknown type is a widget", async () => {
    const inputs = [{ name: "tint", type: "SWATCH", widget: { name: "tint" }, link: null }];
    const prompt = await promptOf(workflow([node(1, "Tint", ["red", 2], { inputs })]));
    expect(prompt[1].inputs).toEqual({ tint: "red", count: 2 });
    expect(await inputsOf("Tint", [2])).toEqual({ count: 2 });
  });

  it.each([[[]], [["upload3dmodel", "uploadExtraResources", "clear"]]])(
    "needs a handler's value for a 3D capture, after the buttons %j",
    async (buttons) => {
      const values = ["a.glb", ...buttons, "", 64];
      const beforeSerialize = ({ name, setSerializedValue }) => void (name === "image" && setSerializedValue("shot"));
      expect(await inputsOf("Load3D", values, { beforeSerialize })).toEqual({
        model_file: "a.glb",
        image: "shot",
        width: 64,
      });
      await expect(inputsOf("Load3D", values, { beforeSerialize() {} })).rejects.toThrow(/browser captures/);
    },
  );

  it("keeps the digits of a seed, and writes NaN as null", async () => {
    const text = textOf(workflow([node(1, "KSampler", ["?", "fixed", "!"])]));
    const result = await exported(text.replace('"?"', "18446744073709551615").replace('"!"', "NaN"), {
      context: "prompt",
    });
    expect(result.text).toMatch(/"seed": 18446744073709551615,\s+"steps": null/);
  });

  it("takes a primitive's value over the target's, through a reroute too", async () => {
    const wires = [
      [1, 0, 2, "radius"],
      [1, 0, 3, ""],
      [3, 0, 4, "radius"],
    ];
    const nodes = [
      node(1, "PrimitiveNode", [9, "fixed"]),
      node(2, "Blur", [5]),
      node(3, "Reroute"),
      node(4, "Blur", [5]),
    ];
    const prompt = await promptOf(workflow(nodes, wires));
    expect(Object.values(prompt).map(({ inputs }) => inputs)).toEqual([{ radius: 9 }, { radius: 9 }]);
  });

  it("lets handlers replace and skip values, but not links", async () => {
    const beforeSerialize = ({ name, skip, setSerializedValue }) =>
      name === "radius" ? skip() : setSerializedValue([1]);
    const prompt = await promptOf(chain(), { beforeSerialize });
    expect([prompt[1].inputs, prompt[2].inputs]).toEqual([{ image: { __value__: [1] } }, { image: ["1", 0] }]);
  });
});

describe("text in a prompt", () => {
  it.each([
    ["a {b|c} {d}", "a c d"],
    ["{a|{b|c}}", "c"],
    ["{a|b", "b"],
    ["a|b}", "a|b}"],
    [String.raw`\{a\|b\} \(c\) {x|y\|z}`, String.raw`{a|b} \(c\) y|z`],
    ["a/* {b\n */c // d\nhttp://e", "ac \nhttp:"],
    ["a /* b // c", "a /* b "],
  ])("resolves %j", (text, expected) => {
    expect(resolveDynamicPrompt(text, () => 0.99)).toBe(expected);
  });

  it("copes with deep nesting", () => {
    expect(resolveDynamicPrompt(`${"{".repeat(100_000)}a`, Math.random)).toBe("a");
  });

  it("repeats its choices for one seed, and only where the class asks for them", async () => {
    const text = "{a|b|c}".repeat(20);
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => inputsOf("Text", [text], { seed })));
    expect(first.text).toMatch(/^[abc]{20}$/);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect((await inputsOf("Custom", [text])).api_key).toBe(text);
  });

  it("fills in dates and widget values in file names", async () => {
    const prefix = "%date:yyyy-MM-dd hh.m yy%/%KSampler.seed%_%Words.text%_%width%_%No.thing%";
    const nodes = [
      node(1, "KSampler", [7]),
      node(2, "Text", ["a/b:c"], { title: "Words" }),
      node(3, "SaveImage", [prefix]),
    ];
    const prompt = await promptOf(workflow(nodes), { now: new Date(2026, 2, 4, 15, 6) });
    expect(prompt[3].inputs.filename_prefix).toBe("2026-03-04 15.6 26/7_a_b_c_%width%_%No.thing%");
  });

  it.each([
    [true, "7"],
    [false, "%KSampler.seed%"],
  ])("fills them into a primitive only when it asks", async (asks, expected) => {
    const primitive = node(2, "PrimitiveNode", ["%KSampler.seed%"], {
      properties: { "Run widget replace on values": asks },
    });
    const value = workflow([node(1, "KSampler", [7]), primitive, node(3, "Text", [""])], [[2, 0, 3, "text"]]);
    expect((await promptOf(value))[3].inputs.text).toBe(expected);
  });
});

describe("muted and bypassed nodes", () => {
  const withMode = (value, mode) => changed(value, (w) => (w.nodes[1].mode = mode));

  it.each([chain, nested])("drops a muted node and passes through a bypassed one", async (make) => {
    const muted = await promptOf(withMode(make(), 2));
    expect(Object.keys(muted)).toEqual(["1", "3"]);
    expect(muted[3].inputs).toEqual({ filename_prefix: "out" });
    expect((await promptOf(withMode(make(), 4)))[3].inputs.images).toEqual(["1", 0]);
  });

  it.each([
    ["a", ["1", 0]],
    ["b", undefined],
  ])("bypasses by the class's first input of the type, linked or not", async (name, expected) => {
    const wires = [
      [1, 0, 2, name],
      [2, 0, 3, "images"],
    ];
    const value = workflow([node(1, "Load"), node(2, "Mix", [], { mode: 4 }), node(3, "SaveImage")], wires);
    expect((await promptOf(value))[3].inputs.images).toEqual(expected);
  });
});

describe("subgraphs in a prompt", () => {
  it("reads all three encodings of a promoted widget", async () => {
    expect(await radiusOf(nested([9]))).toBe(9);
    expect(await radiusOf(nested([null, 9], proxies(["7", "other"], ["-1", "radius"])))).toBe(9);
    expect(await radiusOf(nested([null], proxies(["7", "radius"])))).toBe(5);
  });

  it("falls back on the inner value, and prefers a quarantined one", async () => {
    expect(await radiusOf(nested([]))).toBe(5);
    expect(await radiusOf(nested([null]))).toBe(5);
    const proxyWidgetErrorQuarantine = [{ originalEntry: ["-1", "radius"], hostValue: 11 }];
    expect(await radiusOf(nested([9], { properties: { proxyWidgetErrorQuarantine } }))).toBe(11);
  });

  it("gives every link of an input the first widget's value when the instance holds none", async () => {
    const wires = [
      [-10, "size", 6, "source"],
      [-10, "size", 7, "radius"],
      [-10, "size", 8, "radius"],
    ];
    const inner = subgraph(1, [node(6, "Show"), node(7, "Blur", [5]), node(8, "Blur", [2])], wires);
    const around = [
      [-10, "size", 4, "size", "INT"],
      [-10, "size", 5, "source"],
    ];
    const outer = subgraph(2, [node(4, uuid(1)), node(5, "Show")], around);
    const prompt = await promptOf(workflow([node(1, uuid(2))], [], [outer, inner]));
    expect(Object.values(prompt).flatMap(({ inputs }) => Object.values(inputs))).toEqual([5, 5, 5, 5]);
  });

  it("flattens nested instances, where an outer link or value wins", async () => {
    const outer = subgraph(2, [node(4, uuid(1), [8])], [[-10, "size", 4, "radius", "INT"]]);
    const nodes = [node(1, uuid(2), [12]), node(2, uuid(2), []), node(3, uuid(2), [12]), node(5, "Text")];
    const prompt = await promptOf(
      workflow(nodes, [[5, 0, 3, "size", "INT"]], [outer, ...nested().definitions.subgraphs]),
    );
    expect(["1:4:7", "2:4:7", "3:4:7"].map((id) => prompt[id].inputs.radius)).toEqual([12, 8, ["5", 0]]);
  });

  it("refuses subgraphs that expand without bound", async () => {
    const id = (level) => `level ${level}`;
    const levels = Array.from({ length: 200 }, (_, n) => ({ ...subgraph(1, [node(1, id(n + 1))]), id: id(n) }));
    await expect(promptOf(workflow([node(1, id(0))], [], levels))).rejects.toThrow(/expand to more than/);
  });
});

describe("refusals", () => {
  it.each([
    ["Mystery", /node 1 \("Mystery"\).*not in the object_info.*\/object_info/],
    ["workflow>Group", /node 1 .*legacy group node/],
    [uuid(1), /node 1 .*does not define/],
    ["Rows", /node 1 .*only the editor can read/],
    ["Webcam", /node 1 .*browser captures/],
  ])("refuses a node of type %s, unless it is muted", async (type, message) => {
    await expect(inputsOf(type, [])).rejects.toThrow(message);
    expect(await promptOf(workflow([node(1, type, [], { mode: 2 })]))).toEqual({});
  });

  it("says how to get the dump", async () => {
    await expect(exported(chain(), { context: "prompt" }, {})).rejects.toThrow(
      /node 1 .*not a core node.*\/object_info.*"catalogues"/,
    );
  });

  it("refuses broken links", async () => {
    await expect(promptOf(changed(chain(), (w) => w.links.pop()))).rejects.toThrow(/"images" of node "3".*no row/);
    await expect(promptOf(changed(chain(), (w) => w.nodes.shift()))).rejects.toThrow(/does not exist/);
    const wires = [
      [1, 0, 1, ""],
      [1, 0, 2, "images"],
    ];
    await expect(promptOf(workflow([node(1, "Reroute"), node(2, "SaveImage")], wires))).rejects.toThrow(/loop/);
  });
});
