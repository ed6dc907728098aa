import { describe, expect, it } from "vitest";
import { findingsOf } from "../../support/harness";
import { chain, changed, node, objectInfo, open, subgraph, summary, textOf, uuid, workflow } from "./build";
import { core, through } from "./core";

const messagesOf = (value, options = {}) => findingsOf(value, options).map(({ message }) => message);
const giving = (type) => ({ outputs: [{ name: "out", type, links: [] }] });
const blur = (more = {}) =>
  subgraph(
    1,
    [core(7, "ImageBlur", more)],
    [
      [-10, "image", 7, "image"],
      [7, 0, -20, "out"],
    ],
  );
const instance = (id) => node(id, uuid(1), [], giving("IMAGE"));

describe("the types in a file", () => {
  const between = (given, taken, rowType = taken) =>
    changed(
      workflow([node(1, "Maker", [], giving(given)), node(2, "Taker")], [[1, 0, 2, "in", taken]]),
      (w) => (w.links[0][5] = rowType),
    );

  it("clash between custom nodes", () => {
    expect(summary(between("PIPE", "MODEL"))).toEqual(["warning type-mismatch /links/0"]);
  });

  it.each([
    ["*", "MODEL"],
    ["PIPE", "*"],
    ["INT,FLOAT", "FLOAT"],
    ["image", "IMAGE"],
    ["euler,heun", "COMBO"],
    ["PIPE", "MODEL", "*"],
  ])("do not clash as %s and %s", (...types) => {
    expect(summary(between(...types))).toEqual([]);
  });

  it("are those of the real output, not of a reroute", () => {
    expect(summary(through(node(2, "Reroute", [], giving("LATENT"))))).toEqual([]);
    expect(messagesOf(through(node(2, "Reroute"), core(1, "EmptyLatentImage")))).toEqual([
      expect.stringMatching(/"LATENT".*by way of "2".*"images"/),
    ]);
  });

  it("are followed into a subgraph", () => {
    expect(summary(through(instance(2), core(1, "EmptyLatentImage"), [blur()]))).toEqual([
      "warning type-mismatch /definitions/subgraphs/0/links/0",
    ]);
  });
});

describe("a link that brings nothing", () => {
  it.each([
    [through(core(2, "ImageBlur", { mode: 2 })), /node 2 .* is muted/],
    [through(core(2, "ImageBlur", { mode: 4 }), core(1, "EmptyImage", { mode: 2 })), /node 1 .* is muted/],
    [through(node(2, "Reroute"), core(1, "EmptyImage", { mode: 4 })), /node 1 .* bypassed, and has no "IMAGE"/],
    [through(instance(2), undefined, [blur({ mode: 2 })]), /node 7 .* is muted/],
    [
      through(instance(2), undefined, [subgraph(1, [core(7, "SaveImage")], [[-10, "image", 7, "images"]])]),
      /inside node 2 .*nothing is connected/,
    ],
    [workflow([node(1, "Reroute"), core(2, "SaveImage")], [[1, 0, 2, "images"]]), /nothing is connected to node 1/],
  ])("is reported with its cause", (value, cause) => {
    expect(messagesOf(value)).toEqual([expect.stringMatching(cause)]);
  });

  it("is no fault when a bypassed node passes a value on", () => {
    expect(summary(through(core(2, "ImageBlur", { mode: 4 })))).toEqual([]);
  });

  it("can be mended by switching the node back on, and is an error with a dump", () => {
    expect(findingsOf(through(core(2, "ImageBlur", { mode: 2 })))[0].fixes).toMatchObject([
      { safe: false, result: through() },
    ]);
    expect(
      summary(
        changed(chain(), (w) => (w.nodes[1].mode = 2)),
        { objectInfo },
      ),
    ).toEqual(["error missing-input /nodes/2/inputs/0"]);
  });

  it("is shown on the one instance that lacks it", () => {
    const value = changed(through(instance(2), undefined, [blur()]), (w) => {
      w.nodes.push({ ...instance(4), inputs: [{ name: "image", type: "IMAGE", link: null }] });
    });
    expect(summary(value)).toEqual([]);
    value.nodes.push(core(5, "SaveImage", { inputs: [{ name: "images", type: "IMAGE", link: 9 }] }));
    value.nodes[3].outputs[0].links.push(9);
    value.links.push([9, 4, 0, 5, 0, "IMAGE"]);
    expect(summary(value)).toEqual(["warning missing-input /nodes/3/inputs/0"]);
  });

  it("leaves a widget its own value, which then counts", () => {
    const fed = (mode) =>
      workflow(
        [
          node(1, "Number", [], { ...giving("INT"), mode }),
          core(2, "EmptyImage", { widgets_values: [0, 8, 1, 0] }),
          core(3, "SaveImage"),
        ],
        [
          [1, 0, 2, "width", "INT"],
          [2, 0, 3, "images"],
        ],
      );
    expect([summary(fed(0)), summary(fed(2))]).toEqual([[], ["warning invalid-value /nodes/1/widgets_values/0"]]);
  });

  it("is not reported where Use Everywhere may feed the input", () => {
    const save = () => core(3, "SaveImage", { inputs: [{ name: "images", type: "IMAGE", link: null }] });
    const sending = (type) =>
      workflow([core(1, type), node(2, "Anything Everywhere"), save()], [[1, 0, 2, "anything", "*"]]);
    expect([summary(sending("EmptyImage")), summary(sending("EmptyLatentImage"))]).toEqual([
      [],
      ["warning missing-input /nodes/2/inputs/0"],
    ]);
  });
});

