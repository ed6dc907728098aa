import { describe, expect, it } from "vitest";
import { convert } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { bundle, flow, node } from "./build";

const bare = (value) => findingsOf(value).filter(({ rule }) => rule.startsWith("bare-node-type"));
const safeFixes = (value) => bare(value).flatMap(({ fixes }) => fixes.filter(({ safe }) => safe));

const job = (more) => ({ node_id: "a.1", pipeline_id: "7", retry_count: 0, max_retries: 3, ...more });
const message = (metadata) => ({ sessionId: "s", role: "user", content: "", sequenceNumber: 1, metadata });
const snapshot = (metadata, id = "a.1") => ({ nodeStates: { [id]: { metadata } } });
const withMetadata = (metadata) => flow([{ id: "a.1", type: "universalNode", data: { metadata } }]);
const polled = (type) => ({ status: "done", node_id: "a.1", start_time: 1, end_time: 2, output: {}, ...type });

const TYPE_ID_POSITIONS = {
  job: (metadata) => job({ metadata }),
  "list of jobs": (metadata) => ({ success: true, data: { jobs: [job({ metadata })] } }),
  "job metadata": (type) => ({ node_id: "a.1", incoming_edges: [], outgoing_edges: [], ...type }),
  "node metadata": withMetadata,
  "bundled node": (metadata) => bundle({ ...withMetadata(metadata), id: "b" }),
  result: (type) => ({ nodeId: "a.1", output: {}, ...type }),
  "old result": (type) => ({ node_id: "a.1", status: "ok", output: {}, execution_time: 1, timestamp: 2, ...type }),
  broadcast: (data) => ({ execution_id: "x", node_id: "a.1", status: "running", timestamp: 1, data }),
  event: (data) => ({ execution_id: "x", node_id: "a.1", type: "node", event: "started", data }),
  message,
  poll: (metadata) => ({ data: [message(metadata)], hasMore: false, sessionStatus: "idle" }),
  "polled status": polled,
};

describe("node_type", () => {
  it.each(Object.entries(TYPE_ID_POSITIONS))("is the type's id in a %s, whatever its value", (_, make) => {
    const before = make({ node_type: "note" });
    const after = make({ node_type_id: "note" });
    expect(safeFixes(before)).toMatchObject([{ result: after }]);
    expect(convert(JSON.stringify(before)).text).toBe(JSON.stringify(after));
  });

  it.each([
    (metadata) => snapshot(metadata),
    (metadata) => snapshot(metadata, "output"),
    (metadata) => ({ success: true, data: { snapshot: snapshot(metadata) } }),
    (metadata) => ({ workflow_id: "w", node_states: snapshot(metadata).nodeStates }),
  ])("is the visual type in a snapshot (%#)", (make) => {
    expect(safeFixes(make({ node_type: "gateway" }))).toMatchObject([{ result: make({ visual_type: "gateway" }) }]);
  });

  it("is only a hint in a polled status", () => {
    expect(bare(polled({ node_type: "x" }))).toMatchObject([{ rule: "bare-node-type", severity: "hint" }]);
  });

  it("is removed beside the right key with the same value", () => {
    const [{ result }] = safeFixes(message({ node_type: "x", node_type_id: "x" }));
    expect(result).toEqual(message({ node_type_id: "x" }));
  });

  it.each(
    Object.entries({
      "conflicting values": message({ node_type: "x", node_type_id: "y" }),
      "an unknown visual type": snapshot({ node_type: "chat_output" }),
      "a visual type beside another id": withMetadata({ id: "calculator", node_type: "simple" }),
      "an unlisted position": flow([node("a.1")], [], { node_type: "x" }),
    }),
  )("has no automatic fix for %s", (_, value) => {
    expect(bare(value)).toMatchObject([{ rule: "bare-node-type", severity: "error" }]);
    expect(safeFixes(value)).toEqual([]);
  });

  it("is offered a move from a node, its data or the top of a job", () => {
    const home = { data: { metadata: { node_type_id: "x" } } };
    for (const stray of [{ node_type: "x" }, { data: { node_type: "x" } }]) {
      const [{ fixes }] = bare(flow([{ id: "a", type: "universalNode", ...stray }]));
      expect(fixes[0]).toMatchObject({ safe: false, result: { nodes: [home] } });
    }
    expect(bare(job({ node_type: "x" }))[0].fixes[0].result).toEqual(job(home.data));
  });

  it("is moved into a job's metadata where PHP wrote that as an empty list", () => {
    const [{ fixes }] = bare(job({ node_type: "x", metadata: [] }));
    expect(fixes[0].result).toEqual(job({ metadata: { node_type_id: "x" } }));
  });

  it("is never renamed to a key that nothing reads, beside a job's other type", () => {
    const value = job({ node_type: "x", metadata: { node_type_id: "y" } });
    const [{ fixes }] = bare(value);
    expect([safeFixes(value), fixes.filter(({ result }) => "node_type_id" in result)]).toEqual([[], []]);
    expect(fixes.map(({ result }) => result.metadata.node_type_id)).toEqual(expect.arrayContaining(["x", "y"]));
  });

  it.each([
    flow([node("a.1", { filter: { node_type: "article" } })]),
    withMetadata({ id: "a", config: { node_type: "article" } }),
    flow([{ ...node("a.1"), data: { ...node("a.1").data, extensions: { mine: { node_type: "x" } } } }]),
    flow([node("a.1")], [], { thirdPartySettings: { mine: { node_type: "x" } } }),
    job({ input_data: { node_type: "article" } }),
    { nodeId: "a.1", output: { nodeId: "b", output: 1, node_type: "article" } },
    { execution_id: "x", node_id: "a.1", status: "completed", data: { result: { node_type: "article" } } },
    { ...snapshot({}), initialInput: { node_type: "article" } },
    { ...message({}), toolArtifacts: [{ node_type: "article" }] },
  ])("is somebody's own data (%#)", (value) => {
    expect(bare(value)).toMatchObject([{ rule: "bare-node-type-in-data", severity: "hint" }]);
    expect(convert(JSON.stringify(value)).edits).toEqual([]);
  });

  it.each([
    message({ node_type: 3 }),
    snapshot({}, "node_type"),
    { jobs: [job({})], node_statuses: { node_type: "completed" } },
    withMetadata({ id: "a", configSchema: { properties: { node_type: { type: "string" } } } }),
  ])("is not a type at all (%#)", (value) => expect(bare(value)).toEqual([]));
});
