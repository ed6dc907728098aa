import { describe, expect, it } from "vitest";
import { check, rename } from "../../../server/src";
import { edge, flow, node } from "../diff/flows";
import { clean, edited, merged, textOf } from "./sides";

const wiresOf = ({ edges }) => edges.map(({ source, target }) => `${source}>${target}`);
const idsOf = ({ nodes }) => nodes.map(({ id }) => id);
const renaming = (from, to) => (file) => Object.assign(file, JSON.parse(rename(textOf(file), from, to).text));
const adding = (id, data, source) => (file) => [
  file.nodes.push(node(id, 300, data)),
  file.edges.push(edge(source, id)),
];
const deleting = (id) => (file) => {
  file.nodes = file.nodes.filter((each) => each.id !== id);
  file.edges = file.edges.filter(({ source, target }) => source !== id && target !== id);
};
const bothWays = (first, second) => [
  [first, second],
  [second, first],
];

describe("ids", () => {
  it.each(bothWays(renaming("ask", "think"), adding("log", {}, "ask")))(
    "a rename carries the other side's new wires",
    (...edits) => {
      const file = clean(flow(), ...edits);
      expect(wiresOf(file)).toEqual(["read>think", "think>write", "think>log"]);
      expect(file.edges[2].id).toBe("e-think-log");
    },
  );

  it("two nodes that were added under one id both survive", () => {
    const { ours, notes, conflicts } = merged(
      flow(),
      adding("new1", { a: 1 }, "ask"),
      adding("new1", { a: 2 }, "read"),
    );
    expect(conflicts).toEqual([]);
    expect(ours.nodes.slice(3)).toMatchObject([
      { id: "new1", data: { a: 1 } },
      { id: "new2", data: { a: 2 } },
    ]);
    expect(wiresOf(ours).slice(2)).toEqual(["ask>new1", "read>new2"]);
    expect(notes).toEqual(['Both sides gave a node the id "new1". Theirs is now "new2".']);
  });

  it("like nodes that are wired differently are two, and so are their like neighbours", () => {
    const chain = (source) => (file) => [adding("a1", {}, source)(file), adding("b1", {}, "a1")(file)];
    expect(wiresOf(clean(flow(), chain("ask"), chain("read"))).slice(2)).toEqual([
      "ask>a1",
      "a1>b1",
      "read>a2",
      "a2>b2",
    ]);
  });

  it("identical additions become one, wherever they were put", () => {
    const elsewhere = (file) => [
      adding("new", { a: 1 }, "ask")(file),
      (file.nodes[3].position.x = 9),
      (file.edges[2].id = "x"),
    ];
    expect(idsOf(clean(flow(), adding("new", { a: 1 }, "ask"), elsewhere))).toEqual(["read", "ask", "write", "new"]);
    expect(wiresOf(clean(flow(), adding("new", { a: 1 }, "ask"), elsewhere))).toHaveLength(3);
  });

  it.each(bothWays(renaming("ask", "n1"), adding("n1", { a: 1 }, "ask")))(
    "a rename to an id that the other side added keeps both",
    (...edits) => {
      expect(idsOf(clean(flow(), ...edits)).sort()).toEqual(["n1", "n2", "read", "write"]);
    },
  );

  it("two wires that were added under one id both survive", () => {
    const wiring = (source, target) => (file) => file.edges.push({ id: "e3", source, target });
    expect(
      clean(flow(), wiring("read", "write"), wiring("write", "read"))
        .edges.slice(2)
        .map(({ id }) => id),
    ).toEqual(["e3", "e4"]);
  });

  it("two new ids for a node are a conflict", () => {
    const { ours, theirs, messages } = merged(flow(), renaming("ask", "a"), renaming("ask", "b"));
    expect([wiresOf(ours), wiresOf(theirs)]).toEqual([
      ["read>a", "a>write"],
      ["read>b", "b>write"],
    ]);
    expect(messages).toEqual(['Both sides renamed the node "ask": ours to "a", theirs to "b".']);
  });
});

