import { describe, expect, it } from "vitest";
import { check } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { chain, changed, dsl, inBoth, loop, LOOP_EDGES, LOOP_NODES, team, without } from "./fixtures";

const refer = (ids) => `Take ${ids.map((id) => `{${id}@content}`).join("")}`;
const agent = (name, ...ids) => [`Agent:${name}`, { sys_prompt: refer(ids), tools: [] }];
const say = (name, ...ids) => [`Message:${name}`, { content: [refer(ids)] }];
const code = (name, id) => [`CodeExec:${name}`, { arguments: { x: `${id}@content` } }];
const inside = ([id, form = {}], parent) => [id, form, parent];
const fork = (name, yes, no, subject = "sys.query") => [
  `Switch:${name}`,
  { conditions: [{ items: [{ cpn_id: subject, operator: "empty" }], to: [yes] }], end_cpn_ids: [no] },
];

/** Each path is a row of names, as in "begin A B". A Switch's edges come from its routes. */
function flow(nodes, ...paths) {
  const idOf = (name) => nodes.find(([id]) => id.endsWith(`:${name}`))?.[0] ?? name;
  const rows = paths.map((path) => path.split(" ").map(idOf));
  const edges = rows.flatMap((row) => row.slice(1).map((id, index) => [row[index], id]));
  for (const [id, form] of nodes.filter(([id]) => id.startsWith("Switch:")))
    edges.push([id, form.conditions[0].to[0], "Case 1"], [id, form.end_cpn_ids[0], "end_cpn_ids"]);
  return dsl([["begin"], ...nodes], edges);
}

/** The findings, each once, which must not depend on which copies the file has. */
function verdictsOn(value) {
  const [full, ...others] = [value, without(value, "graph"), without(value, "components")].map((each) => {
    const findings = findingsOf(JSON.stringify(each), { rules: { "missing-components": "off" } });
    return [...new Set(findings.map(({ severity, rule, message }) => `${severity} ${rule} ${message}`))];
  });
  for (const other of others) expect(other).toEqual(full);
  return full;
}

