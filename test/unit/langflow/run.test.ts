import { describe, expect, it } from "vitest";
import { findingsOf } from "../../support/harness";
import { A, B, component, edge, field, flow, from, into, output, summary } from "./build";

const [IN, OUT, SECOND] = ["ChatInput-iiiii", "ChatOutput-ooooo", "ChatOutput-sssss"];
const join = (source, target, name, fieldName) => edge(from(source, name), into(target, fieldName));
const nodesOf = (...ids) => ids.map((id) => component(id));

describe("which nodes run", () => {
  it("runs what follows the start, and what that needs", () => {
    const edges = [join(IN, B), join(A, B, "message", "context"), join(B, OUT)];
    expect(summary(flow(edges, nodesOf(IN, A, B, OUT)))).toEqual([]);
  });

  it("runs everything when nothing can start", () => {
    expect(summary(flow([join(B, OUT)], nodesOf("TextInput-ttttt", B, OUT)))).toEqual([]);
  });

  it("warns when the run reaches no output, and only tells of a second", () => {
    expect(summary(flow([join(IN, A), join(B, OUT)], nodesOf(IN, A, B, OUT)))).toEqual([
      "warning unreachable-node /data/nodes/3/id",
    ]);
    expect(summary(flow([join(IN, OUT), join(B, SECOND)], nodesOf(IN, OUT, B, SECOND)))).toEqual([
      "info unreachable-node /data/nodes/3/id",
    ]);
  });

  it("follows a Listen, which needs no edge", () => {
    const listen = "Listen-lllll";
    expect(summary(flow([join(IN, A), join(listen, OUT)], nodesOf(IN, A, listen, OUT)))).toEqual([]);
  });

  it("gives no error for a branch that the run leaves out", () => {
    const needy = component(B, { context: field({ type: "other", required: true }) });
    const fedFrom = (id) =>
      summary(flow([join(IN, OUT), join(id, B)], [needy, ...nodesOf(IN, OUT, ...(id === A ? [A] : []))]));
    expect([fedFrom(IN), fedFrom(A)].flat()).toEqual(
      ["error", "warning"].map((severity) => `${severity} missing-input /data/nodes/0/data/node/template/context`),
    );
  });
});

describe("inputs", () => {
  it.each([
    ["ChatInput-jjjjj", 1],
    ["Webhook-wwwww", 0],
  ])("warns of %s beside a Chat Input", (id, loser) => {
    expect(summary(flow([], nodesOf(IN, id)))).toEqual([`warning second-input /data/nodes/${loser}/id`]);
  });

  const named = (id, type) => ({ ...component(id), data: { ...component(id).data, type } });

  it.each(["ChatInput", "Webhook"])("renames a %s whose id does not get the request", (type) => {
    const findings = findingsOf(
      flow([edge({ ...from("question"), dataType: type }, into(OUT))], [named("question", type), component(OUT)]),
    );
    expect(findings).toMatchObject([{ rule: "misleading-id", pointer: "/data/nodes/0/id" }]);
    const { result } = findings[0].fixes[0];
    expect([result.data.edges[0].source, summary(result)]).toEqual([expect.stringMatching(`^${type}-`), []]);
  });

  it("knows that later releases go by the type", () => {
    expect(summary({ ...flow([], [named("question", "ChatInput")]), last_tested_version: "1.10.0" })).toEqual([]);
  });

  it("warns of a Text Input that takes the start", () => {
    expect(summary(flow([], nodesOf("TextInput-chat_history", IN)))).toEqual([
      "warning misleading-id /data/nodes/0/id",
    ]);
  });

  it("lets several edges enter only a list", () => {
    const entering = (list) =>
      flow([join(A, B), join(IN, B)], [...nodesOf(A, IN), component(B, { question: field({ list }) })]);
    expect([summary(entering(false)), summary(entering(true))]).toEqual([["error crowded-input /data/edges/1"], []]);
  });

  it("takes a repeated edge for one, and can remove it from a required input", () => {
    const nodes = [component(A), component(B, { question: field({ required: true }) })];
    expect(findingsOf(flow([join(A, B), { ...join(A, B), id: "again" }], nodes))).toMatchObject([
      { rule: "duplicate-edge", fixes: [{ result: flow([join(A, B)], nodes) }] },
    ]);
  });
});

describe("a Loop", () => {
  const LOOP = "LoopComponent-lllll";
  const loop = component(
    LOOP,
    { data: field({ type: "other" }) },
    { outputs: [output("item", { allows_loop: true }), output("done")] },
  );
  const EDGES = {
    list: edge(from(A), { ...into(LOOP, "data"), type: "other" }),
    item: join(LOOP, B, "item"),
    back: edge(from(B), from(LOOP, "item")),
    done: join(LOOP, OUT, "done"),
  };
  const looping = (changes) =>
    summary(flow(Object.values({ ...EDGES, ...changes }).filter(Boolean), [loop, ...nodesOf(A, B, OUT)]));

  it.each([
    ["passes when whole", {}, []],
    ["needs its list", { list: null }, ["error missing-input /data/nodes/0/data/node/template/data"]],
    ["needs the edge back", { back: null }, ["error broken-loop /data/nodes/0/data/node/outputs/0"]],
    ["needs the edge out", { item: null }, ["error broken-loop /data/edges/1"]],
    ["cannot start its body from done", { item: join(LOOP, B, "done") }, ["error broken-loop /data/edges/2"]],
  ])("%s", (_, changes, expected) => expect(looping(changes)).toEqual(expected));
});

describe("an If-Else", () => {
  const IF = "ConditionalRouter-rrrrr";
  const router = component(IF, {}, { outputs: [output("true_result"), output("false_result")] });
  const branches = [join(IF, A, "true_result"), join(IF, B, "false_result"), join(A, OUT)];
  const nodes = [router, ...nodesOf(A, B, OUT, SECOND)];
  const merging = flow([...branches, join(B, OUT, "message", "context"), join(OUT, SECOND)], nodes);

  it("passes branches that stay apart", () => expect(summary(flow([...branches, join(B, SECOND)], nodes))).toEqual([]));

  it("warns at the first node that both reach, in the releases that stop it", () => {
    const found = ["1.10.0", "1.10.1"].map((last_tested_version) => summary({ ...merging, last_tested_version }));
    expect(found).toEqual([["warning merged-branches /data/nodes/3/id"], []]);
  });
});