describe("a deleted node", () => {
  it.each([
    ["edited it", (file) => (file.nodes[1].data.model = "big")],
    ["renamed it", renaming("ask", "think")],
    ["wired it", (file) => file.edges.push(edge("write", "ask"))],
    ["wired it", (file) => (file.edges[0].label = "rows")],
    ["used it in another node", (file) => (file.nodes[2].parentId = "ask")],
  ])("is a conflict if the other side %s, and either choice is that side", (deed, edit) => {
    const { ours, theirs, messages } = merged(flow(), deleting("ask"), edit);
    expect(messages).toEqual([`Our side deleted the node "ask" ("Ask"), and theirs ${deed}.`]);
    expect([idsOf(ours), ours.edges, ours.nodes[1].parentId]).toEqual([["read", "write"], [], undefined]);
    expect(theirs).toEqual(edited(flow(), edit));
  });

  it("comes back with what was deleted around it", () => {
    const edit = (file) => (file.nodes[1].data.model = "big");
    expect(merged(flow(), edit, (file) => ["read", "ask"].forEach((id) => deleting(id)(file))).ours).toEqual(
      edited(flow(), edit),
    );
  });

  it("is no conflict if the other side only cut a wire of it", () => {
    expect(clean(flow(), deleting("ask"), (file) => file.edges.pop())).toEqual(edited(flow(), deleting("ask")));
  });
});

describe("a wire", () => {
  it("that each side moved elsewhere is a conflict", () => {
    const base = edited(flow(), (file) => file.nodes.push(node("a", 300), node("b", 400)));
    const { ours, theirs, messages } = merged(
      base,
      (file) => (file.edges[1].target = "a"),
      (file) => (file.edges[1].target = "b"),
    );
    expect([wiresOf(ours)[1], wiresOf(theirs)[1], ours.edges.length]).toEqual(["ask>a", "ask>b", 2]);
    expect(messages).toEqual([
      'Both sides moved the wire "ask" → "write": ours to "ask" → "a", theirs to "ask" → "b".',
    ]);
  });

  it("that one side moved keeps its id and its place", () => {
    const move = (file) => (file.edges[0].target = "write");
    expect(clean(flow(), (file) => (file.name = "x"), move).edges).toEqual(edited(flow(), move).edges);
  });

  it("that was removed and edited is a conflict", () => {
    const { messages } = merged(
      flow(),
      (file) => (file.edges[1].label = "x"),
      (file) => file.edges.pop(),
    );
    expect(messages).toEqual(['Their side removed the wire "ask" → "write", and ours edited it.']);
  });
});

it("keeps a parent before its child when their side moved it there", () => {
  const nest = (file) => file.nodes.push({ ...file.nodes.shift(), parentId: "write" });
  expect(idsOf(clean(flow(), (file) => (file.nodes[0].data.path = "x"), nest))).toEqual(["ask", "write", "read"]);
});

it("does not put an edit on a node that the other side replaced", () => {
  const replace = (file) =>
    Object.assign(file.nodes[1], { type: "script", data: { label: "Ask", model: "small", code: "1" } });
  expect(merged(flow(), replace, (file) => (file.nodes[1].data.model = "big")).messages).toEqual([
    'Our side replaced the node "ask" ("Ask") with one of another type, and theirs edited it.',
  ]);
});

