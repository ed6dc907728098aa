import { describe, expect, test } from "vitest";
import {
  check,
  convert,
  deleteNodes,
  downstream,
  exportWorkflow,
  filterAllDownstreamNodeIds,
  rename,
} from "../../../server/src";
import { makeFlow } from "../../support/make-flow.mjs";
import { code, edge, feed, flow, node, pair } from "../../support/weather";

const text = (value) => JSON.stringify(value, null, 2);
const wire = (ends) => edge(`${ends.split(">")[0]}:output_data`, `${ends.split(">")[1]}:input_data`);
const chain = (ids, wires) => text(flow(ids.map(code), wires.map(wire)));
const exported = async (source, options) => JSON.parse((await exportWorkflow(source, options)).text);

describe("rename", () => {
  test("covers edges, their ids and the Full form's copies, but no longer id and no prose", () => {
    const source = convert(chain(["n_1", "n_10"], ["n_1>n_10"]), { to: "full" }).text;
    const { nodes, edges } = JSON.parse(rename(source, "n_1", "first").text);
    expect(edges).toMatchObject([{ id: "edge_first_output_data_to_n_10_input_data", source: "first", target: "n_10" }]);
    expect(nodes.map(({ id, data }) => [id, data.id, data.title, data.edges])).toEqual([
      ["first", "first", "n_1", edges],
      ["n_10", "n_10", "n_10", edges],
    ]);
  });

  test.each(["to", "edge", "output", "b_2", "é 1"])("to %j and back is the identity", (id) => {
    const source = chain(["a", "b", "c"], ["a>b", "b>c"]);
    expect(rename(rename(source, "b", id).text, id, "b").text).toBe(source);
  });

  test.each([
    ["feed", "calc", "already has that id"],
    ["feed", "a.b", "dot"],
    ["feed", "", "empty"],
    ["fede", "x", 'Did you mean "feed"?'],
  ])("%j to %j is refused", (from, to, reason) => {
    expect(() => rename(text(pair()), from, to)).toThrow(reason);
  });
});

describe("delete", () => {
  test("takes the node's edges and their copies", () => {
    expect(deleteNodes(text(makeFlow(10)), ["vault_node_5"]).text).not.toContain("vault_node_5");
  });

  test("takes a container's children", () => {
    const nodes = [["box"], ["in", "box"], ["deep", "in"], ["out"]].map(([id, parentId]) => ({
      id,
      parentId,
      position: { x: 0, y: 0 },
    }));
    const result = deleteNodes(text({ nodes, edges: [{ id: "e", source: "deep", target: "out" }] }), ["box"]);
    expect([result.removed, JSON.parse(result.text).edges]).toEqual([["box", "in", "deep"], []]);
  });
});

describe("downstream", () => {
  const source = chain([..."ABCDEF"], ["A>B", "A>C", "B>D", "D>F", "C>E"]);

  test("lists targets before their own targets", () => {
    expect(downstream(source, ["A"]).join("")).toBe("BCDFE");
    expect(downstream(source, ["A"], { direct: true }).join("")).toBe("BC");
  });

  test("ends on a cycle of any length", () => {
    const ring = Array.from({ length: 50_000 }, (_, index) => ({
      source: `${index}`,
      target: `${(index + 1) % 50_000}`,
    }));
    expect(filterAllDownstreamNodeIds(ring, ["0"], () => true)).toHaveLength(50_000);
  });
});

describe("export", () => {
  test("workflow is the Essential form", async () => {
    expect((await exportWorkflow(text(makeFlow(3)), { context: "workflow" })).text).toBe(
      convert(text(makeFlow(3))).text,
    );
  });

  test("prompt is the engine's shape, with exact numbers and no stand-ins", async () => {
    const calc = node("calc", "code_node", { python_code: "pass", input_data: "RECEIVING INPUT", max_gas: 7 });
    const source = text(flow([feed(), calc], [edge("feed:latest_tweets-handle", "calc:input_data")]));
    const result = await exportWorkflow(source.replace(": 7", ": 18446744073709551615"), { context: "prompt" });
    expect(result.text).toContain('"max_gas": 18446744073709551615');
    expect(await exported(source, { context: "prompt" })).toEqual({
      name: "Test",
      nodes: [
        { id: "feed", type: "x_listener_node", config: { accounts: ["news"] } },
        { id: "calc", type: "code_node", config: { python_code: "pass", max_gas: 7 } },
      ],
      edges: [{ source: "feed", target: "calc", source_handle: "latest_tweets", target_handle: "input_data" }],
    });
  });

  test("a format without an execution form says so", async () => {
    await expect(exportWorkflow("{}", { dialect: "react-flow", context: "prompt" })).rejects.toThrow(
      "no separate execution form",
    );
  });

  test("clone adds an independent copy, clear of the rest, and only adds", async () => {
    const source = convert(chain(["a", "b", "c"], ["a>b", "b>c"]), { to: "full" }).text;
    const result = await exportWorkflow(source, { context: "clone", nodes: ["a", "b"] });
    const { nodes, edges } = JSON.parse(result.text);
    expect(nodes.slice(3).map((copy) => [copy.id, copy.selected, copy.data.inputs])).toEqual(
      ["a_2", "b_2"].map((id) => [id, undefined, code(id).data.inputs]),
    );
    expect(edges.slice(2)).toEqual([wire("a_2>b_2")]);
    expect(result.edits.every(({ start, end }) => start === end)).toBe(true);
    expect(check(result.text).findings.filter(({ rule }) => rule !== "frontend-field")).toEqual([]);
  });

  test("subgraph-promote makes a workflow of the selection, and reports the cut edges", async () => {
    const result = await exportWorkflow(chain([..."abcd"], ["a>b", "b>c", "c>d"]), {
      context: "subgraph-promote",
      nodes: ["b", "c"],
    });
    expect(JSON.parse(result.text)).toMatchObject({ nodes: [{ id: "b" }, { id: "c" }], edges: [wire("b>c")] });
    expect(result.notes).toEqual([
      expect.stringMatching(/^Input: "input_data" of "b"/),
      expect.stringMatching(/^Output: "output_data" of "c"/),
    ]);
  });

  test.each(["workflow", "prompt", "clone", "subgraph-promote"])(
    "a handler can replace a value for %s",
    async (context) => {
      const beforeSerialize = async (event) => {
        await Promise.resolve();
        if (event.name === "python_code") event.setSerializedValue(`${event.context} of ${event.node.id}`);
        if (event.name === "input_data") event.skip();
      };
      const result = await exportWorkflow(text(pair()), { context, nodes: ["calc"], beforeSerialize });
      expect(result.text.match(/"[\w-]+ of calc\w*"/g)).toEqual([
        `"${context} of ${context === "clone" ? "calc_2" : "calc"}"`,
      ]);
      expect(/"id": "input_data"|"input_data":/.test(result.text)).toBe(context !== "prompt");
    },
  );

  test("a handler that throws fails the export, naming the node and input", async () => {
    const beforeSerialize = () => Promise.reject(new Error("no camera"));
    await expect(exportWorkflow(text(pair()), { context: "prompt", beforeSerialize })).rejects.toThrow(
      /"accounts" of node "feed": no camera/,
    );
  });
});
