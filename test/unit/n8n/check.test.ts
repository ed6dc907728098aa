import { describe, expect, test } from "vitest";
import { check, convert, exportWorkflow, fix, requires, scrub } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { AI, CATALOGUE, chain, flow, main, node, sample, text, to, uuid } from "./build";

const summary = (value, options) => findingsOf(value, options).map(({ rule, severity }) => `${rule} ${severity}`);
const mended = (value, options) => JSON.parse(fix(text(value), { unsafe: true, ...options }).text);
const wired = (connections, type = "set") => flow([node("A", type), node("B"), node("C")], connections);

describe("recognition", () => {
  const broken = wired({ A: main(["Gone"]) });
  test.each([
    ["a download", broken, ""],
    ["an export", [sample(), broken], "/1"],
    ["a page of the API", { data: [broken], nextCursor: null }, "/data/0"],
    ["a template", { id: 1, workflow: broken }, "/workflow"],
    [
      "a template in its listing",
      { workflow: { nodes: [{ name: "n8n-nodes-base.set" }], workflow: broken } },
      "/workflow/workflow",
    ],
  ])("%s is read", (_, value, base) => {
    const { dialect, findings } = check(text(value));
    expect([dialect, findings.map(({ pointer }) => pointer)]).toEqual(["n8n", [`${base}/connections/A/main/0/0/node`]]);
  });

  test.each([
    ["a node's description", { node: "n8n-nodes-base.set", nodes: [] }],
    ["a list of types", { nodes: [{ name: "Set", type: "n8n-nodes-base.set" }] }],
    ["another editor's file", { nodes: [{ name: "a", type: "source" }], connections: {} }],
    ["a catalogue", CATALOGUE],
  ])("%s is left alone", (_, value) => expect(check(text(value)).dialect).toBeUndefined());

  test("text after the closing brace is a syntax error", () => {
    expect(summary(`${text(sample())}\nHope this helps`)).toEqual(["syntax-error error"]);
  });
});

describe("wiring", () => {
  test("loops, empty outputs, loose nodes and old state are harmless", () => {
    const value = wired({ A: main(null, [], ["A", "B"]), B: main(["A"]) });
    expect(summary({ ...value, staticData: { "node:Gone": {} } })).toEqual([]);
  });

  const sound = { A: main(["B", "C"]) };
  test.each([
    ["ids for names", { [uuid(0)]: main([uuid(1), uuid(2)]) }],
    ["a missing array level", { A: { main: [to("B"), to("C")] } }],
    ["an array level too many", { A: { main: [[[to("B"), to("C")]]] } }],
    ["a missing type level", { A: [[to("B"), to("C")]] }],
    ["bare names", { A: { main: [["B", "C"]] } }],
    ["missing members", { A: { main: [[{ node: "B" }, { ...to("C"), index: "0" }]] } }],
    ["an unknown type", { A: { output: [[to("B", "output"), to("C")]] } }],
    ["two types", { A: { main: [[to("B", "error"), to("C")]] } }],
    ["an entry of a deleted node", { ...sound, Gone: main([]) }],
  ])("%s is found and repaired", (_, connections) => {
    expect(summary(wired(connections))).not.toEqual([]);
    expect(mended(wired(connections)).connections).toEqual(sound);
  });

  test("a misspelt source is reported once, and joins the connections that the node has", () => {
    const value = flow([node("Fetch orders"), node("B"), node("C"), node("D")], {
      "Fetch orders": main(["B"]),
      "Fetch ordres": main(["C"], ["D"]),
    });
    expect(summary(value)).toEqual(["dangling-edge error"]);
    expect(mended(value).connections).toEqual({ "Fetch orders": main(["B", "C"], ["D"]) });
  });

  test("a flat list after a branching node is left for a person to settle", () => {
    const value = wired({ A: { main: [to("B"), to("C")] } }, "if");
    const [{ fixes }] = findingsOf(value);
    expect(fixes.map(({ result }) => result.connections.A)).toEqual([main(["B"], ["C"]), main(["B", "C"])]);
    expect(mended(value)).toEqual(value);
  });

  test("an error branch moves to the last output, which is turned on", () => {
    const { nodes, connections } = mended(wired({ A: { true: [[to("B")]], onError: [[to("C")]] } }, "if"));
    expect([nodes[0].onError, connections.A]).toEqual(["continueErrorOutput", main(["B"], [], ["C"])]);
  });

  test.each([
    [[true], ["missing-input warning"]],
    [[true, false], []],
  ])("a disabled model does not serve an agent: %j", (disabled, expected) => {
    const { nodes, connections } = chain(node("Agent", `${AI}agent`));
    const models = disabled.map((each, index) => node(`Model ${index}`, `${AI}lmChatOpenAi`, {}, { disabled: each }));
    for (const { name } of models) connections[name] = { ai_languageModel: [[to("Agent", "ai_languageModel")]] };
    expect(summary(flow([...nodes, ...models], connections))).toEqual(expected);
  });

  test("a model is no step, and an agent needs one", () => {
    const value = chain(node("Agent", `${AI}agent`), node("Model", `${AI}lmChatOpenAi`));
    expect(summary(value)).toEqual(["unknown-handle warning", "missing-input warning"]);
  });

  test.each([
    ["agent", 2.2, { needsFallback: true }, ["ai_languageModel", "ai_languageModel:1"]],
    ["agent", 1.9, { needsFallback: true }, ["ai_languageModel"]],
    ["vectorStoreRedis", 1, {}, ["ai_embedding"]],
    ["vectorStoreRedis", 1, { mode: "insert" }, ["ai_embedding", "ai_document"]],
    ["documentDefaultDataLoader", 1, {}, ["ai_textSplitter"]],
    ["documentDefaultDataLoader", 1.1, {}, []],
    ["outputParserStructured", 1.3, { autoFix: true }, ["ai_languageModel"]],
    ["outputParserStructured", 1.3, {}, []],
  ])("%s %d with %j needs %j", (type, typeVersion, parameters, inputs) => {
    const findings = findingsOf(flow([node("A", AI + type, parameters, { typeVersion })]));
    expect(findings.map(({ message }) => /input "(.*?)"/.exec(message)[1])).toEqual(inputs);
  });
});