it("takes the lost row of a link that Use Everywhere drew for no error", () => {
  const value = changed(through(), (w) => (w.links.pop(), (w.extra = { links_added_by_ue: [2] })));
  expect(summary(value)).toContain("warning link-mismatch /nodes/2/inputs/0/link");
});

describe("what runs", () => {
  it("is what feeds an output", () => {
    const value = changed(through(node(2, "Reroute")), (w) => w.nodes.push(core(4, "ImageBlur"), node(5, "Note")));
    expect([...open(value, {}).workflow.root.idle].map(({ id }) => id)).toEqual(["4"]);
    expect(summary(value)).toEqual(["info missing-input /nodes/3/id"]);
  });

  it("needs an output, unless a custom node may be one or the file is a blueprint", () => {
    expect(summary(workflow([core(1, "EmptyImage")]))).toEqual(["warning no-output-node /nodes"]);
    expect(summary(changed(through(), (w) => (w.nodes[2].mode = 4)))).toEqual(["warning no-output-node /nodes/2/mode"]);
    expect(
      summary(
        changed(chain(), (w) => (w.nodes[2].mode = 2)),
        { objectInfo },
      ),
    ).toEqual(["error no-output-node /nodes/2/mode"]);
    expect(summary(workflow([core(1, "EmptyImage"), node(2, "Publish")]))).toEqual([]);
    expect(summary(workflow([instance(1)], [], [blur()]))).toEqual([]);
    expect(summary(workflow([]))).toEqual([]);
  });

  it("may not loop through a SetNode and its GetNode", () => {
    const nodes = [node(1, "GetNode", ["a"]), core(2, "ImageBlur"), node(3, "SetNode", ["a"]), core(4, "SaveImage")];
    const value = workflow(nodes, [
      [1, 0, 2, "image"],
      [2, 0, 3, "IMAGE"],
      [2, 0, 4, "images"],
    ]);
    expect(summary(value)).toEqual(["error cycle /links/0"]);
  });

  it("is found along a very long chain of reroutes", () => {
    const ids = Array.from({ length: 20_000 }, (_, index) => index + 2);
    const relay = (id) => node(id, "Reroute", [], { inputs: [{ name: "", type: "*", link: id }] });
    const last = core(20_002, "SaveImage", { inputs: [{ name: "images", type: "IMAGE", link: 20_002 }] });
    const links = [...ids, 20_002].map((id) => [id, id - 1, 0, id, 0, "*"]);
    const { root } = open(
      JSON.stringify({ ...workflow([core(1, "EmptyImage", { mode: 2 }), ...ids.map(relay), last]), links }),
      {},
    ).workflow;
    expect([...root.starved.values()]).toMatchObject([[{ why: expect.stringMatching(/node 1 .* muted/) }]]);
  });
});

describe("records that confuse the editor", () => {
  it("removes the empty copy of a repeated input, and renumbers the links after it", () => {
    const sound = () => through(instance(2), undefined, [blur()]);
    const value = changed(sound(), (w) => {
      w.nodes[1].inputs.unshift({ name: "image", type: "IMAGE", link: null });
      w.links[0][4] = 1;
    });
    expect(findingsOf(value)).toMatchObject([
      { rule: "repeated-input", pointer: "/nodes/1/inputs/0", fixes: [{ result: sound() }] },
    ]);
  });

  it("renumbers a node that a proxy names and another graph has too", () => {
    const proxied = { ...instance(2), properties: { proxyWidgets: [["7", "sigma"]] } };
    const [finding] = findingsOf(changed(through(proxied, undefined, [blur()]), (w) => w.nodes.push(node(7, "Note"))));
    expect(finding).toMatchObject({ rule: "shared-node-id", severity: "info" });
    expect(finding.fixes[0].result.nodes[1].properties.proxyWidgets).toEqual([["51", "sigma"]]);
  });

  it.each([
    [{ cnr_id: "my pack" }, ["cnr_id"]],
    [{ aux_id: "tools", ver: "1.2" }, ["aux_id", "ver"]],
    [{ cnr_id: "my-pack", aux_id: "some-one/my.pack", ver: "v1.2.0-rc.1" }, []],
    [{ ver: "98286cad" }, []],
  ])("checks the pack's names in %j", (properties, wrong) => {
    expect(summary(textOf(workflow([node(1, "Maker", [], { properties })])))).toEqual(
      wrong.map((key) => `info invalid-field /nodes/0/properties/${key}`),
    );
  });
});
