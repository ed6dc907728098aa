import { describe, expect, it } from "vitest";
import { fix } from "../../../server/src";
import { findingsOf } from "../../support/harness";
import { component, field, flow, summary } from "./build";

const AT = "/data/nodes/0/data/node/template/template/value";
const node = (value, { id = "Prompt-ppppp", type = "prompt", ...more } = {}) =>
  component(
    id,
    { question: field({ value: "Why?" }), template: field({ type, value }) },
    { custom_fields: { template: ["question"] }, ...more },
  );
const prompt = (...given) => flow([], [node(...given)]);
const fixed = (value) =>
  JSON.parse(fix(JSON.stringify(value), { unsafe: true }).text).data.nodes.map(({ data }) => data.node);

describe("a prompt's variables", () => {
  it.each(["{question}", '{{"a": {question}}}', "{question!r} {question:>10}", "{{{question}}}"])(
    "passes %s",
    (text) => {
      expect(summary(prompt(text))).toEqual([]);
    },
  );

  it("fails one with no field, unless the author changed the code", () => {
    expect([summary(prompt("{tone}")), summary(prompt("{tone}", { edited: true }))].flat()).toEqual([
      `error dead-reference ${AT}`,
      `warning dead-reference ${AT}`,
    ]);
  });

  it.each([[{ template: ["question"] }], [{}], [undefined]])(
    "makes each field once, and lists it in %j",
    (custom_fields) => {
      const [{ template, custom_fields: lists }] = fixed(prompt("{question} {tone} {größe} {tone}", { custom_fields }));
      expect(lists).toEqual({ template: ["question", "tone", "größe"] });
      expect(template.größe).toMatchObject({
        name: "größe",
        type: "str",
        input_types: ["Message"],
        show: true,
        value: "",
      });
    },
  );

  it("makes the field in each node that lacks it", () => {
    const nodes = fixed(flow([], [node("{tone}"), node("{tone}", { id: "Prompt-qqqqq" })]));
    expect(nodes.map(({ template }) => template.tone?.name)).toEqual(["tone", "tone"]);
  });

  it("corrects a slip, and only offers to make its field", () => {
    expect(findingsOf(prompt("{qestion}"))[0].fixes.map(({ title }) => title)).toEqual([
      'Change to "question"',
      'Add the field "qestion"',
    ]);
    expect(fixed(prompt("{qestion}"))).toEqual([node("{question}").data.node]);
  });

  it("tells of one that nothing fills", () => {
    expect(summary(prompt("{context}"))).toEqual(["info empty-variable /data/nodes/0/data/node/template/context"]);
  });

  it.each([
    ['Say {"a": {"b": 1}}.', 'Say {{"a": {{"b": 1}}}}.'],
    ['{"a": "{question}"}', '{{"a": "{question}"}}'],
    ["{ question }", "{question}"],
    ["{first name}", "{{first name}}"],
    ["{name: string}", "{{name: string}}"],
    ["{code}", "{{code}}"],
    ["{}", "{{}}"],
    ["{0}", "{{0}}"],
    ["a } b", "a }} b"],
    ["a { b", "a {{ b"],
  ])("fails %s", (text, repaired) => {
    expect(findingsOf(prompt(text))).toMatchObject([
      { rule: "invalid-prompt", severity: "error", pointer: AT, fixes: [{ result: prompt(repaired) }] },
    ]);
  });

  it("reads double brackets the other way round", () => {
    const found = ['{"a": {{question}} } {tone}', "{{tone}}", "{{#list}}"].map((text) =>
      summary(prompt(text, { type: "mustache" })),
    );
    expect(found).toEqual([[], [`warning dead-reference ${AT}`], [`error invalid-prompt ${AT}`]]);
  });
});
