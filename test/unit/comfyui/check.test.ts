import { describe, expect, it } from "vitest";
import { openWorkflow } from "../../../server/src/dialects/open";
import { convertFile } from "../../../server/src/operations/convert";
import { deleteNodes } from "../../../server/src/operations/delete";
import { renameNode } from "../../../server/src/operations/rename";
import { selectNodes } from "../../../server/src/operations/select";
import { findingsOf } from "../../support/harness";
import {
  chain,
  changed,
  nested,
  node,
  objectInfo,
  open,
  promptOf,
  subgraph,
  summary,
  textOf,
  uuid,
  workflow,
} from "./build";

const withDump = (value) => summary(value, { objectInfo });
const namesOf = (value, options) => open(value, options).workflow.graphs[0].nodes[0].settings.map(({ name }) => name);

describe("ComfyUI workflows with object_info", () => {
  it("says what it skips without the dump", () => {
    expect(open(chain(), {}).workflow.notes[0]).toMatch(/unchecked.*object_info/);
    expect(open(chain()).workflow.notes).toBeUndefined();
  });

  it("checks classes, required inputs, link types and values", () => {
    expect(withDump(chain())).toEqual([]);
    expect(withDump(changed(chain(), (w) => (w.nodes[1].type = "Blurr")))).toEqual([
      "warning unknown-node-type /nodes/1/type",
    ]);
    expect(withDump(workflow([node(1, "SaveImage")]))).toEqual(["error missing-input /nodes/0/id"]);
    expect(withDump(changed(chain(), (w) => (w.nodes[1].widgets_values = [99])))).toEqual([
      "error invalid-value /nodes/1/widgets_values/0",
    ]);
    expect(withDump(nested([99]))).toEqual(["error invalid-value /nodes/1/widgets_values/0"]);
    const masked = workflow([node(1, "Load"), node(2, "SaveImage")], [[1, 1, 2, "images"]]);
    expect(findingsOf(textOf(masked), { objectInfo, rules: { "missing-input": "off" } })).toMatchObject([
      { rule: "type-mismatch", severity: "error" },
    ]);
  });

  it("only warns where the server does not look, or an extension may differ", () => {
    expect(withDump(changed(chain(), (w) => w.nodes.push(node(4, "Blur"))))).toEqual([
      "warning missing-input /nodes/3/id",
    ]);
    expect(withDump(workflow([node(1, "SaveImage"), node(2, "Custom")]))).toEqual([
      "warning missing-input /nodes/0/id",
    ]);
  });

  it("only warns of an output that is left lying beside one that runs", () => {
    expect(withDump(changed(chain(), (w) => w.nodes.push(node(4, "Show"))))).toEqual([
      "warning missing-input /nodes/3/id",
    ]);
  });

  it("holds a primitive to the limits of the widget that it sets", () => {
    const nodes = (mode) => [node(1, "PrimitiveNode", [-1]), node(2, "KSampler", [1], { mode }), node(3, "SaveImage")];
    const wires = [
      [1, 0, 2, "seed"],
      [2, 0, 3, "images"],
    ];
    expect(withDump(workflow(nodes(0), wires))).toEqual(["error invalid-value /nodes/0/widgets_values/0"]);
    expect(withDump(workflow(nodes(4), wires))).toEqual(["error missing-input /nodes/2/inputs/0"]);
  });

  it("judges nothing after a dynamic input of an unknown kind", () => {
    expect(withDump(workflow([node(1, "Rows", [1, "a row", 3])]))).toEqual([]);
  });

  it("accepts what the editor supplies or mends, and file names that the dump lacks", () => {
    const nodes = [
      node(1, "Note", ["hello"]),
      node(2, "Vae", ["ae.safetensors"]),
      node(3, "KSampler", [1, true, 20, "sample_euler"]),
      node(4, "KSampler", [1, "fixed", 20, null]),
      node(5, "Defaults"),
      node(6, "workflow>Mine"),
    ];
    expect(withDump({ ...workflow(nodes), extra: { groupNodes: { Mine: {} } } })).toEqual([]);
  });

  it("names values from the dump, else from widgets_values_named, else by position", () => {
    const values = [1, "fixed", 20];
    const named = { widgets_values_named: { control_after_generate: "fixed", seed: 1, steps: 20 } };
    const names = ["seed", "control_after_generate", "steps"];
    expect(namesOf(workflow([node(1, "KSampler", values)]), { objectInfo })).toEqual(names);
    expect(namesOf(workflow([node(1, "KSampler", values, named)]), {})).toEqual(names);
    expect(namesOf(workflow([node(1, "KSampler", [1])]), {})).toEqual(["widgets_values[0]"]);
  });
});

describe("ComfyUI values", () => {
  it("reports named values that disagree", () => {
    const value = workflow([node(1, "Any", [512, 512], { widgets_values_named: { width: 768, height: 512 } })]);
    expect(findingsOf(textOf(value))).toMatchObject([
      { rule: "widget-mismatch", pointer: "/nodes/0/widgets_values_named/width" },
    ]);
  });

  it.each([
    ["9007199254740993", ["warning rounded-seed /nodes/0/widgets_values/0"]],
    ["18446744073709551615", ["warning rounded-seed /nodes/0/widgets_values/0"]],
    ["9007199254740992", []],
    ["NaN", []],
    ["-Infinity", []],
  ])("reads %s", (source, expected) => {
    expect(summary(textOf(workflow([node(1, "KSampler", ["?"])])).replace('"?"', source))).toEqual(expected);
  });

  it("finds a secret by its widget's name", () => {
    expect(withDump(workflow([node(1, "Custom", ["hunter2hunter2"])]))).toContain(
      "warning exposed-secret /nodes/0/widgets_values/0",
    );
  });

  it("tells node_type in the structure from node_type in an author's data", () => {
    const value = workflow([node(1, "Load", [], { node_type: "Load", properties: { node_type: "x" } })]);
    expect(summary(value).sort()).toEqual([
      "error bare-node-type /nodes/0/node_type",
      "hint bare-node-type-in-data /nodes/0/properties/node_type",
    ]);
  });

  it("reads groups", () => {
    const { groups } = open({ ...chain(), groups: [{ title: "Mine", bounding: [1, 2, 3, 4] }] }).workflow.graphs[0];
    expect(groups).toMatchObject([{ title: "Mine", position: { x: 1, y: 2 }, size: { width: 3, height: 4 } }]);
  });

  it("leaves other JSON alone", () => {
    const others = [{ nodes: [{ id: 1 }], links: [{ source: 1, target: 1 }], version: 1 }, { a: { class_type: "x" } }];
    for (const other of others) expect(openWorkflow(textOf(other))).toBeUndefined();
  });
});