describe("nodes", () => {
  test.each([
    ["name", "A", "duplicate-id error"],
    ["id", uuid(0), "duplicate-id error"],
    ["name", undefined, "missing-field error"],
    ["id", null, "invalid-field error"],
    ["position", { x: 1, y: 2 }, "invalid-field error"],
    ["position", undefined, "missing-field error"],
    ["typeVersion", "2", "invalid-field error"],
    ["type", "nodes-base.set", "misnamed-package error"],
    ["parameters", { url: "https://example.com/{{ $json.id }}" }, "unmarked-expression warning"],
  ])("%s as %j is found and repaired", (key, value, finding) => {
    const broken = flow([node("A"), { ...node("B"), [key]: value }]);
    expect([summary(JSON.parse(text(broken))), summary(mended(broken))]).toEqual([[finding], []]);
  });

  test.each([
    ["postgres", { query: "select {{ $json.id }}" }, []],
    ["html", { html: "<p>{{ $json.id }}</p>" }, []],
    ["code", { jsCode: "const a = '{{ $json.id }}';" }, []],
    ["set", { text: "Dear {{ name }}, pay $5" }, []],
    ["executeWorkflow", { workflowJson: text(chain(node("B", "set", { a: "={{ $json.a }}" }))) }, []],
    ["set", { text: "Tell the user to write {{ $json.id }}" }, ["unmarked-expression hint"]],
  ])("braces in %s %j", (type, parameters, findings) => {
    expect(summary(chain(node("A", type, parameters)))).toEqual(findings);
  });

  test.each([
    ["encodeURI($json.a", "bracket is not closed"],
    ["$json.a)", "no bracket to match"],
    ["{ a: { b: $json }}", '"} }"'],
    ["$json.a + 'b\nc'", "on its line"],
    ["$json.a + 'it's'", "backslash"],
    ["$json[‘a’]", "curly"],
    ["$json.a }} {{#each $json.b", "#each"],
  ])("the expression %j is broken", (code, cause) => {
    const findings = findingsOf(chain(node("A", "set", { a: `={{ ${code} }}` })));
    expect(findings).toMatchObject([{ rule: "broken-expression", message: expect.stringContaining(cause) }]);
  });

  test.each([
    "={{ { a: { b: $json['it\\'s ('] } } }} it's (",
    "={{ $json.a.replace(/['(]/g, `it's`) }}",
    "={{ $fromAI('code', 'Such as 'en' or 'es'') }}",
    "=\\{{ $json.a) }} and {{ $json.b",
  ])("n8n can evaluate %j", (a) => expect(summary(chain(node("A", "set", { a })))).toEqual([]));

  test("an apostrophe in a node's name is escaped", () => {
    const using = (name) => chain(node("Bob's list"), node("B", "set", { a: `={{ $('${name}').item }}` }));
    expect(mended(using("Bob's list"))).toEqual(using("Bob\\'s list"));
  });

  test("a group lists each node once, by id", () => {
    const nodeGroups = [[uuid(1), "Total"], [uuid(1)], []].map((nodeIds, index) => ({
      id: `g${index}`,
      name: `G${index}`,
      nodeIds,
    }));
    const value = { ...sample(), nodeGroups };
    expect(summary(value)).toEqual(Array(3).fill("invalid-group error"));
    expect(mended(value).nodeGroups).toEqual([{ ...nodeGroups[0], nodeIds: [uuid(1), uuid(2)] }]);
  });
});

