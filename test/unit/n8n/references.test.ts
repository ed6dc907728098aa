import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rename } from "../../../server/src";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { referenceCompletions } from "../../../server/src/ide/completion/references";
import { findingsOf } from "../../support/harness";
import { AI, chain, flow, node, text } from "./build";

const using = (type, parameters, more) => chain(node("Old"), node("User", type, parameters, more));
const named = (parameters, name) => JSON.parse(JSON.stringify(parameters).replaceAll("NAME", name));
const renamed = (value, name) => JSON.parse(rename(text(value), "Old", name).text);
const dead = (value) => findingsOf(value).flatMap(({ rule, severity }) => (rule === "dead-reference" ? severity : []));

const EVALUATED = [
  ["set", { a: [{ b: "={{ $('NAME').item.json.x }}" }] }],
  ["set", { a: '=Hello {{ $( "NAME" ).item }}' }],
  ["set", { a: "={{ $(`NAME`).item }}" }],
  ["set", { a: "={{ $item(0).$node['NAME'].json }}" }],
  ["set", { a: "={{ $node.NAME.json }}" }],
  ["set", { a: '={{ $items("NAME", 0) }}' }],
  ["code", { jsCode: "const quote = /['\"]/; return `a ${$('NAME').first()} b`;" }],
  ["code", { jsCode: "const half = a / 2, url = 'http://a'; return $('NAME').all() / 3;" }],
  ["function", { functionCode: "return $node['NAME'].json;" }],
  [`${AI}toolCode`, { jsCode: "return $('NAME').item;" }],
  [`${AI}code`, { code: { execute: { code: "return $('NAME').all();" } } }],
  ["code", { language: "python", pythonCode: "# it's\nreturn _('NAME').all()" }],
  ["code", { language: "python", pythonCode: "return _node['NAME']" }],
  ["postgresTool", { query: "select '{{ $('NAME').item.json.id }}'" }],
  ["html", { html: "<p>{{ $('NAME').item.json.id }}</p>" }],
  ["form", { formFields: { values: [{ html: "{{ $('NAME').item.json.id }}" }] } }],
];

const NOT_EVALUATED = [
  ["code", { jsCode: "// $('NAME')\n/* $node['NAME'] */" }],
  ["code", { jsCode: "return \"$('NAME')\" + `$('NAME')`;" }],
  ["code", { language: "python", pythonCode: '"""\n_("NAME")\n""" # _("NAME")', jsCode: "$('NAME')" }],
  ["set", { a: "=Write $('NAME') or \\{{ $('NAME') }}" }],
  ["set", { a: "{{ $('NAME').item }}" }],
];

const NO_REFERENCE = [
  ["code", { jsCode: "$(NAME); $('NAME' + n); $(`NAME${n}`); my$('NAME'); $json.NAME" }],
  ["code", { jsCode: "const $ = cheerio.load(html); return $('NAME').text();" }],
  ["html", { html: "<p>NAME</p>" }],
  ["stickyNote", { content: "={{ $('NAME') }}" }],
];

