import { describe, expect, it } from "vitest";
import { check } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { bundle, edge, flow, node } from "./build";

const dialectOf = (value, options) => check(JSON.stringify(value), options).dialect;
const plain = (id, data = {}) => ({ id, position: { x: 0, y: 0 }, data });
const workflow = flow([node("a.1")]);

describe("recognition", () => {
  it.each(
    Object.entries({
      "a stored workflow": workflow,
      "an editor export": flow([{ id: "a", type: "universalNode" }]),
      "a declared format": { name: "New", metadata: { format: "flowdrop" } },
      "an edge class": flow([plain("a")], [{ id: "e", source: "a", target: "a", class: "flowdrop--edge--data" }]),
      "type ids with handles": flow([plain("a", { metadata: { id: "x" } }), plain("b")], [edge("a", "o", "b", "i")]),
      "an empty config entity": { uuid: "u", langcode: "en", id: "e", label: "Empty", nodes: {}, edges: {} },
      "a bundle": bundle({ id: "b", label: "B" }),
      "an API envelope": { success: true, data: workflow },
      "an API list": { success: true, data: [flow([]), workflow] },
      "a bare list": [workflow],
      "a wrapper of the user's own": { backup: { latest: workflow } },
      "a stored node with the bare key": flow([{ id: "chat.1", data: { metadata: { node_type: "chat_output" } } }]),
    }),
  )("takes %s", (_, value) => expect(dialectOf(value)).toBe("flowdrop"));

  it.each(
    Object.entries({
      "a cluster": { nodes: [{ node_type_id: "i3.xlarge" }], node_type_id: "i3.xlarge" },
      "a host list": { results: [{ node_id: 1, node_type: "hop", status: "ready" }] },
      "a chat log": { sessionId: "s", role: "user", content: "hi" },
      "a table of states": { nodeStates: { a: "up" } },
      "a webhook": { payload: { flow: { id: 1 } } },
    }),
  )("leaves %s alone", (_, value) => expect(dialectOf(value)).toBeUndefined());

  it("leaves a plain canvas with a metadata id to React Flow", () => {
    expect(dialectOf(flow([plain("a", { metadata: { id: "x" } })]))).toBe("react-flow");
  });

  it("takes a file by its Drupal name", () => {
    expect(dialectOf({ id: "x" }, { fileName: "flowdrop_workflow.flowdrop_workflow.x.json" })).toBe("flowdrop");
  });

  it("reports a workflow that is cut short", () => {
    const { dialect, findings } = check(JSON.stringify(workflow).slice(0, -20));
    expect([dialect, findings[0].rule]).toEqual(["flowdrop", "syntax-error"]);
  });

  it("checks each workflow of a list on its own", () => {
    const broken = flow([node("a.1")], [edge("a.1", "o", "gone", "i")]);
    expect(findingsOf({ data: [workflow, broken] })).toMatchObject([
      { rule: "dangling-edge", pointer: "/data/1/edges/0/target" },
    ]);
  });

  it("reads {} and null as empty lists, and [] as an empty map", () => {
    const more = { input_ports: null, output_ports: {}, metadata: [] };
    expect(findingsOf(flow([node("a.1", []), node("b.1", { ports: { inputs: {} } })], {}, more))).toEqual([]);
  });
});
