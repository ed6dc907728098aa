// Edits that look local and are not.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, deleteNodes, exportWorkflow, fix, rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { fixesOf } from "../../../server/src/operations/check";
import { applyFix } from "../../../server/src/operations/edit";
import { reportOn } from "../../../server/src/operations/findings";
import { ALL_RULES } from "../../../server/src/rules/registry";
import { errorsOf } from "../../support/harness";
import * as comfyui from "../comfyui/build";
import * as langflow from "../langflow/build";

const read = (name) => readFileSync(`test/cases/edits/${name}`, "utf8");
const print = (value) => JSON.stringify(value, null, 2);
const valueOf = ({ text }) => JSON.parse(text);
const box = (id) => ({ id, position: { x: 0, y: 0 }, data: {} });
const { objectInfo } = comfyui;

describe("rename", () => {
  test("gives no two edges one id", () => {
    const { edges } = valueOf(rename(read("rename-collides-edge-ids.json"), "a", "x"));
    expect(edges).toEqual([
      { id: "e-a-b", source: "x", target: "b" },
      { id: "e-x-b", source: "c", target: "b" },
    ]);
  });

  test("follows both keys that name a parent", () => {
    const { nodes } = valueOf(rename(read("rename-both-parent-keys.json"), "g", "frame"));
    expect(nodes[1]).toMatchObject({ parentId: "frame", parentNode: "frame" });
  });

  test("says so when it takes an id that a dangling edge names", () => {
    expect(rename(read("clone-captures-dangling-edge.json"), "n1", "n2").notes).toEqual([
      expect.stringContaining('"n2" was already written in 1 place'),
    ]);
  });

  test("keeps the word by which an engine knows a node", () => {
    const text = read("ragflow-fill-up.json");
    expect(() => rename(text, "UserFillUp:Ask", "ask_name")).toThrow(/userfillup/i);
    expect(errorsOf(rename(text, "UserFillUp:Ask", "UserFillUp:Name").text)).toEqual([]);
    const chat = print(langflow.flow([], [langflow.component("ChatInput-aaaaa"), langflow.component(langflow.B)]));
    expect(() => rename(chat, "ChatInput-aaaaa", "question")).toThrow(/chat/i);
  });
});

describe("ComfyUI's App Mode", () => {
  const text = read("comfy-app-mode.json");

  test("follows a rename", () => {
    const { extra } = valueOf(rename(rename(text, "1", "7").text, "2", "8"));
    expect(extra.linearData).toEqual({ inputs: [[expect.stringMatching(/:7:width$/), "width"]], outputs: ["8"] });
  });

  test("forgets a deleted node and its link", () => {
    const { extra } = valueOf(deleteNodes(text, ["1"]));
    expect([extra.linearData, extra.linkPresentation]).toEqual([{ inputs: [], outputs: ["2"] }, {}]);
  });
});

test("a clone does not capture a dangling edge", async () => {
  const text = read("clone-captures-dangling-edge.json");
  const cloned = await exportWorkflow(text, { context: "clone", nodes: ["n1"] });
  expect(valueOf(cloned).nodes.map(({ id }) => id)).toEqual(["n1", "z", "n3"]);
  expect(errorsOf(cloned.text)).toEqual(errorsOf(text));
});

test("a child that is promoted without its container stays where it was on the canvas", async () => {
  const part = await exportWorkflow(read("promote-child-of-group.json"), {
    context: "subgraph-promote",
    nodes: ["a", "b"],
  });
  expect(valueOf(part).nodes).toEqual([
    { ...box("a"), position: { x: 1010, y: 1010 } },
    { ...box("b"), position: { x: 900, y: 1000 } },
  ]);
});

test("numeric ids past 2^53 are told apart", () => {
  const [a, b] = ["9007199254740992", "9007199254740993"];
  const text = print({ nodes: [box(a), box(b)], edges: [{ id: "e", source: a, target: b }] }).replaceAll(
    /"(\d{16})"/g,
    "$1",
  );
  expect(check(text).findings.map(({ rule }) => rule)).not.toContain("duplicate-id");
  expect(deleteNodes(text, [b]).text.match(/\d{16}/g)).toEqual([a]);
});

test("deleting a node names the error that it leaves", () => {
  const { notes } = deleteNodes(print(comfyui.chain()), ["2"], { objectInfo });
  expect(notes).toEqual([expect.stringMatching(/^Line \d+ now has an error: .*"images".*\[missing-input]$/)]);
});

test("deleting a node names the inputs that it leaves unconnected, where it cannot tell if they are required", () => {
  const custom = print(comfyui.chain()).replaceAll('"SaveImage"', '"UploadToGallery"');
  expect(deleteNodes(custom, ["2"]).notes).toEqual([expect.stringMatching(/^Now unconnected.*"3\.images"\.$/)]);
});