describe("ComfyUI", () => {
  const slots = (names, key) => names.map((name) => ({ name, type: "INT", [key]: null }));
  const comfyNode = (id, inputs = ["a", "b"]) => ({
    ...{ id, type: "Custom", pos: [id, 0], size: [1, 1], flags: {}, order: id, mode: 0, properties: {} },
    ...{ inputs: slots(inputs, "link"), outputs: slots(["out"], "links"), widgets_values: ["x"] },
  });
  const link = (source, target, input) => (file) => {
    const [from, to] = [source, target].map((id) => file.nodes.find((each) => each.id === id));
    const [id, slot] = [++file.last_link_id, to.inputs.findIndex(({ name }) => name === input)];
    file.links.push([id, source, 0, target, slot, "INT"]);
    to.inputs[slot].link = id;
    (from.outputs[0].links ??= []).push(id);
  };
  const base = edited(
    {
      last_node_id: 3,
      last_link_id: 0,
      nodes: [1, 2, 3].map((id) => comfyNode(id)),
      links: [],
      groups: [],
      version: 0.4,
    },
    link(1, 2, "a"),
  );
  const linksOf = ({ nodes, links }) =>
    links.map(([id, source, , target, slot]) => {
      const [from, to] = [source, target].map((each) => nodes.find((node) => node.id === each));
      expect([to.inputs[slot].link, from.outputs[0].links.includes(id)]).toEqual([id, true]);
      return `${id}: ${source}>${target}.${to.inputs[slot].name}`;
    });
  const unlink = (file) => Object.assign(file, { links: [], nodes: [1, 2, 3].map((id) => comfyNode(id)) });

  it("renumbers their node and link in all three records, and raises the counters", () => {
    const add = (input) => (file) => [file.nodes.push(comfyNode(++file.last_node_id)), link(1, 4, input)(file)];
    const file = clean(base, add("a"), add("b"));
    expect(linksOf(file)).toEqual(["1: 1>2.a", "2: 1>4.a", "3: 1>5.b"]);
    expect([file.last_node_id, file.last_link_id, file.nodes[0].outputs[0].links]).toEqual([5, 3, [1, 2, 3]]);
  });

  it.each(bothWays(unlink, link(1, 3, "a")))(
    "combines a removed link with a new one from the same output",
    (...edits) => {
      const file = clean(base, ...edits);
      expect([linksOf(file), file.nodes[0].outputs[0].links, file.nodes[1].inputs[0].link]).toEqual([
        ["2: 1>3.a"],
        [2],
        null,
      ]);
    },
  );

  it.each(bothWays((file) => [unlink(file), link(1, 2, "a")(file)], link(2, 3, "a")))(
    "sees through a link that was drawn again",
    (...edits) => {
      expect(linksOf(clean(base, ...edits)).map((each) => each.slice(3))).toEqual(["1>2.a", "2>3.a"]);
    },
  );

  it("follows a slot that the other side shifted", () => {
    const shift = (file) => file.nodes[2].inputs.unshift({ name: "first", type: "INT", link: null });
    expect(linksOf(clean(base, shift, link(2, 3, "b")))[1]).toBe("2: 2>3.b");
  });

  it("finds two wires into one input", () => {
    const { ours, theirs, messages } = merged(base, link(1, 3, "a"), link(2, 3, "a"));
    expect([linksOf(ours).slice(1), linksOf(theirs).slice(1)]).toEqual([["2: 1>3.a"], ["3: 2>3.a"]]);
    expect(messages).toEqual(['Both sides wired "3.a", which takes one wire: ours from "1.out", theirs from "2.out".']);
  });

  it("does not unite widget values, which go by their place", () => {
    const push = (value) => (file) => file.nodes[0].widgets_values.push(value);
    expect(merged(base, push("a"), push("b")).conflicts).toHaveLength(1);
  });

  it("keeps the groups of both sides", () => {
    const group = (title) => (file) => file.groups.push({ id: 1, title, bounding: [0, 0, 9, 9] });
    expect(clean(base, group("A"), group("B")).groups).toMatchObject([
      { id: 1, title: "A" },
      { id: 2, title: "B" },
    ]);
  });
});

describe("an error that neither side had", () => {
  const prompt = (inputs) => ({ class_type: "Custom", inputs });
  const base = { 1: prompt({ n: 1 }), 2: prompt({ n: 2 }), 3: prompt({ a: ["1", 0], b: ["2", 0] }) };
  const edits = [(file) => (file[1].inputs.from = ["2", 0]), (file) => (file[2].inputs.from = ["1", 0])];

  it("is a conflict, with a choice between the sides where that cures it", () => {
    const { conflicts, ours, theirs } = merged(base, ...edits);
    expect(conflicts).toEqual([{ kind: "error", message: expect.stringMatching(/neither has alone: .* \[cycle\]$/) }]);
    expect([ours, theirs]).toEqual(edits.map((edit) => edited(base, edit)));
  });

  it("is told from one that a side had", () => {
    const dangle = (file) => (file[3].inputs.a = ["9", 0]);
    const file = clean(base, (each) => (each[2].inputs.n = 5), dangle);
    expect(check(textOf(file)).findings.map(({ rule }) => rule)).toContain("dangling-edge");
  });
});