describe("ComfyUI conversion", () => {
  const essential = (value) => JSON.parse(convertFile(open(value), "essential").text);

  it("removes what the editor restores, and keeps what was authored", () => {
    const kept = () =>
      changed(nested(), (w) => {
        w.groups = [{ title: "Mine", bounding: [0, 0, 9, 9] }];
        Object.assign(w.nodes[0], { title: "In", color: "#223", flags: { collapsed: true } });
        w.nodes[1].inputs[0].label = "picture";
        w.nodes[2].properties["Node name for S&R"] = "SaveImage";
        delete w.nodes[0].inputs;
        delete w.nodes[2].outputs;
      });
    const full = changed(kept(), (w) => {
      Object.assign(w, { revision: 0, config: {}, extra: { ds: { scale: 1 }, frontendVersion: "1.2.3" } });
      Object.assign(w.nodes[0], { inputs: [], properties: { "Node name for S&R": "Load" } });
      Object.assign(w.nodes[0].outputs[0], { slot_index: 0, shape: 3, localized_name: "BILD" });
      w.definitions.subgraphs[0].nodes[0].inputs[0].localized_name = "bild";
    });
    expect(summary(full)).toEqual(["warning frontend-field /extra/ds"]);
    expect(essential(full)).toEqual(kept());
    expect(essential(kept())).toEqual(kept());
  });

  it("keeps extensions' data", () => {
    expect(essential({ ...chain(), extra: { ds: {}, VHS_x: 1 } }).extra).toEqual({ VHS_x: 1 });
  });
});

describe("ComfyUI editing", () => {
  const rename = (value, from, to) => {
    const { scope, nodes } = selectNodes(open(value), [from]);
    return JSON.parse(renameNode(scope, nodes[0], to).text);
  };
  const without = (value, id) => {
    const { scope, nodes } = selectNodes(open(value), [id]);
    return JSON.parse(deleteNodes(scope, nodes).text);
  };
  const proxied = () =>
    nested([null, 9], {
      properties: {
        proxyWidgets: [
          ["7", "other"],
          ["-1", "radius"],
        ],
      },
    });

  it("renames a node in rows and proxies, and raises the counters", () => {
    const result = rename(proxied(), "7", "70");
    expect(summary(result)).toEqual([]);
    expect(result.nodes[1].properties.proxyWidgets[0]).toEqual(["70", "other"]);
    expect([result.last_node_id, result.definitions.subgraphs[0].state.lastNodeId]).toEqual([70, 70]);
  });

  it.each(["-10", "blur", "1.5"])("refuses the id %s", (id) => {
    expect(() => rename(chain(), "2", id)).toThrow(/negative|whole number/);
  });

  it("follows a proxy through a nested instance", () => {
    const proxyWidgets = [
      ["4", "7: radius"],
      ["4", "radius", "7"],
      ["5", "radius"],
    ];
    const outer = subgraph(2, [node(4, uuid(1)), node(5, "Blur")]);
    const instance = node(1, uuid(2), [null, null, 6], { properties: { proxyWidgets } });
    const value = workflow([instance], [], [outer, subgraph(1, [node(7, "Blur")])]);
    expect(rename(value, "7", "70").nodes[0].properties.proxyWidgets.join(" ")).toBe(
      "4,70: radius 4,radius,70 5,radius",
    );
    expect(without(value, "7").nodes[0]).toMatchObject({
      widgets_values: [6],
      properties: { proxyWidgets: [["5", "radius"]] },
    });
  });

  it("deletes every record of a node's links", () => {
    const extra = { reroutes: [{ id: 1, pos: [0, 0], linkIds: [1] }], linkExtensions: [{ id: 1, parentId: 1 }] };
    const result = without({ ...chain(), extra, floatingLinks: [{ id: 1, origin_id: 2, target_id: -1 }] }, "2");
    expect(summary(result)).toEqual(["warning missing-input /nodes/1/inputs/0"]);
    expect(result).toMatchObject({
      links: [],
      floatingLinks: [],
      extra: { reroutes: [{ linkIds: [] }], linkExtensions: [] },
    });
  });

  it("keeps an instance's values in step when an inner node goes", async () => {
    const wires = [
      [-10, "first", 7, "radius"],
      [-10, "second", 8, "radius"],
    ];
    const value = workflow([node(1, uuid(1), [11, 12])], [], [subgraph(1, [node(7, "Blur"), node(8, "Blur")], wires)]);
    expect((await promptOf(without(value, "7")))["1:8"].inputs.radius).toBe(12);
    expect(without(proxied(), "7").nodes[1]).toMatchObject({
      widgets_values: [9],
      properties: { proxyWidgets: [["-1", "radius"]] },
    });
  });
});
