import { describe, expect, it } from "vitest";
import { fixFile } from "../../../server/src/operations/fix";
import { findingsOf } from "../../support/harness";
import { chain, changed, nested, node, open, promptOf, subgraph, summary, uuid, workflow, workflowV1 } from "./build";

const repaired = (value, options = {}) => JSON.parse(fixFile(open(value, options)).text);

/** Leaves out what a damaged link means for the input that it should feed. */
const RECORDS_ONLY = { rules: { "missing-input": "off", "type-mismatch": "off" } };

describe("ComfyUI link records", () => {
  it.each([chain(), chain(workflowV1), nested()])("finds nothing in a sound file", (value) => {
    expect(summary(value)).toEqual([]);
  });

  const harmless = {
    "an output that omits its link": [(w) => (w.nodes[0].outputs[0].links = null), "/nodes/0/outputs/0/links"],
    "an output that lists no row": [(w) => w.nodes[0].outputs[0].links.push(9), "/nodes/0/outputs/0/links/1"],
    "an output that lists another's link": [(w) => w.nodes[0].outputs[1].links.push(2), "/nodes/0/outputs/1/links/0"],
    "a wrong target slot": [(w) => (w.links[0][4] = 3), "/links/0/4"],
  };
  it.each(Object.entries(harmless))("warns of %s, and repairs it safely", (_, [damage, pointer]) => {
    const value = changed(chain(), damage);
    expect(summary(value)).toEqual([`warning link-mismatch ${pointer}`]);
    expect(repaired(value)).toEqual(chain());
  });

  it("leaves it to the user where the row and the input name different targets", () => {
    const value = changed(chain(), (w) => (w.links[0][3] = 3));
    expect(summary(value)).toEqual(["warning link-mismatch /nodes/1/inputs/0/link"]);
    expect(findingsOf(value)[0].fixes[0]).toMatchObject({ safe: false, result: chain() });
    expect(repaired(value)).toEqual(value);
  });

  it("takes an input that cites no row for an error, and can restore the row from its two ends", () => {
    const value = changed(chain(), (w) => w.links.pop());
    const [finding, ...others] = findingsOf(value, RECORDS_ONLY);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ rule: "link-mismatch", severity: "error", pointer: "/nodes/2/inputs/0/link" });
    expect(finding.fixes.map(({ safe }) => safe)).toEqual([false, false]);
    expect(finding.fixes[0].result).toEqual(chain());
    expect(finding.fixes[1].result.nodes[2].inputs[0].link).toBeNull();
  });

  it("only warns where the input is never read", () => {
    const muted = changed(chain(), (w) => (w.links.pop(), (w.nodes[2].mode = 2)));
    expect(summary(muted, RECORDS_ONLY)).toEqual(["warning link-mismatch /nodes/2/inputs/0/link"]);
    const unused = workflow([], [], [changed(nested().definitions.subgraphs[0], (s) => s.links.shift())]);
    expect(summary(unused)).toEqual(["warning link-mismatch /definitions/subgraphs/0/nodes/0/inputs/0/link"]);
  });

  it("takes a missing origin for an error, and a missing target for a warning", () => {
    const [origin] = findingsOf(changed(chain(), (w) => w.nodes.shift()));
    expect(origin).toMatchObject({ rule: "dangling-edge", severity: "error" });
    expect(origin.fixes[0].result.nodes[0].inputs[0].link).toBeNull();
    const [target] = findingsOf(changed(chain(), (w) => w.nodes.pop()));
    expect(target).toMatchObject({ rule: "dangling-edge", severity: "warning" });
    expect(target.fixes[0].result.nodes[1].outputs[0].links).toEqual([]);
  });

  it("asks before it reconnects an empty input", () => {
    const value = changed(chain(), (w) => (w.nodes[2].inputs[0].link = null));
    expect(summary(value)).toEqual(["warning link-mismatch /links/1"]);
    expect(findingsOf(value)[0].fixes[0].result).toEqual(chain());
    expect(repaired(value, { unsafe: true })).toEqual(value);
  });

  it.each([true, false])("deletes a row that feeds nothing, though never as a safe fix", (isListed) => {
    const value = changed(chain(), (w) => {
      w.links.push([9, 1, 0, 3, 0, "IMAGE"]);
      if (isListed) w.nodes[0].outputs[0].links.push(9);
    });
    expect(summary(value)).toEqual(["warning link-mismatch /links/2"]);
    expect(repaired(value)).toEqual(value);
    expect(repaired(value, { unsafe: true })).toEqual(chain());
  });

  it("offers both readings when the row and the outputs name different origins", () => {
    const [finding] = findingsOf(
      changed(chain(), (w) => (w.links[0][2] = 1)),
      RECORDS_ONLY,
    );
    expect(finding.fixes[0].result.nodes[0].outputs.map(({ links }) => links)).toEqual([[], [1]]);
    expect(finding.fixes[1].result).toEqual(chain());
  });

  it("gives each of two inputs that share a link its own", async () => {
    const value = changed(chain(), (w) => w.nodes.push({ ...w.nodes[2], id: 4 }));
    const [finding] = findingsOf(value);
    expect(summary(finding.fixes[0].result)).toEqual([]);
    expect(await promptOf(finding.fixes[0].result)).toEqual(await promptOf(value));
  });

  it("does not connect a primitive as a safe fix", () => {
    const value = workflow([node(1, "PrimitiveNode", [7]), node(2, "Blur", [5])], [[1, 0, 2, "radius"]]);
    value.nodes[0].outputs[0].links = [];
    expect(findingsOf(value)[0].fixes).toMatchObject([{ safe: false }]);
  });

  it("rebuilds a subgraph's linkIds from its rows", () => {
    const value = changed(nested(), ({ definitions: { subgraphs } }) => {
      subgraphs[0].inputs[1].linkIds = [77];
      subgraphs[0].outputs[0].linkIds = [];
    });
    expect(summary(value).every((line) => line.startsWith("warning link-mismatch"))).toBe(true);
    expect(repaired(value)).toEqual(nested());
  });

  it("reports an output that does not exist", () => {
    expect(summary(changed(chain(), (w) => (w.links[1][2] = 4)))).toContain("error unknown-handle /links/1/2");
  });
});