test("promoting an output together with an unfinished dead end adds no error", async () => {
  const nodes = [
    comfyui.node(1, "Load", ["in.png", "image"]),
    comfyui.node(2, "SaveImage", ["out"]),
    comfyui.node(3, "Blur", [5]),
  ];
  const text = print(comfyui.workflow(nodes, [[1, 0, 2, "images"]]));
  const promoted = await exportWorkflow(text, { context: "subgraph-promote", nodes: ["2", "3"], objectInfo });
  expect([errorsOf(text, { objectInfo }), errorsOf(promoted.text, { objectInfo })]).toEqual([[], []]);
});

test("an API prompt is exported as strict JSON", async () => {
  const prompt = await exportWorkflow(read("prompt-with-comment.jsonc"), { context: "prompt", fileName: "a.jsonc" });
  expect(valueOf(prompt)).toEqual({ 1: { class_type: "LoadImage", inputs: { image: "a.png" } } });
  const strict =
    '{"9": {"class_type": "A", "inputs": {"url": "a//b,]"}}, "1": {"class_type": "B", "inputs": {"x": NaN}}}';
  expect((await exportWorkflow(`\uFEFF${strict}/* note */`, { context: "prompt" })).text).toBe(strict);
});

test("a row that no input cites is connected in the prompt, and must be repaired before a promotion", async () => {
  const value = comfyui.changed(comfyui.chain(), ({ nodes }) => (nodes[2].inputs[0].link = null));
  expect(await comfyui.promptOf(value)).toEqual(await comfyui.promptOf(comfyui.chain()));
  const promotion = exportWorkflow(print(value), { context: "subgraph-promote", nodes: ["3"] });
  await expect(promotion).rejects.toThrow("Repair it first");
});

describe("automatic fixes", () => {
  test("remove the one of two equal links that no input cites", () => {
    const [inside] = valueOf(fix(read("comfy-fix-removes-live-duplicate.json"), { unsafe: true })).definitions
      .subgraphs;
    expect(inside.nodes[1].inputs[0].link).toBe(22);
    expect(inside.links.filter(({ target_id }) => target_id === inside.nodes[1].id).map(({ id }) => id)).toEqual([22]);
  });

  test.each(["comfy-half-written-link.json", "comfy-row-that-no-input-cites.json"])("keep the row in %s", (name) => {
    expect(errorsOf(read(name))).toEqual([]);
    expect(valueOf(fix(read(name), { unsafe: true })).links).toEqual(JSON.parse(read(name)).links);
  });

  test("do not retarget a link", () => {
    const text = read("comfy-row-and-input-disagree.json");
    expect(valueOf(fix(text)).links).toEqual(JSON.parse(text).links);
  });

  test("add no position in Langflow, which lays out a flow that lacks one", () => {
    const text = print(langflow.flow([], [{ ...langflow.component(langflow.A), position: undefined }]));
    expect(fix(text, { unsafe: true }).text).toBe(text);
  });

  test("are checked under the user's own rules", () => {
    const edges = [
      { id: "1", source: "load", target: "save" },
      { id: "2", source: "save", target: "laod" },
    ];
    const text = print({ nodes: [box("load"), box("save")], edges });
    const strict = fix(text, { unsafe: true, rules: { cycle: "error" } });
    expect(errorsOf(strict.text, { rules: { cycle: "error" } }).join()).not.toContain("cycle");
    expect(valueOf(fix(text, { unsafe: true })).edges[1].target).toBe("load");
  });

  test("mend any number of dangling links in one run", () => {
    const ids = Array.from({ length: 400 }, (_, index) => index + 2);
    const nodes = [comfyui.node(1, "Load", ["in.png", "image"]), ...ids.map((id) => comfyui.node(id, "Blur", [5]))];
    const value = comfyui.workflow(
      nodes,
      ids.map((id) => [1, 0, id, "image"]),
    );
    value.nodes.length = 1;
    const fixed = fix(print(value), { unsafe: true });
    expect([valueOf(fixed).links, valueOf(fixed).nodes[0].outputs[0].links, fixed.notes]).toEqual([[], [], []]);
  });

  test("one that throws is not passed over", () => {
    const file = requireWorkflow(print({ nodes: [box("a")], edges: [] }));
    const finding = { rule: ALL_RULES[0], at: [], message: "", fixes: () => JSON.parse("{") };
    expect(() => fixesOf(file, finding)).toThrow();
    expect(reportOn(file, [finding]).findings.map(({ rule }) => rule)).toEqual([ALL_RULES[0].id, "internal-error"]);
  });

  test("a safe one is refused if it adds an error", () => {
    const file = requireWorkflow(print({ nodes: [box("a"), box("b")], edges: [] }));
    const steps = [{ kind: "replace", path: ["nodes", 1, "id"], value: "a" }];
    expect(() => applyFix(file, { safe: true, steps })).toThrow("[duplicate-id]");
    expect(applyFix(file, { safe: false, steps }).notes).toEqual([expect.stringContaining("[duplicate-id]")]);
  });
});
