import { describe, expect, it } from "vitest";
import { add, apply, check, connect, diff, disconnect, get, outline, set } from "../../../server/src";
import { SAMPLES } from "../../support/samples";

const faultsOf = (text) =>
  check(text)
    .findings.filter(({ severity, rule }) => /error|warning/.test(severity) && rule !== "frontend-field")
    .map(({ rule }) => rule);
const built = (dialect, edits, options = {}) => apply("", edits, { dialect, ...options });
const adding = (...types) => types.map((type) => ({ op: "add", type }));

describe.each(Object.entries(SAMPLES))("%s", (dialect, text) => {
  const [{ nodes, wires }] = JSON.parse(outline(text, { format: "json" })).graphs;
  const last = nodes.find(({ id }) => id === wires.at(-1).target);

  it("takes a wire away and puts it back, by the names of its outline", () => {
    const cut = apply(text, [{ op: "disconnect", ...wires[0] }]).text;
    expect(diff(text, cut).wires.map(({ change }) => change)).toEqual(["removed"]);
    const restored = diff(text, apply(cut, [{ op: "connect", ...wires[0] }]).text);
    // A sample's edges are bare, and a new one has all that the editor would write.
    const others = [...restored.nodes, ...restored.values, ...restored.wires.flatMap(({ values }) => values)];
    expect(others.filter(({ change }) => change !== "added")).toEqual([]);
    expect(restored.wires.filter(({ change }) => change !== "changed")).toEqual([]);
  });

  it.each([
    ["its own file", undefined],
    ["another", text],
  ])("adds a node like one in %s, alone and with its title", (_, like) => {
    const { text: after, added } = add(text, last.type ?? "step", { title: "Second", like });
    const changes = diff(text, after);
    expect([changes.wires, changes.nodes.map(({ change, id }) => [change, id])]).toEqual([[], [["added", added[0]]]]);
    expect(get(after, "Second")).toMatchObject({ id: added[0], wires: [] });
    expect(
      faultsOf(after).filter(
        (rule) => !/^(?:missing-input|empty-input|un\w+-node|extra-start|missing-end|no-output-node)$/.test(rule),
      ),
    ).toEqual([]);
  });

  it("writes nothing for a value that is already there", () => {
    for (const { id, settings } of nodes) {
      for (const [name, value] of Object.entries(settings))
        if (value !== null) expect(set(text, id, name, value, { dialect }).edits).toEqual([]);
    }
  });
});

describe("RAGFlow", () => {
  const { text } = built("ragflow", [
    ...adding("Begin"),
    { op: "add", type: "Agent", id: "Agent:Writer" },
    { op: "add", type: "Message", title: "Reply" },
    { op: "set", node: "Agent:Writer", setting: "llm_id", value: "model" },
    { op: "set", node: "Reply", setting: "content[0]", value: "{Agent:Writer@content}" },
    { op: "connect", source: "begin", target: "Agent:Writer" },
    { op: "connect", source: "Agent:Writer", target: "Reply" },
  ]);

  it("is built in both of its copies", () => {
    expect(faultsOf(text)).toEqual([]);
    expect(JSON.parse(text).components.begin.downstream).toEqual(["Agent:Writer"]);
  });

  it("gets a container with its start, and nodes inside that", () => {
    const edits = [
      { op: "add", type: "Iteration", title: "Each" },
      { op: "add", type: "Message", id: "Message:In", parent: "Each" },
    ];
    const { text: after, added } = apply(text, edits);
    const children = Object.entries(JSON.parse(after).components).filter(([, { parent_id }]) => parent_id === added[0]);
    expect(children.map(([id]) => id.split(":")[0])).toEqual(["IterationItem", "Message"]);
    expect(faultsOf(after)).not.toContain("graph-drift");
  });

  it("changes a nested value in both, and no other byte", () => {
    expect(set(text, "Agent:Writer", "prompts[0].content", "Hello").text).toBe(text.replaceAll("{sys.query}", "Hello"));
    expect(set(text, "Agent:Writer", "temperature", 0.5).text.match(/"temperature": 0.5/g)).toHaveLength(2);
  });

  it.each([
    ["temperature", 7, /must be at most 1/],
    ["prompts[0].contnet", "x", /Did you mean "content"/],
    ["prompts[5]", "x", /It has 1 item/],
  ])("refuses %s = %j", (name, value, reason) => {
    expect(() => set(text, "Agent:Writer", name, value)).toThrow(reason);
  });
});