describe("ComfyUI ids and structure", () => {
  it("raises counters that are behind", () => {
    const value = changed(chain(), (w) => Object.assign(w, { last_node_id: 1, last_link_id: 1 }));
    expect(summary(value)).toEqual(["warning stale-counter /last_node_id", "warning stale-counter /last_link_id"]);
    expect(repaired(value)).toMatchObject({ last_node_id: 3, last_link_id: 2 });
    const current = changed(chain(workflowV1), (w) => (w.state.lastLinkId = 0));
    expect(summary(current)).toEqual(["warning stale-counter /state/lastLinkId"]);
  });

  it("renumbers one of two links with the same id, in all its records", () => {
    const value = changed(chain(), (w) => {
      w.links[1][0] = w.nodes[2].inputs[0].link = w.nodes[1].outputs[0].links[0] = 1;
    });
    const finding = findingsOf(value).find(({ rule }) => rule === "duplicate-id");
    expect(finding.severity).toBe("error");
    expect(summary(finding.fixes[0].result)).toEqual([]);
  });

  it("only warns of a row that is written twice, and keeps the link when one goes", () => {
    const findings = findingsOf(changed(chain(), (w) => w.links.push(w.links[1])));
    expect(findings.map(({ severity }) => severity)).not.toContain("error");
    expect(findings.find(({ rule }) => rule === "duplicate-edge").fixes[0].result).toEqual(chain());
  });

  it("renumbers one of two nodes with the same id, with its links", () => {
    const value = changed(chain(), (w) => (w.nodes[2].id = w.links[1][3] = 1));
    const finding = findingsOf(value).find(({ rule }) => rule === "duplicate-id");
    expect(summary(finding.fixes[0].result)).toEqual([]);
  });

  it("drops null rows", () => {
    const value = changed(chain(), (w) => w.links.unshift(null));
    expect(summary(value)).toEqual(["error invalid-field /links/0"]);
    expect(repaired(value)).toEqual(chain());
  });

  it("takes a version that loses the links for an error, and other schema faults for warnings", () => {
    expect(summary(changed(chain(), (w) => (w.version = 0.5)))).toEqual(["error invalid-field /version"]);
    expect(summary(changed(chain(), (w) => delete w.version))[0]).toMatch(/^error missing-field/);
    expect(summary(changed(chain(), (w) => delete w.nodes[0].flags))[0]).toMatch(/^warning missing-field/);
  });

  it("reports a loop of reroutes", () => {
    const wires = [
      [1, 0, 2, ""],
      [2, 0, 1, ""],
      [2, 0, 3, "images"],
    ];
    const value = workflow([node(1, "Reroute"), node(2, "Reroute"), node(3, "SaveImage")], wires);
    expect(summary(value)).toEqual(["error cycle /links/1"]);
  });

  it("lets a path return to an instance unless it closes a loop inside", () => {
    const around = (input) => {
      const inside = [
        [-10, "first", 7, "image"],
        [-10, "second", 8, "images"],
        [7, 0, -20, "out"],
      ];
      const wires = [
        [1, 0, 2, "image"],
        [2, 0, 1, input],
      ];
      return workflow([node(1, uuid(1)), node(2, "Blur")], wires, [
        subgraph(1, [node(7, "Blur"), node(8, "SaveImage")], inside),
      ]);
    };
    expect(summary(around("second"), RECORDS_ONLY)).toEqual([]);
    expect(summary(around("first"), RECORDS_ONLY)).toEqual(["error cycle /links/1"]);
  });

  it("reports definitions that are missing or contain themselves", async () => {
    expect(summary(workflow([node(1, uuid(1))]))).toEqual(["error missing-subgraph /nodes/0/type"]);
    const value = workflow([node(1, uuid(1))], [], [subgraph(1, [node(2, uuid(2))]), subgraph(2, [node(3, uuid(1))])]);
    expect(summary(value)).toEqual(["error recursive-subgraph /definitions/subgraphs/1/nodes/0/type"]);
    await expect(promptOf(value)).rejects.toThrow(/contains itself/);
  });

  it("checks definitions inside definitions", () => {
    const inner = changed(subgraph(2, [node(3, "Blur")]), (s) => (s.state.lastNodeId = 0));
    const outer = { ...subgraph(1, [node(2, uuid(2))]), definitions: { subgraphs: [inner] } };
    expect(summary(workflow([node(1, uuid(1))], [], [outer]))).toEqual([
      "warning stale-counter /definitions/subgraphs/0/definitions/subgraphs/0/state/lastNodeId",
    ]);
  });
});

describe("a subgraph's outputs", () => {
  const inside = (change) => changed(nested(), (w) => change(w.definitions.subgraphs[0].links));

  it("restores a row that is missing", () => {
    const value = inside((links) => links.pop());
    expect(summary(value, RECORDS_ONLY)).toEqual(["error link-mismatch /definitions/subgraphs/0/outputs/0/linkIds/0"]);
    expect(repaired(value, { unsafe: true })).toEqual(nested());
  });

  it("renumbers a row that names no output", () => {
    const value = inside((links) => (links[2].target_slot = 5));
    expect(summary(value)).toEqual(["warning link-mismatch /definitions/subgraphs/0/links/2/target_slot"]);
    expect(repaired(value, { unsafe: true })).toEqual(nested());
  });

  it("reports a link from an output that the instance lacks", () => {
    expect(summary(changed(nested(), (w) => (w.links[1][2] = 5)))).toContain("error unknown-handle /links/1/2");
  });
});