describe("references", () => {
  test.each(EVALUATED)("%s %j is checked and renamed", (type, parameters) => {
    expect(dead(using(type, named(parameters, "Gone")))).toEqual(["error"]);
    expect(renamed(using(type, named(parameters, "Old")), "New").nodes[2].parameters).toEqual(named(parameters, "New"));
  });

  test.each(NOT_EVALUATED)("%s %j is only renamed", (type, parameters) => {
    expect(dead(using(type, named(parameters, "Gone")))).toEqual([]);
    expect(renamed(using(type, named(parameters, "Old")), "New").nodes[2].parameters).toEqual(named(parameters, "New"));
  });

  test.each(NO_REFERENCE)("%s %j names no node", (type, parameters) => {
    expect(dead(using(type, named(parameters, "Gone")))).toEqual([]);
    expect(renamed(using(type, named(parameters, "Old")), "New").nodes[2].parameters).toEqual(named(parameters, "Old"));
  });

  test("a dead name is a warning where the run need not fail", () => {
    const parameters = { jsCode: "return $('Gone').all();" };
    const loose = flow([node("Start", "manualTrigger"), node("User", "code", parameters)]);
    const fragment = { nodes: loose.nodes.slice(1), connections: {} };
    const guarded = using("code", { jsCode: "try { $('Gone').all(); } catch {}" });
    expect([using("code", parameters, { disabled: true }), loose, fragment, guarded].flatMap(dead)).toEqual(
      Array(4).fill("warning"),
    );
  });

  test.each([
    ["warning", "$json.a ? GONE : 1"],
    ["warning", "$json.a\n  ? 1\n  : [GONE]"],
    ["warning", "$json.a || GONE"],
    ["warning", "$json.a ?? `a ${GONE}`"],
    ["warning", "$json.a && f(1, GONE)"],
    ["warning", "$if($json.a, 1, GONE)"],
    ["error", "$if(GONE.isExecuted, 1, 2)"],
    ["error", "$ifEmpty($json.a, GONE)"],
    ["error", "GONE?.item || 1"],
    ["error", "$json?.a + GONE"],
    ["error", "[$json.a || 1, GONE]"],
    ["error", "($json.a || 1) + '?' + GONE"],
    ["error", "`${$json.a || 1} ${GONE}`"],
    ["error", "$json.a || 1 }} {{ GONE"],
  ])("a dead name is one %s in the expression %j", (severity, code) => {
    expect(dead(using("set", { a: `={{ ${code.replace("GONE", () => "$('Gone')")} }}` }))).toEqual([severity]);
  });

  test.each([
    ["warning", "jsCode", "if (a) { b(); GONE; }"],
    ["warning", "jsCode", "if (a)\n  GONE"],
    ["warning", "jsCode", "if (a) b(); else\n  GONE"],
    ["warning", "jsCode", "if (a) {} else if (GONE) {}"],
    ["warning", "jsCode", "switch (a) { case 1: b(); GONE }"],
    ["warning", "jsCode", "try { a(); } catch (error) { GONE; }"],
    ["error", "jsCode", "if (GONE) {}"],
    ["error", "jsCode", "if (a) { b(); }\nGONE"],
    ["error", "jsCode", "if (a) b()\nconst c = d || 1 // or?\nGONE"],
    ["error", "jsCode", "try { a(); } catch {} finally { GONE; }"],
    ["error", "jsCode", "return items.map(() => GONE);"],
    ["warning", "pythonCode", "try:\n  a()\n\n  GONE\nexcept: pass"],
    ["warning", "pythonCode", "if a:\n  for b in c:\n    GONE"],
    ["warning", "pythonCode", "a = GONE if b else c"],
    ["warning", "pythonCode", "a = b or GONE"],
    ["error", "pythonCode", "if GONE:\n  pass"],
    ["error", "pythonCode", "if a:\n  b()\nc = GONE or 'if'"],
  ])("a dead name is one %s in the %s %j", (severity, key, code) => {
    const [language, sign] = key === "jsCode" ? ["javaScript", "$"] : ["python", "_"];
    expect(dead(using("code", { language, [key]: code.replace("GONE", () => `${sign}('Gone')`) }))).toEqual([severity]);
  });

  test("the nearest name is offered, with its escapes", () => {
    const [{ fixes }] = findingsOf(chain(node("Bob's list"), node("User", "set", { a: "={{ $('Bobs list').item }}" })));
    expect(fixes[0].result.nodes[2].parameters.a).toBe("={{ $('Bob\\'s list').item }}");
  });
});

describe("rename", () => {
  test("any name gives a script that asks for that very name", () => {
    const jsCode =
      "/* $('Old') */ const note = \"$('Old')\"; return [$('Old'), $(\"Old\"), $(`Old`), $node.Old, $node?.Old, `${$('Old')}`];";
    const names = fc
      .string({ unit: fc.constantFrom(..."a '\"`\\${}*/é😀"), minLength: 1 })
      .filter((name) => name.trim());
    const echo = new Proxy({}, { get: (_, name) => name });
    const holds = (name) => {
      const value = renamed(using("code", { jsCode, a: "={{ $('Old') }}" }), name);
      const { jsCode: script, a } = value.nodes[2].parameters;
      expect(new Function("$", "$node", script)(String, echo)).toEqual(Array(6).fill(name));
      expect([a.indexOf("}}"), dead(text(value))]).toEqual([a.length - 2, []]);
    };
    fc.assert(fc.property(names, holds), { seed: 1, numRuns: 150 });
  });

  test("it reaches pins and static data, and leaves a longer name alone", () => {
    const value = chain(node("Old"), node("Older", "set", { a: "={{ $node.Older.json }}" }));
    const after = renamed({ ...value, pinData: { Old: [] }, staticData: { "node:Old": {} } }, "New");
    expect([after.pinData, after.staticData, after.nodes[2]]).toEqual([
      { New: [] },
      { "node:New": {} },
      value.nodes[2],
    ]);
  });

  test.each([
    ["ToString", "does not allow"],
    ["User", "already has that name"],
    ["Stale", "left over"],
  ])("%s is refused", (name, reason) => {
    expect(() => renamed({ ...using("set"), pinData: { Old: [], Stale: [] } }, name)).toThrow(reason);
  });

  test("it says when a webhook's address moves", () => {
    expect(rename(text(flow([node("Old", "webhook")])), "Old", "New").notes.join()).toContain("address");
  });
});

test.each([
  ["jsCode", "return $('", "", "return $('Bob\\'s list')"],
  ["a", '={{ $node["Bo', 'gus name"].json }}', '={{ $node["Bob\'s list"].json }}'],
  ["pythonCode", "_('B", "', 0)", "_('Bob\\'s list', 0)"],
])("completion in %s after %s", (key, before, after, completed) => {
  const file = requireWorkflow(text(chain(node("Bob's list"), node("User", "code", { [key]: before + after }))));
  const items = referenceCompletions(file, ["nodes", 2, "parameters", key], before, after);
  expect(items.map(({ label }) => label)).toEqual(["Bob's list", "Start"]);
  expect(before.slice(0, items[0].start) + items[0].text + (before + after).slice(items[0].end)).toBe(completed);
});
