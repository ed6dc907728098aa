import { expect, test } from "vitest";
import { requires } from "../../../server/src";
import { node, objectInfo, workflow } from "../comfyui/build";
import * as flowise from "../flowise/build";

const needsOf = (value, options?) => requires(JSON.stringify(value), options).requirements;
const from = (properties) => ({ properties });
const loader = (id, name, more?) => node(id, "CheckpointLoaderSimple", [name], more);

test("packs are named by the registry, by a repository or by the list of versions, once each", () => {
  const nodes = [
    node(1, "Tint", [], from({ cnr_id: "comfyui-tints", ver: "1.2.0" })),
    node(2, "Tint"),
    node(3, "Warp", [], from({ aux_id: "maker/ComfyUI-Warp", ver: "abc123" })),
    node(4, "Mystery"),
  ];
  const extra = { node_versions: { "comfy-core": "0.3.30", "ComfyUI-Warp": "abc123", "other-pack": "2.0.0" } };
  expect(needsOf({ ...workflow(nodes), extra })).toMatchObject([
    { kind: "application", name: "ComfyUI", versions: ["0.3.30"] },
    { kind: "package", name: "comfyui-tints", versions: ["1.2.0"], nodes: [{ id: "1" }, { id: "2" }] },
    { kind: "package", name: "maker/ComfyUI-Warp", address: "https://github.com/maker/ComfyUI-Warp" },
    { kind: "package", name: "other-pack", leftOver: undefined },
    { kind: "node-type", name: "Mystery", installed: undefined },
  ]);
});

test("a model has its recorded folder and address, and a record that no value names is no need", () => {
  const models = ["a", "old"].map((name) => ({
    name: `${name}.safetensors`,
    directory: "checkpoints",
    url: `https://example.com/${name}`,
  }));
  expect(needsOf(workflow([loader(1, "a.safetensors", from({ models }))]))).toMatchObject([
    { kind: "model", name: "a.safetensors", folder: "models/checkpoints", address: "https://example.com/a" },
  ]);
});

test("the user's catalogue marks what they lack", () => {
  const listing = { input: { required: { ckpt_name: [["a.ckpt"]] } }, output: [], python_module: "nodes" };
  const nodes = [loader(1, "a.ckpt"), loader(2, "b.ckpt"), node(3, "Tint"), node(4, "Mystery")];
  const needs = needsOf(workflow(nodes), { objectInfo: { ...objectInfo, CheckpointLoaderSimple: listing } });
  expect(needs.map(({ name, installed }) => [name, installed])).toEqual([
    ["pack", true],
    ["Mystery", false],
    ["a.ckpt", true],
    ["b.ckpt", false],
  ]);
});

test("variables and the flows that are called are listed", () => {
  const value = flowise.agentflow();
  Object.assign(value.nodes[1].data.inputs, { note: "{{ $vars.region }}", executeFlowSelectedFlow: "billing" });
  expect(needsOf(value).map(({ kind, name }) => `${kind} ${name}`)).toEqual(
    expect.arrayContaining(["variable region", "workflow billing"]),
  );
});