describe("with a catalogue", () => {
  const options = { catalogues: [CATALOGUE] };
  const ledger = (parameters, more) => chain(node("A", "ledger", parameters, { typeVersion: 2, ...more }));

  test.each([
    [{}, {}, []],
    [{ operation: "write" }, {}, ["missing-input warning", "missing-input hint"]],
    [{ operation: "write", amount: "", book: { __rl: true, mode: "id", value: "7" } }, {}, ["empty-input warning"]],
    [{ operation: "write" }, { disabled: true }, []],
    [{ operation: "={{ $json.kind }}" }, {}, []],
    [{}, { typeVersion: 2.1 }, ["missing-input warning"]],
    [{}, { typeVersion: 9 }, ["unknown-version warning"]],
    [{ operation: "wirte" }, {}, ["invalid-value warning"]],
    [{ operaton: "write", leftOver: 1 }, {}, ["unknown-input warning"]],
    [{ rows: { values: { a: 1 } } }, {}, ["misshapen-setting error"]],
    [{ rows: [{ a: 1 }] }, {}, ["misshapen-setting warning"]],
    [{ amount: "={{ $('Gone').item }}" }, {}, []],
    [{ phrase: "correct horse" }, {}, ["exposed-secret warning"]],
    [{ phrase: "={{ $env.PHRASE }}" }, {}, []],
  ])("%j %j", (parameters, more, findings) => expect(summary(ledger(parameters, more), options)).toEqual(findings));

  const shownFor = (name, value) => ({ displayOptions: { show: { [name]: [value] } } });
  const needed = { name: "needed", type: "string", required: true, default: "" };
  const site = { name: "site", type: "resourceLocator", default: { mode: "list", value: "" } };
  const kind = { name: "kind", type: "options", default: "new", options: [{ value: "new" }] };
  const rows = { name: "rows", type: "fixedCollection", default: {}, typeOptions: { minRequiredFields: 1 } };

  test.each([
    ["a default that is left out", [{ ...needed, default: "a" }], {}, []],
    ["a default that is blanked", [{ ...needed, default: "a" }], { needed: "" }, ["empty-input warning"]],
    ["a list that needs an entry", [rows], {}, ["missing-input warning"]],
    ["a setting that a blank locator hides", [site, { ...needed, displayOptions: { hide: { site: [""] } } }], {}, []],
    [
      "a setting that hangs on a hidden one",
      [
        { ...kind, ...shownFor("x", 1) },
        { ...needed, ...shownFor("kind", "new") },
      ],
      {},
      [],
    ],
    [
      "a retired option that still has settings",
      [kind, { name: "a", ...shownFor("kind", "old") }],
      { kind: "old" },
      [],
    ],
    ["an option that has none", [kind], { kind: "old" }, ["invalid-value warning"]],
  ])("%s", (_, properties, parameters, findings) => {
    const catalogues = [[{ name: "thing", version: 1, properties }]];
    expect(summary(flow([node("A", "thing", parameters)]), { catalogues })).toEqual(findings);
  });

  test("a package's file speaks for that package only, and a server's for all", () => {
    const value = flow([node("A", "ledgr"), node("B", "n8n-nodes-acme.thing"), node("C", "ledgerTool")]);
    const dump = CATALOGUE.map((each) => ({ ...each, name: `n8n-nodes-base.${each.name}` }));
    expect(findingsOf(value, options).map(({ message }) => message)).toEqual([
      expect.stringContaining('mean "n8n-nodes-base.ledger"'),
    ]);
    expect(summary(value, { catalogues: [dump] })).toEqual(Array(2).fill("unknown-node-type warning"));
  });

  test("outputs follow the error setting and a Switch's rules", () => {
    const second = (first) => summary(flow([first, node("B")], { A: main([], ["B"]) }), options);
    const cases = (count) => node("A", "switch", { rules: { values: Array(count).fill({}) } }, { typeVersion: 3 });
    const unset = node("A", "switch", {}, { typeVersion: 3 });
    expect([node("A"), cases(1), unset].map(second)).toEqual(Array(3).fill(["unknown-handle warning"]));
    expect([node("A", "set", {}, { onError: "continueErrorOutput" }), cases(2)].map(second)).toEqual([[], []]);
  });
});

