import { describe, expect, it } from "vitest";
import { convertFile } from "../../../server/src/operations/convert";
import { deleteNodes } from "../../../server/src/operations/delete";
import { renameNode } from "../../../server/src/operations/rename";
import { selectNodes } from "../../../server/src/operations/select";
import { errorsOf, findingsOf } from "../../support/harness";
import { chain, changed, exported, objectInfo, open, promptOf, summary } from "./build";

const prompt = () => ({
  1: { class_type: "KSampler", inputs: { seed: 7, steps: 20, sampler_name: "euler" } },
  2: { class_type: "SaveImage", inputs: { images: ["1", 0], filename_prefix: "out" } },
});
const custom = () => changed(prompt(), (p) => ((p[1].class_type = "Sketch"), (p[2].class_type = "Publish")));
const withDump = (change) => summary(changed(prompt(), change), { objectInfo });

describe("ComfyUI API prompts", () => {
  it("reads a prompt, alone or in a request", () => {
    for (const value of [prompt(), { prompt: prompt(), client_id: "a" }]) {
      expect(open(value).dialect.name).toBe("comfyui-api");
      expect(summary(value, { objectInfo })).toEqual([]);
    }
  });

  it("offers to add no input to a node that has nowhere to keep it", () => {
    const found = findingsOf(changed(prompt(), (p) => delete p[2].inputs)).filter(
      ({ rule, pointer }) => rule === "missing-input" && pointer.startsWith("/2"),
    );
    expect(found.map(({ fixes }) => fixes)).toEqual([[], []]);
  });

  it.each([
    [(p) => (p[2].inputs.images = ["9", 0]), "error dangling-edge /2/inputs/images/0"],
    [(p) => (p[2].inputs.images = [1, 0]), "error malformed-link /2/inputs/images"],
    [(p) => (p[2].inputs.extra = [512, 512]), "warning malformed-link /2/inputs/extra"],
    [(p) => (p[1].inputs.seed = ["2", 0]), "error cycle /1/inputs/seed"],
    [(p) => (p[1].is_changed = ["abc"]), "warning frontend-field /1/is_changed"],
    [(p) => (p[1].node_type = "Sketch"), "error bare-node-type /1/node_type"],
    [(p) => (p[1].inputs.node_type = "x"), "hint bare-node-type-in-data /1/inputs/node_type"],
    [(p) => (p[1].inputs.api_key = "hunter2hunter2"), "warning exposed-secret /1/inputs/api_key"],
    [(p) => delete p[1].class_type, expect.stringMatching(/^error missing-field \/1/)],
  ])("checks nodes of unknown classes", (change, expected) => {
    expect(summary(changed(custom(), change))).toEqual([expected]);
  });

  it.each([
    [(p) => (p[1].class_type = "Mystery"), "error unknown-node-type /1/class_type"],
    [(p) => delete p[1].inputs.steps, "error missing-input /1"],
    [(p) => (p[1].inputs.sampler_name = "eulr"), "error invalid-value /1/inputs/sampler_name"],
    [(p) => (p[1].inputs.stepz = 1), "warning unknown-input /1/inputs/stepz"],
    [(p) => delete p[2], "error no-output-node "],
    [(p) => (p[3] = { class_type: "Blur", inputs: { radius: 2 } }), "warning missing-input /3"],
  ])("checks with the dump", (change, expected) => {
    expect(withDump(change)).toEqual([expected]);
  });

  it("knows a class's outputs", () => {
    const text = JSON.stringify(changed(prompt(), (p) => (p[2].inputs.images = ["1", 3])));
    expect(errorsOf(text, { objectInfo })).toEqual(["unknown-handle /2/inputs/images/1"]);
  });

  it("quotes a numeric id in a link", () => {
    const [finding] = findingsOf(changed(custom(), (p) => (p[2].inputs.images = [1, 0])));
    expect(finding.fixes[0].result).toEqual(custom());
  });

  it("finds the account's key in a request", () => {
    const request = { prompt: custom(), extra_data: { api_key_comfy_org: "comfyui-0123456789" } };
    expect(summary(request)).toEqual(["warning exposed-secret /extra_data/api_key_comfy_org"]);
  });

  it("drops cache data, NaN and all", () => {
    const text = JSON.stringify(prompt());
    expect(convertFile(open(text.replace('"inputs"', '"is_changed":[NaN],"inputs"')), "essential").text).toBe(text);
  });

  it("exports the prompt inside a request", async () => {
    const request = { prompt: changed(prompt(), (p) => (p[1].is_changed = [])), client_id: "a" };
    expect(await promptOf(request)).toEqual(prompt());
    const skipped = await promptOf(request, { beforeSerialize: ({ skip }) => skip() });
    expect(skipped[2].inputs).toEqual({ images: ["1", 0] });
  });

  it("renames, deletes and clones nodes", async () => {
    const { scope, nodes } = selectNodes(open(prompt()), ["1"]);
    expect(JSON.parse(renameNode(scope, nodes[0], "main").text)).toMatchObject({
      main: {},
      2: { inputs: { images: ["main", 0] } },
    });
    expect(JSON.parse(deleteNodes(scope, nodes).text)[2].inputs).toEqual({ filename_prefix: "out" });
    const cloned = JSON.parse(
      (await exported(prompt(), { context: "clone", nodes: ["1", "2"], reseed: true, seed: 1 })).text,
    );
    expect(cloned).toMatchObject({ ...prompt(), 4: { inputs: { images: ["3", 0] } } });
    expect(cloned[3].inputs.seed).not.toBe(7);
  });
});

it("accepts the undeclared inputs that the editor writes into a prompt", () => {
  const prompt = {
    1: { class_type: "CustomCombo", inputs: { choice: "a", index: 0, option1: "a" } },
    2: { class_type: "Show", inputs: { source: ["1", 0], previewMode: false, image: "" } },
  };
  expect(summary(prompt, { objectInfo })).toEqual([]);
});

describe("a file that is not yet a prompt", () => {
  it.each([{ inputs: { UNKNOWN: 3 } }, { inputs: {}, class_type: null, _meta: {} }])(
    "names the missing pack",
    (entry) => {
      expect(findingsOf({ ...custom(), 5: entry })).toMatchObject([
        { severity: "error", message: expect.stringMatching(/pack was missing: install/) },
      ]);
    },
  );

  it("tells a saved workflow from a prompt, in a request too", async () => {
    expect(summary(chain(), { dialect: "comfyui-api" })).toEqual(["error not-a-prompt "]);
    expect(summary({ prompt: chain(), client_id: "a" })).toEqual(["error not-a-prompt /prompt"]);
    await expect(promptOf({ prompt: chain() })).rejects.toThrow(/saved workflow/);
  });
});