const matching = (patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const [A, B] = ["Agent:A", "Agent:B"];
const ALTERNATIVES = [fork("S", A, B), agent("A"), agent("B")];
const AGGREGATOR = [
  "VariableAggregator:V",
  { groups: [{ group_name: "content", variables: [A, B].map((id) => ({ value: `${id}@content` })) }] },
];
const FORM = ["UserFillUp:F", { inputs: { name: { type: "line" } } }];
const LOOP = [["Loop:L", { maximum_loop_count: 3, logical_operator: "or" }], inside(["LoopItem:I"], "Loop:L")];
const looped = (nodes, ...paths) =>
  flow([...LOOP, ...nodes.map((node) => inside(node, "Loop:L"))], "begin L", ...paths);

describe("wiring that works", () => {
  it.each(
    Object.entries({
      "alternatives through an aggregator": flow(
        [...ALTERNATIVES, AGGREGATOR, say("M", AGGREGATOR[0])],
        "begin S",
        "A V M",
        "B V",
      ),
      "a join of equal branches": flow([agent("A"), agent("B"), say("M", A, B)], "begin A M", "begin B M"),
      "a join that refers to its longer branch": flow(
        [agent("A"), agent("B"), agent("C"), say("M", B, "Agent:C")],
        "begin C M",
        "begin A B M",
      ),
      "a script that reads the round before": looped([code("C", A), agent("A")], "I C A"),
      "a result from before a form": flow([agent("A"), FORM, say("M", A)], "begin A F M"),
      "a container's own outputs": loop(),
    }),
  )("is quiet on %s", (_, value) => {
    expect(verdictsOn(value)).toEqual([]);
  });
});

describe("unready-reference", () => {
  it.each([
    ["a later node", flow([agent("A", B), agent("B")], "begin A B"), /^warning .* comes later.* drops "Agent:A"/],
    ["a later node, in a script", flow([code("C", B), agent("B")], "begin C B"), /^warning .* comes out empty/],
    ["a later node, in a loop", looped([agent("A", B), agent("B")], "I A B"), /^warning .* comes later/],
    ["the node itself", flow([agent("A", A)], "begin A"), /^warning .* its own result/],
    ["a parallel node", flow([agent("A"), agent("B", A)], "begin A", "begin B"), /^warning .* parallel.* empty/],
    ["another branch", flow([fork("S", A, B), agent("A"), agent("B", A)], "begin S"), /^warning .* does not take/],
    [
      "a node that starts with it",
      flow([agent("A"), agent("B", A)], "begin A B", "begin B"),
      /^warning .* both at once/,
    ],
    [
      "a node that a branch skips",
      flow([fork("S", A, B), agent("A"), agent("B", A)], "begin S", "A B"),
      /^warning .* Some branches/,
    ],
    [
      "alternatives, in a Message",
      flow([...ALTERNATIVES, say("M", A)], "begin S", "A M", "B M"),
      /^info .* VariableAggregator/,
    ],
    [
      "a node that is ahead by chance",
      flow([agent("A"), agent("B"), say("M", A)], "begin A", "begin B M"),
      /^info .* Go engine need not/,
    ],
    [
      "a node inside an Iteration",
      inBoth(loop(), "Message:After", (each) => (each.content = [refer(["Message:Inner"])])),
      /^info .* last item/,
    ],
  ])("reports %s", (_, value, pattern) => {
    expect(verdictsOn(value)).toEqual(matching([pattern]));
  });

  it("doubts a run through two Switches only if they test the same thing", () => {
    const make = (subject) =>
      flow(
        [fork("S", A, "Switch:T"), agent("A"), fork("T", B, "Message:M", subject), agent("B", A), say("M")],
        "begin S",
        "A T",
      );
    expect(verdictsOn(make("sys.query"))).toEqual(matching([/^info unready-reference/]));
    expect(verdictsOn(make("env.tone"))).toEqual(matching([/^warning unready-reference/]));
  });

  it("takes a sub-agent to run with its agent, which it does not hold back", () => {
    const value = JSON.stringify(team()).replaceAll("Help.", refer(["Message:Reply"]));
    expect(findingsOf(value).map(({ message }) => message)).toEqual(matching([/later.* empty/, /later.* empty/]));
  });

  it("connects a parallel node ahead of one that would wait for it", () => {
    const [{ fixes }] = findingsOf(flow([agent("A"), agent("B", A)], "begin B", "begin A"));
    expect(fixes).toMatchObject([{ title: 'Connect "Agent:A" to "Agent:B"' }]);
    expect(findingsOf(fixes[0].result)).toEqual([]);
  });
});

describe("unreachable-node", () => {
  it.each([
    ["a parked node", flow([say("M"), agent("A")], "begin M"), [/^info unreachable-node "Agent:A"/]],
    [
      "the first of a part that replies",
      flow([say("M"), agent("A"), say("N", A)], "begin M", "A N"),
      [/^warning unreachable-node "Agent:A"/],
    ],
    [
      "one that is referred to",
      flow([say("M", A), agent("A")], "begin M"),
      [/^warning unreachable-node/, /^warning unready-reference .* No run reaches/],
    ],
    [
      "a second Begin",
      flow([say("M"), ["Begin:Two"], say("N")], "begin M", "Two N"),
      [/^warning .*"Begin:Two".* starts only at "begin"/],
    ],
    [
      "what follows an ExitLoop",
      looped([["ExitLoop:E"], say("M")], "I E M"),
      [/^warning .* does not go on from "ExitLoop:E"/],
    ],
  ])("reports %s", (_, value, patterns) => {
    expect(verdictsOn(value).sort()).toEqual(matching(patterns));
  });

  it("restores a lost edge", () => {
    const lost = changed(chain(), ({ graph, components }) => {
      graph.edges.pop();
      components["Agent:Writer"].downstream = components["Message:Reply"].upstream = [];
    });
    expect(findingsOf(lost)).toMatchObject([{ severity: "warning", fixes: [{ result: chain() }] }]);
  });

  it("reports an error route that is not turned on", () => {
    const value = inBoth(team(), "Agent:Lead", (each) => (each.exception_method = ""));
    expect(findingsOf(value)).toMatchObject([{ message: expect.stringMatching(/"Message:Sorry".*"goto"/) }]);
  });

  it("reports a form that cannot be resumed", () => {
    const text = JSON.stringify(flow([FORM, say("M")], "begin F M")).replaceAll("UserFillUp:F", "ask");
    expect(findingsOf(text)).toMatchObject([{ rule: "unreachable-node", message: expect.stringMatching(/resumes/) }]);
  });
});

describe("repeated-join", () => {
  it.each([
    [
      "unequal branches",
      flow([agent("A"), agent("B"), agent("C"), say("M"), say("N")], "begin C M N", "begin A B M"),
      /after "Agent:C", and again after "Agent:B"/,
    ],
    [
      "a reference that no longer holds back",
      flow([FORM, agent("A"), say("M", A)], "begin F M", "F A M"),
      /"Message:M"/,
    ],
    ["two ends of a round", looped([say("M"), say("N"), say("O")], "I M", "I N O"), /both end a round of "Loop:L"/],
  ])("reports %s", (_, value, pattern) => {
    expect(verdictsOn(value)).toEqual(matching([new RegExp(`^warning repeated-join .*${pattern.source}`)]));
  });
});

describe("containers", () => {
  const working = () => looped([say("M")], "I M");

  it.each([
    ["no body", looped([]), /stops inside/],
    ["no count", inBoth(working(), "Loop:L", (each) => (each.maximum_loop_count = 0)), /runs no round/],
    ["no condition", inBoth(working(), "Loop:L", (each) => delete each.logical_operator), /takes as met/],
  ])("reports a Loop with %s", (_, value, pattern) => {
    expect(verdictsOn(value)).toEqual(matching([pattern]));
  });

  it("takes Parallel for an Iteration, which needs no start", () => {
    const folded = dsl(
      LOOP_NODES.filter(([id]) => id !== "IterationItem:Start"),
      [LOOP_EDGES[0], ["Iteration:Each", "Message:Inner"], LOOP_EDGES[2]],
    );
    for (const value of [loop(), folded])
      expect(verdictsOn(JSON.parse(JSON.stringify(value).replaceAll('"Iteration"', '"Parallel"')))).toEqual([]);
  });
});

it("still finds a later node past more branches than it can try", () => {
  const forks = Array.from({ length: 40 }, (_, n) => [
    fork(`S${n}`, `Message:M${n}`, n < 39 ? `Switch:S${n + 1}` : A),
    say(`M${n}`),
  ]);
  const rows = forks.slice(1).map((_, n) => `M${n} S${n + 1}`);
  const { findings } = check(
    JSON.stringify(flow([...forks.flat(), agent("A", B), agent("B")], "begin S0", ...rows, "A B")),
  );
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(
    Array(2).fill("warning unready-reference"),
  );
});
