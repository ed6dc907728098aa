import { describe, expect, it } from "vitest";
import { check } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { bundle, edge, flow, node, ports } from "./build";

const summary = (value) => findingsOf(value).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
const pair = [node("a.1"), node("b.1")];
const link = (more) => edge("a.1", "out", "b.1", "in", more);
const typed = [node("a.1", {}, ports([], ["out"])), node("b.1", {}, ports(["in", "event"], []))];
const bound = (more) => ({ name: "text", node_id: "b.1", port: "in", ...more });
const exposing = (...entries) => flow(typed, [], { input_ports: entries });
const hiding = (side, id) => ({ ports: { [side]: [{ id, exposed: false }] } });
const dynamic = (name) => ({ name, label: "Port" });
const configured = (config, properties, required = []) =>
  flow([node("a.1", config, { configSchema: { properties, required } })]);
const CONFIG = "/nodes/0/data/config";

describe("the specification's rules", () => {
  it.each([
    ["STORE-2", { ...flow(pair), name: undefined }, "error missing-field "],
    ["STORE-2 empty", { ...flow(pair), name: "" }, "error invalid-field /name"],
    ["STORE-2 long", { ...flow(pair), name: "n".repeat(256) }, "warning over-limit /name"],
    ["R5.c", flow([node("a.1"), { data: {} }]), "error missing-field /nodes/1"],
    ["R2", flow([node("a.1"), node("a.1")]), "error duplicate-id /nodes/1/id"],
    ["R3", flow(pair, [link({ id: undefined })]), "error missing-field /edges/0"],
    [
      "R3 twice",
      flow(pair, [link(), edge("a.1", "x", "b.1", "y", { id: link().id })]),
      "error duplicate-id /edges/1/id",
    ],
    ["R8.a", flow(pair, [link({ source: "a.2" })]), "error dangling-edge /edges/0/source"],
    ["R8.b", flow(pair, [link({ target: undefined })]), "error missing-field /edges/0"],
    ["R12", flow(pair, [link(), edge("b.1", "out", "b.1", "loop_back")]), "error self-edge /edges/1/target"],
    ["R13", flow(pair, [link(), link({ id: "again" })]), "error duplicate-edge /edges/1"],
    ["R6.a", flow([node("a.1", "text")]), `error invalid-field ${CONFIG}`],
    ["R6.a null", flow([node("a.1", null)]), `error invalid-field ${CONFIG}`],
    ["R6.l", flow([node("a.1", { h: ["{{ secrets.K }}"] })]), `warning malformed-secret-reference ${CONFIG}/h/0`],
    ["R4.a", exposing(bound({ name: "My Text" })), "error invalid-port-name /input_ports/0/name"],
    ["R4.a absent", exposing(bound({ name: undefined })), "error missing-field /input_ports/0"],
    ["R4.b", exposing(bound(), bound()), "error invalid-port-name /input_ports/1/name"],
    ["R4.c", exposing(bound({ node_id: "b.2" })), "error dead-reference /input_ports/0/node_id"],
    ["R4.c half", exposing(bound({ port: undefined })), "error invalid-binding /input_ports/0/node_id"],
    ["R4.d", exposing(bound({ port: "inn" })), "warning invalid-binding /input_ports/0/port"],
    ["R4.e", exposing(bound({ name: "__interrupt_id__" })), "error invalid-port-name /input_ports/0/name"],
    ["R4.f", exposing(bound({ schema: { type: "array" } })), "warning invalid-binding /input_ports/0/port"],
    [
      "MAN-20",
      flow(pair, [], {
        interface: { outputs: [{ id: "x", bindings: pair.map(({ id }) => ({ nodeId: id, portId: "out" })) }] },
      }),
      "error invalid-binding /interface/outputs/0/bindings",
    ],
    ["STORE-14", flow(pair, [], { created: 1, changed: 2, interface: {} }), "warning empty-interface /interface"],
    [
      "R7.a",
      flow([pair[0], node("b.1", hiding("inputs", "in"))], [link()]),
      "error unexposed-port /edges/0/targetHandle",
    ],
    [
      "R7.b",
      flow([node("a.1", hiding("outputs", "out")), pair[1]], [link()]),
      "error unexposed-port /edges/0/sourceHandle",
    ],
    [
      "R10",
      flow([node("b.1", hiding("inputs", "in"))], [], { input_ports: [bound()] }),
      "error unexposed-port /input_ports/0/port",
    ],
    ["R7.d", flow(typed, [edge("a.1", "otu", "b.1", "in")]), "warning unknown-handle /edges/0/sourceHandle"],
    ["R16", flow(typed, [edge("a.1", "out", "b.1", "event")]), "warning edge-into-event /edges/0/targetHandle"],
    [
      "DYN-2",
      flow([node("a.1", { dynamicInputs: [{ name: "x" }] })]),
      `warning missing-field ${CONFIG}/dynamicInputs/0`,
    ],
    [
      "DYN-3",
      flow([node("a.1", { dynamicParameters: [dynamic("1st")] })]),
      `error invalid-port-name ${CONFIG}/dynamicParameters/0/name`,
    ],
    [
      "DYN-3 both sides",
      flow([node("a.1", { dynamicInputs: [dynamic("x")], dynamicOutputs: [dynamic("x")] })]),
      `error invalid-port-name ${CONFIG}/dynamicOutputs/0/name`,
    ],
    [
      "DYN-3 one side",
      flow([node("a.1", { dynamicInputs: [dynamic("x"), dynamic("x")] })]),
      `error duplicate-id ${CONFIG}/dynamicInputs/1/name`,
    ],
    [
      "DYN-3 schema",
      flow([node("a.1", { dynamicInputs: [{ ...dynamic("x"), schema: "text" }] })]),
      `error invalid-field ${CONFIG}/dynamicInputs/0/schema`,
    ],
    [
      "DYN-3 schema type",
      flow([node("a.1", { dynamicInputs: [{ ...dynamic("x"), schema: { items: { type: "text" } } }] })]),
      `error invalid-field ${CONFIG}/dynamicInputs/0/schema/items/type`,
    ],
    [
      "DYN-3 reserved input",
      flow([node("a.1", { dynamicInputs: [dynamic("trigger")] })]),
      `error invalid-port-name ${CONFIG}/dynamicInputs/0/name`,
    ],
    [
      "DYN-3 reserved output",
      flow([node("a.1", { dynamicOutputs: [dynamic("error")] })]),
      `error invalid-port-name ${CONFIG}/dynamicOutputs/0/name`,
    ],
    [
      "R13 compares handles verbatim",
      flow(typed, [link(), link({ id: "again", sourceHandle: "out" })]),
      "warning malformed-handle /edges/1/sourceHandle",
    ],
    ["EDGE-9", flow(pair, [link({ is_trigger: true })]), "warning runtime-edge-key /edges/0/is_trigger"],
    ["EDGE-1", flow(pair, [link({ sourceHandle: "out" })]), "warning malformed-handle /edges/0/sourceHandle"],
    [
      "EDGE-1 marker",
      flow([node("text-input-1"), pair[1]], [edge("text-input-1", "out", "b.1", "in")]),
      "warning unroutable-id /nodes/0/id",
    ],
    ["CMP-5", flow(pair, [link(), edge("b.1", "out", "a.1", "loopback")]), "error cycle /edges/1"],
    ["CMP-3 id", { ...flow(pair), id: undefined }, "info cannot-run "],
    ["CMP-3 nodes", flow([], [], { metadata: { format: "flowdrop" } }), "info cannot-run /nodes"],
    ["CMP-3 type", flow([pair[0], { id: "b" }]), "warning cannot-run /nodes/1/id"],

    ["STORE-9", bundle({ ...flow(pair), id: "My Flow" }), "error invalid-bundle-id /payload/flow/id"],
    ["R6.b", configured({}, { n: { type: "integer" } }, ["n"]), "warning missing-input /nodes/0/id"],
    ["R6.c", configured({ m: 1 }, { n: {} }), `warning unknown-input ${CONFIG}/m`],
    ["R6 type", configured({ n: null }, { n: { type: "integer" } }, ["n"]), `warning invalid-value ${CONFIG}/n`],
    ["R6 enum", configured({ n: "ad" }, { n: { enum: ["add"], pattern: "^x" } }), `warning invalid-value ${CONFIG}/n`],
    ["R6 range", configured({ n: 3 }, { n: { maximum: 2 } }), `warning invalid-value ${CONFIG}/n`],
    ["R6 pattern", configured({ n: "A" }, { n: { pattern: "^[a-z]+$" } }), `warning pattern-mismatch ${CONFIG}/n`],
    [
      "W-T",
      flow([node("a.1", {}, { type: "terminal" }), pair[1]], [link()]),
      "warning edge-after-terminal /edges/0/source",
    ],
  ])("%s", (_, value, expected) => expect(summary(value)).toEqual([expected]));

  it("has limits on nodes, edges, depth and size", () => {
    const over = (value) =>
      check(JSON.stringify(value))
        .findings.filter(({ rule }) => rule === "over-limit")
        .map(({ pointer }) => pointer.slice(0, 8));
    const nodes = (length) => Array.from({ length }, (_, n) => node(`a.${n}`));
    const edges = (length) => Array.from({ length }, (_, n) => edge("a.0", `o${n}`, "a.1", "in"));
    const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
    expect(over(flow(nodes(500), edges(1000), { deep: nested(62) }))).toEqual([]);
    expect(over(flow(nodes(501), edges(1001), { deep: nested(63) })).sort()).toEqual(["/deep/0/", "/edges", "/nodes"]);
    expect(over(flow(pair, [], { description: "é".repeat(4.2e6) }))).toEqual([""]);
  });
});

