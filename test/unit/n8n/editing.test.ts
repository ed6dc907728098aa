import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { apply, deleteNodes, diff, downstream, exportWorkflow, formatDiff, merge, rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { sceneOf } from "../../../server/src/views/drawing/scene";
import { accept } from "../../support/merging";
import { AI, CATALOGUE, flow, main, node, sample, text, to, uuid, chain } from "./build";

const edited = (value, edits, options) => JSON.parse(apply(text(value), edits, options).text);
const changed = (value, change) => {
  const copy = structuredClone(value);
  change(copy);
  return copy;
};
const changes = (before, after) => formatDiff(diff(text(before), text(after)), "text");
const merged = (...values) => merge(...values.map(text));

const agent = flow(
  [
    node("Start", "manualTrigger"),
    node("Model", `${AI}lmChatOpenAi`),
    node("Agent", `${AI}agent`),
    node("Check", "if"),
  ],
  { Start: main(["Agent"]), Model: { ai_languageModel: [[to("Agent", "ai_languageModel")]] }, Agent: main(["Check"]) },
);
const fork = flow(
  ["Start", "A", "B", "C"].map((name) => node(name)),
  { Start: main(["A", "B", "C"]) },
);
const placed = (value, heights) =>
  changed(value, ({ nodes }) => nodes.forEach(({ name, position }) => (position[1] = heights[name] ?? position[1])));

describe("edits", () => {
  test("a wire goes in the place of its output, and leaves that place empty", () => {
    const wire = { source: "Check", target: "Agent", output: "false" };
    const looped = edited(agent, [{ op: "connect", ...wire }]);
    expect(looped.connections.Check).toEqual(main([], ["Agent"]));
    expect(edited(looped, [{ op: "disconnect", ...wire }]).connections.Check).toEqual(main([], []));
    expect(downstream(text(looped), ["Agent"])).toEqual(["Check"]);
  });

  test("a sub-node is connected by the type that its name tells", () => {
    const { connections } = edited(agent, [
      { op: "add", type: "n8n-nodes-base.gmailTool", title: "Mail" },
      { op: "connect", source: "Mail", target: "Agent" },
    ]);
    expect(connections.Mail).toEqual({ ai_tool: [[to("Agent", "ai_tool")]] });
    expect(() => edited(agent, [{ op: "connect", source: "Model", target: "Check", input: "main" }])).toThrow(
      "cannot feed",
    );
  });

  test("a catalogue gives a new node its name and newest version", () => {
    const add = { op: "add", type: "n8n-nodes-base.ledger" };
    const added = edited(fork, [add, add], { catalogues: [CATALOGUE] }).nodes.slice(4);
    expect(added.map(({ name, typeVersion }) => `${name} ${typeVersion}`)).toEqual(["My Ledger 2.1", "My Ledger1 2.1"]);
  });

  test("deleting takes all that is kept under a node's name or id", () => {
    const nodeGroups = [{ id: "g", name: "G", nodeIds: [uuid(1)] }];
    const after = JSON.parse(deleteNodes(text({ ...sample(), pinData: { Fetch: [] }, nodeGroups }), ["Fetch"]).text);
    expect(after).toMatchObject({ connections: { Start: main([]) }, nodeGroups: [] });
    expect([Object.keys(after.connections), after.pinData]).toEqual([["Start"], {}]);
  });

  test("copies have their own ids, and keep their wires and references among themselves", async () => {
    const cloned = await exportWorkflow(text(sample()), { context: "clone", nodes: ["Fetch", "Total"], seed: 1 });
    const { nodes, connections } = JSON.parse(cloned.text);
    expect(new Set(nodes.map(({ id }) => id)).size).toBe(5);
    expect([connections.Fetch1, nodes[4].parameters.jsCode]).toEqual([main(["Total1"]), "return $('Fetch1').all();"]);
  });

  test("a part that is set apart cannot replace the whole on import", async () => {
    const part = await exportWorkflow(text({ id: "w1", ...sample() }), {
      context: "subgraph-promote",
      nodes: ["Total"],
    });
    expect(Object.keys(JSON.parse(part.text))).toEqual(["nodes", "connections", "settings"]);
  });

  test("a sub-node is drawn under its user, and is not upstream of it", () => {
    const [model, user] = sceneOf(requireWorkflow(text(agent))).boxes.slice(1);
    expect(model.y).toBeGreaterThan(user.y + user.height);
    expect(downstream(text(agent), ["Model"])).toEqual([]);
  });
});

describe("diff", () => {
  test("the id tells a rename, whatever else changed", () => {
    const after = changed(JSON.parse(rename(text(sample()), "Fetch", "Bob's").text), ({ nodes }) =>
      Object.assign(nodes[1], { position: [7, 7], parameters: { url: "https://example.org" } }),
    );
    const { nodes, wires } = diff(text(sample()), text(after));
    expect([nodes.map(({ oldId, id }) => [oldId, id]), wires]).toEqual([[["Fetch", "Bob's"]], []]);
  });

  test("a like node with another id is a new one", () => {
    const after = changed(JSON.parse(rename(text(fork), "A", "D").text), ({ nodes }) => (nodes[1].id = uuid(9)));
    expect(diff(text(fork), text(after)).nodes.map(({ change }) => change)).toEqual(["removed", "added"]);
  });

  test("new ids, empty outputs and instance state are no difference", () => {
    const after = changed({ ...fork, versionId: "v", pinData: {} }, ({ nodes, connections }) => {
      nodes.forEach((each, index) => (each.id = uuid(index + 10)));
      connections.A = main([], null);
    });
    expect(diff(text(fork), text(after)).different).toBe(false);
  });

  test("a move is a difference only where it changes the order of branches", () => {
    expect(diff(text(fork), text(placed(fork, { A: 150 }))).different).toBe(false);
    expect(changes(fork, placed(fork, { A: 250 }))).toContain('order of branches: ["A","B","C"] → ["B","A","C"]');
  });

  test("in the old order of execution, it is the list that counts", () => {
    const [old, listed] = [fork, { ...fork, connections: { Start: main(["B", "A", "C"]) } }].map((each) => ({
      ...each,
      settings: {},
    }));
    expect([placed(old, { A: 250 }), listed].map((after) => diff(text(old), text(after)).different)).toEqual([
      false,
      true,
    ]);
  });
});

describe("merge", () => {
  test("a rename reaches the other side's new references and wires", () => {
    const ours = JSON.parse(rename(text(sample()), "Fetch", "Bob's").text);
    const theirs = changed(sample(), ({ nodes, connections }) => {
      nodes.push({ ...node("Log", "set", { a: "={{ $('Fetch').item }}" }), position: [0, 900] });
      connections.Fetch.main[0].push(to("Log"));
    });
    const result = merged(sample(), ours, theirs);
    expect([result.conflicts, JSON.parse(result.text)]).toEqual([
      [],
      JSON.parse(rename(text(theirs), "Fetch", "Bob's").text),
    ]);
  });

  test("each wire stays on its output, however the two sides leave the lists", () => {
    const outputs = fc.array(fc.option(fc.subarray(["A", "B", "C"])), { maxLength: 3 });
    const wiresOf = (lists) => lists.flatMap((names, index) => (names ?? []).map((name) => `${index} ${name}`));
    const holds = (...sides) => {
      const [base, ours, theirs] = sides.map(wiresOf);
      const kept = [...new Set([...ours, ...theirs])].filter(
        (wire) => !base.includes(wire) || (ours.includes(wire) && theirs.includes(wire)),
      );
      const result = merged(
        ...sides.map((lists, side) => ({
          ...fork,
          [`mark${side}`]: 1,
          connections: lists.length ? { Start: main(...lists) } : {},
        })),
      );
      const lists = JSON.parse(result.text).connections.Start?.main ?? [];
      expect(wiresOf(lists.map((list) => list?.map((each) => each.node))).sort()).toEqual(kept.sort());
    };
    fc.assert(fc.property(outputs, outputs, outputs, holds), { seed: 1, numRuns: 200 });
  });

  test("a wire follows its named output to the place that the other side gave it", () => {
    const routed = (keys, ...outputs) => {
      const rules = { values: keys.map((outputKey) => ({ outputKey })) };
      return flow([node("Route", "switch", { rules }, { typeVersion: 3 }), node("A"), node("B")], {
        Route: main(...outputs),
      });
    };
    const result = merged(
      routed(["a", "b"], ["A"]),
      routed(["a", "b"], ["A"], ["B"]),
      routed(["new", "a", "b"], [], ["A"]),
    );
    expect(JSON.parse(result.text).connections.Route).toEqual(main([], ["A"], ["B"]));
  });

  test("workflows in a list keep their own wires when the list grows", () => {
    const wiring = (connections) => ({ ...fork, id: "w1", connections: { ...fork.connections, ...connections } });
    const [other, ours, theirs] = [{ ...sample(), id: "w2" }, { A: main(["B"]) }, { B: main(["C"]) }];
    const result = merged([wiring({})], [wiring(ours)], [other, wiring(theirs)]);
    expect([result.conflicts, JSON.parse(result.text)]).toEqual([[], [other, wiring({ ...ours, ...theirs })]]);
  });

  test("two new nodes with one id both stay", () => {
    const adding = (name) => changed(fork, ({ nodes }) => nodes.push({ ...node(name), id: "5", position: [0, 0] }));
    const { text: result, conflicts } = merged(fork, adding("D"), adding("E"));
    expect([
      conflicts,
      JSON.parse(result)
        .nodes.slice(4)
        .map(({ id }) => id),
    ]).toEqual([[], ["5", "6"]]);
  });

  test("a new order of branches outranks a nudge, and two new orders conflict", () => {
    const theirs = placed(fork, { A: 250 });
    const calm = merged(fork, placed(fork, { A: 110 }), theirs);
    expect([calm.conflicts, JSON.parse(calm.text)]).toEqual([[], theirs]);

    const [ours, rival] = [placed(fork, { B: 50 }), placed(fork, { B: 350 })];
    const { text: result, conflicts } = merged(fork, ours, rival);
    expect(conflicts.map(({ message }) => message)).toEqual([
      'Both sides changed the order of the branches after "Start".',
    ]);
    expect(["ours", "theirs"].map((side) => JSON.parse(accept(result, side)))).toEqual([ours, rival]);
  });

  test("connections that cannot be read as wires are never merged by guesswork", () => {
    const sides = [{ A: main(["B"]) }, { B: { main: [to("C")] } }].map((more) => ({
      ...fork,
      connections: { ...fork.connections, ...more },
    }));
    expect(merged(fork, ...sides).conflicts).toHaveLength(1);
  });
});

test.each([
  ["escapes", (code) => `\\u${code}`],
  ["escapes in capitals", (code) => `\\u${code.toUpperCase()}`],
  ["plain characters", (code) => String.fromCharCode(parseInt(code, 16))],
])("new text is written in %s, as the rest of the file is", (_, write) => {
  const spelt = (name) =>
    text(chain(node(name), node("Résumé", "code", { jsCode: `return $('${name}').all();` }))).replace(
      /[^\0-\x7f]/g,
      (character) => write(character.charCodeAt(0).toString(16).padStart(4, "0")),
    );
  expect(rename(spelt("Fetch"), "Fetch", "Café 🙂").text).toBe(spelt("Café 🙂"));
});
