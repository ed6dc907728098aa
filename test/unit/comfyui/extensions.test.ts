import { describe, expect, it } from "vitest";
import { chain, changed, exported, node, objectInfo, promptOf, subgraph, summary, uuid, workflow } from "./build";

/** Load 1 → SetNode 2, and GetNode 3 → SaveImage 4. */
const wireless = (name = "picture", subgraphs = undefined) =>
  workflow(
    [node(1, "Load"), node(2, "SetNode", ["picture"]), node(3, "GetNode", [name]), node(4, "SaveImage")],
    [
      [1, 0, 2, "IMAGE"],
      [3, 0, 4, "images"],
    ],
    subgraphs,
  );

describe("SetNode and GetNode", () => {
  it("are known, and give way to a link in the prompt", async () => {
    expect(summary(wireless(), { objectInfo })).toEqual([]);
    const prompt = await promptOf(wireless());
    expect([Object.keys(prompt), prompt[4].inputs.images]).toEqual([
      ["1", "4"],
      ["1", 0],
    ]);
  });

  it("reach into a subgraph", async () => {
    const inner = subgraph(1, [node(7, "GetNode", ["picture"]), node(8, "SaveImage")], [[7, 0, 8, "images"]]);
    const value = changed(wireless("picture", [inner]), (w) => w.nodes.push(node(5, uuid(1))));
    expect((await promptOf(value))["5:8"].inputs.images).toEqual(["1", 0]);
  });

  it("draw a warning for a name that nothing sets", async () => {
    expect(summary(wireless("pictur"))).toEqual([
      "warning dead-reference /nodes/2/widgets_values/0",
      "warning missing-input /nodes/3/inputs/0",
    ]);
    expect((await promptOf(wireless("pictur")))[4].inputs.images).toBeUndefined();
  });

  it("take a name of their own when cloned", async () => {
    const { text } = await exported(wireless(), { context: "clone", nodes: ["1", "2", "3", "4"] });
    const prompt = await promptOf(text);
    expect([prompt[4].inputs.images[0], prompt[54].inputs.images[0]]).toEqual(["1", "51"]);
  });

  it("are not parted by a new subgraph that would hide the name", async () => {
    const promote = (nodes) => exported(wireless(), { context: "subgraph-promote", nodes });
    await expect(promote(["1", "2"])).rejects.toThrow(/GetNode outside the selection reads "picture"/);
    expect((await promptOf((await promote(["3", "4"])).text))["51:4"].inputs.images).toEqual(["1", 0]);
  });
});

describe("other extensions", () => {
  it("leaves rgthree's panels out of the prompt, and passes through its reroute", async () => {
    const value = changed(chain(), (w) => {
      w.nodes[1].type = "Reroute (rgthree)";
      w.nodes.push(node(4, "Fast Groups Muter (rgthree)"));
    });
    expect(summary(value, { objectInfo })).toEqual([]);
    const prompt = await promptOf(value);
    expect([Object.keys(prompt), prompt[3].inputs.images]).toEqual([
      ["1", "3"],
      ["1", 0],
    ]);
  });

  it("only warns of an empty input where Use Everywhere makes links", () => {
    const value = { ...workflow([node(1, "SaveImage")]), extra: { ue_links: [{ downstream: 1 }] } };
    expect(summary(value, { objectInfo })).toEqual(["warning missing-input /nodes/0/id"]);
  });
});