describe.each(["comfyui", "comfyui-api"])("wiring in %s", (dialect) => {
  const { text, notes } = built(dialect, [
    ...adding(
      "LoadImage",
      "ImageInvert",
      "ImageInvert",
      "SaveImage",
      "EmptyLatentImage",
      "KSampler",
      "CLIPTextEncode",
      "PrimitiveInt",
    ),
    ...[
      ["1", "2"],
      ["2", "3"],
      ["3", "4"],
    ].map(([source, target]) => ({ op: "connect", source, target })),
  ]);

  it("says what the new nodes still need", () => {
    expect(notes).toContain('"1" still needs a value for "image".');
    expect(notes.join()).not.toContain('"2" still needs');
  });

  it("replaces the wire of an input that takes one, and says so", () => {
    const result = connect(text, "1", "4");
    expect(result.notes[1]).toBe('That input takes one wire, so this replaced the one from "3.IMAGE".');
    expect(get(result.text, "4").wires).toEqual([{ source: "1", output: "IMAGE", target: "4", input: "images" }]);
  });

  it("feeds a widget", () => {
    const { text: after } = connect(text, "8", "6", { input: "steps" });
    expect([get(after, "8").wires[0].input, faultsOf(after).includes("link-mismatch")]).toEqual(["steps", false]);
  });

  it.each([
    [["5", "4"], /No output of "5" \("LATENT"\) fits/],
    [["5", "4", { input: "images" }], /cannot feed the input "images"/],
    [["3", "2"], /closes a cycle/],
    [["7", "6"], /Name the input: "positive" or "negative"/],
    [["1", "4", { output: "IMAG" }], /no output "IMAG". Did you mean "IMAGE"/],
    [["ImageInvert", "4"], /2 nodes are called "ImageInvert". Use an id: "2" or "3"/],
  ])("refuses %j", (args, reason) => {
    expect(() => connect(text, ...args)).toThrow(reason);
  });

  it("names the wires that there are, for one that is not", () => {
    expect(() => disconnect(text, "1", "2", { output: "MASK" })).toThrow(/There is: "1.IMAGE" → "2.image"/);
    expect(() => add(text, "KSamplr")).toThrow(/Did you mean "KSampler"/);
  });
});

it("builds a Flowise chatflow with its mirrors", () => {
  const { text } = built("flowise", [
    ...adding("chatOpenAI", "bufferMemory", "conversationChain"),
    ...["chatOpenAI_0", "bufferMemory_0"].map((source) => ({ op: "connect", source, target: "conversationChain_0" })),
  ]);
  expect([faultsOf(text), get(text, "conversationChain_0", "model")]).toEqual([[], "{{chatOpenAI_0.data.instance}}"]);
});

it("builds a Langflow node from the catalogue, and gives a prompt the fields of its new variables", () => {
  const template = {
    _type: "Component",
    code: { type: "code", value: "pass" },
    template: { type: "prompt", value: "" },
  };
  const catalogues = [{ prompts: { Prompt: { template, outputs: [{ name: "prompt", types: ["Message"] }] } } }];
  const { text, added } = built("langflow", adding("Prompt"), { catalogues });
  expect(added[0]).toMatch(/^Prompt-\w{5}$/);
  const after = set(text, added[0], "template", "Hello {name}").text;
  expect([get(after, added[0], "name"), faultsOf(after)]).toEqual(["", []]);
  const fromDatabase = after.replace('"load_from_db": false', '"load_from_db": true');
  expect(set(fromDatabase, added[0], "name", "WHO").notes).toEqual([expect.stringContaining("global variable")]);
  expect(() => built("langflow", adding("Prompt"))).toThrow(/your server's catalogue/);
});

it("gives a Flowise model its settings, and a node in an iteration all that puts it there", () => {
  const { text } = built("flowise", [
    ...adding("startAgentflow", "iterationAgentflow"),
    { op: "connect", source: "Start", target: "Iteration" },
    { op: "add", type: "llmAgentflow", title: "Ask", parent: "Iteration" },
    { op: "set", node: "Ask", setting: "llmModel", value: "chatOpenAI" },
    { op: "set", node: "Ask", setting: "llmModelConfig.modelName", value: "small" },
  ]);
  expect(get(text, "Ask", "llmModelConfig")).toMatchObject({
    llmModel: "chatOpenAI",
    modelName: "small",
    credential: "",
  });
  expect(faultsOf(text)).not.toContain("extra-start");
  expect(set(text, "Ask", "llmModel", "chatAnthropic").notes).toContainEqual(
    expect.stringContaining("the earlier choice"),
  );
});

it.each(Object.entries(SAMPLES))(
  "a %s file that starts from nothing is recognised once it has a node",
  (dialect, like) => {
    const [{ nodes }] = JSON.parse(outline(like, { format: "json" })).graphs;
    const { type = "step" } = nodes.find((node) => !/^[\da-f-]{36}$/.test(node.type));
    expect(check(add("", type, { dialect, like }).text).dialect).toBe(dialect);
  },
);