describe("sharing", () => {
  const key = ["k9Xw2LmQ", "7vTz4RbN", "8cYd3HsF"].join("");
  const state = {
    versionId: "v",
    meta: { instanceId: "i", templateId: "7" },
    pinData: { Fetch: [{ json: { a: 1 } }] },
  };

  test("conversion removes instance state, and pins only when it may lose something", () => {
    const converted = (value, options) => JSON.parse(convert(text(value), options).text);
    const kept = { ...sample(), meta: { templateId: "7" } };
    expect(converted({ ...sample(), ...state })).toEqual({ ...kept, pinData: state.pinData });
    expect(converted({ ...sample(), ...state }, { unsafe: true })).toEqual(kept);
    expect(converted({ ...sample(), versionId: "v", owner: null }).versionId).toBe("v");
  });

  test("header rows and pinned requests hold secrets, and scrubbing takes out those and the credentials", () => {
    const rows = [`=Bearer ${key}`, "=Bearer {{ $env.KEY }}"].map((value) => ({ name: "Authorization", value }));
    const credentials = { httpBasicAuth: { id: "12", name: "Ann's login" } };
    const value = {
      ...chain(node("Fetch", "httpRequest", { headerParameters: { parameters: rows } }, { credentials })),
      pinData: { Start: [{ json: { headers: { cookie: `sid=${key}x` } } }] },
    };
    expect(summary(value)).toEqual(Array(2).fill("exposed-secret warning"));
    const clean = scrub(text(value)).text;
    expect([key, "Ann", "$env.KEY", "httpBasicAuth"].map((part) => clean.includes(part))).toEqual([
      false,
      false,
      true,
      true,
    ]);
  });

  test("requirements", () => {
    const value = chain(
      node("A", "n8n-nodes-acme.thing", { url: "={{ $env.HOST }}" }, { credentials: { acmeApi: { name: "Mine" } } }),
      node("B", "executeWorkflow", { workflowId: { __rl: true, value: "w1" } }),
      node("C", `${AI}openAi`, { modelId: "gpt-x" }),
    );
    expect(requires(text(value)).requirements.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "package n8n-nodes-acme",
      "node-type n8n-nodes-acme.thing",
      "model gpt-x",
      "credential acmeApi",
      "variable $env.HOST",
      "workflow w1",
    ]);
  });

  test("the prompt is the body of the API's create call", async () => {
    const { nodes, connections } = sample();
    const saved = [{ id: "w", nodes: nodes.map((each) => ({ ...each, color: "#fff" })), connections, ...state }];
    const { text: body, notes } = await exportWorkflow(text(saved), { context: "prompt", fileName: "a/orders.json" });
    expect(JSON.parse(body)).toEqual({ name: "orders", nodes, connections, settings: {} });
    expect(notes.at(-1)).toBe('Left out: "pinData" and "color".');
    await expect(exportWorkflow(text([sample(), sample()]), { context: "prompt" })).rejects.toThrow("2 workflows");
  });
});