describe("legal workflows", () => {
  const three = [...pair, node("c.1")];
  const looping = (input) => flow(three, [edge("c.1", "out", "a.1", "in"), link(), edge("b.1", "out", "a.1", input)]);
  const hidden = ports([{ id: "in", exposedByDefault: false }], []);
  const custom = { branches: [{ name: "Pick one" }], dynamicOutputs: [dynamic("mine")] };
  it.each(
    Object.entries({
      "a loopback": looping("loop_back"),
      "a tool loop": looping("tool"),
      "two edges into one input": flow(three, [link(), edge("c.1", "out", "b.1", "in")]),
      "an edge without handles": flow(typed, [{ id: "e", source: "a.1", target: "b.1" }]),
      "branches, dynamic ports and reserved ports": flow(
        [node("a.1", custom, ports([], [])), typed[1]],
        ["Pick one", "mine", "error", "output"].map((port) => edge("a.1", port, "b.1", "trigger")),
      ),
      "an override that exposes a port": flow(
        [pair[0], node("b.1", { ports: { inputs: [{ id: "in", exposed: true }] } }, hidden)],
        [link()],
      ),
      "an edge into a stored node's event": flow(pair, [edge("a.1", "out", "b.1", "event")]),
      "a dynamic port with a schema": flow([
        node("a.1", {
          dynamicInputs: [
            { ...dynamic("error"), schema: { type: ["object", "null"], properties: { type: { type: "string" } } } },
          ],
        }),
      ]),
      "an unbound workflow port": exposing({ name: "later" }),
      "one name on both sides": flow(pair, [], { input_ports: [bound()], output_ports: [bound()] }),
      "a trigger drawn as a terminal": flow(
        [node("a.1", {}, { type: "terminal", category: "triggers" }), pair[1]],
        [link()],
      ),
      "a secret reference": flow([node("a.1", { apiKey: "${{ secrets.KEY }}" })]),
      "an empty list as Drupal writes it": configured({ n: {}, nodeType: "simple" }, { n: { type: "array" } }),
      "a type of FlowDrop's own": configured({ n: null }, { n: { type: "mixed" } }),
      "a pattern too costly to try": configured({ n: `${"a".repeat(60)}!` }, { n: { pattern: "^(a+)+$" } }),
    }),
  )("has nothing to say of %s", (_, value) => expect(summary(value)).toEqual([]));

  it.each([[{}], [[]], [{ ports: {} }], [{ ports: { inputs: [] } }], [{ ports: { inputs: [{ id: "in" }] } }]])(
    "exposes a port that is hidden by default, from the config %j",
    (config) => {
      const [finding] = findingsOf(flow([pair[0], node("b.1", config, hidden)], [link()]));
      expect(finding).toMatchObject({ rule: "unexposed-port", severity: "warning" });
      expect(finding.fixes[0].result.nodes[1].data.config).toEqual({
        ports: { inputs: [{ id: "in", exposed: true }] },
      });
    },
  );
});

describe("fixes", () => {
  const fixed = (value) => findingsOf(value)[0].fixes[0].result;

  it("moves the handle along with a misspelt end", () => {
    const nodes = [node("reader.1"), pair[1]];
    const [result] = fixed(flow(nodes, [edge("raeder.1", "out", "b.1", "in")])).edges;
    expect(result).toMatchObject({ source: "reader.1", sourceHandle: "reader.1-output-out" });
  });

  it("suggests the nearest port", () => {
    const nodes = [node("calculator.1", {}, ports([], ["total", "result"])), typed[1]];
    const [result] = fixed(flow(nodes, [edge("calculator.1", "reslt", "b.1", "in")])).edges;
    expect(result.sourceHandle).toBe("calculator.1-output-result");
  });

  it("does not move an edge to a hidden port", () => {
    const nodes = [node("reader.1", hiding("outputs", "out")), pair[1]];
    expect(fixed(flow(nodes, [edge("raeder.1", "out", "b.1", "in")])).edges).toEqual([]);
  });

  it("blanks a setting that is secret by its name", () => {
    expect(fixed(flow([node("a.1", { apiKey: "hunter22" })])).nodes[0].data.config).toEqual({ apiKey: "" });
  });

  it("spells out a handle that has another node's id", () => {
    expect(fixed(flow(pair, [link({ sourceHandle: "old.1-output-out" })])).edges).toEqual([link()]);
  });

  it("respells a runtime key", () => {
    const misspelt = link({ sourceHandle: undefined, source_handle: link().sourceHandle });
    expect(fixed(flow(pair, [misspelt])).edges).toEqual([link()]);
  });

  it("adds a required setting with its default", () => {
    expect(fixed(configured([], { n: { default: 5 } }, ["n"])).nodes[0].data.config).toEqual({ n: 5 });
  });

  it("adds the $ of a secret reference", () => {
    const { config } = fixed(flow([node("a.1", { h: "Bearer {{ secrets.K }}" })])).nodes[0].data;
    expect(config.h).toBe("Bearer ${{ secrets.K }}");
  });

  it("finds a password without printing it", () => {
    const [finding] = findingsOf(configured({ login: "hunter22" }, { login: { format: "password" } }));
    expect(finding).toMatchObject({ rule: "exposed-secret", pointer: `${CONFIG}/login` });
    expect(finding.message).not.toContain("hunter22");
  });
});

it("reports a node that only loopback edges lead to, when asked", () => {
  const value = flow(pair, [edge("a.1", "out", "b.1", "loop_back")]);
  expect(summary(value)).toEqual([]);
  expect(findingsOf(value, { rules: { "loopback-only": "warning" } })).toMatchObject([{ pointer: "/nodes/1/id" }]);
});

describe("the copy of a node's id in the 1.x form", () => {
  const older = (nodeId, edges = [link()]) =>
    flow([pair[0], { id: "b.1", data: { nodeId, metadata: { id: "b", ...ports(["in"], []) } } }], edges);
  const found = (value) => findingsOf(value).filter(({ rule }) => rule === "stale-node-id");

  it.each([
    [undefined, "info", "/nodes/1/data"],
    ["b.7", "warning", "/nodes/1/data/nodeId"],
  ])("is restored when it is %s", (nodeId, severity, pointer) => {
    expect(found(older(nodeId))).toMatchObject([{ severity, pointer, fixes: [{ result: older("b.1") }] }]);
  });

  it("is not asked of a node with no edge, or of a later form", () => {
    expect([...found(older(undefined, [])), ...found(flow(typed, [link()]))]).toEqual([]);
  });
});
