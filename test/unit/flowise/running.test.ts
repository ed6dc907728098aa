// What the recorded verdicts do not show: where each finding lies, what it offers, and what must stay quiet.
import { describe, expect, test } from "vitest";
import { check } from "../../../server/src";
import { addCondition, addReply, addStart, Canvas } from "../../flowise/canvas.mjs";
import { findingsOf } from "../../support/harness";
import { chatflow, component } from "./build";

const QUIET = { rules: { "frontend-field": "off" } };
const found = (canvas, options) => findingsOf(JSON.stringify(canvas), { ...QUIET, ...options });
const summary = (...args) => found(...args).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);

/** Start, and then one node. */
function flowOf(name, inputs, start = {}) {
  const canvas = new Canvas();
  canvas.connect(
    addStart(canvas, start),
    name === "conditionAgentflow" ? addCondition(canvas, 2) : canvas.add(name, inputs),
  );
  return canvas;
}
const saying = (directReplyMessage, start) => flowOf("directReplyAgentflow", { directReplyMessage }, start);
const INPUTS = "/nodes/1/data/inputs";

describe("a node's own description", () => {
  test("requires a setting only while it is shown", () => {
    const scheduled = { scheduleType: "cronExpression", scheduleDefaultInput: "Go" };
    const starting = (startInputType) => summary(saying("Hello", { startInputType, ...scheduled }));
    expect([starting("chatInput"), starting("scheduleInput")]).toEqual([
      [],
      ["warning empty-input /nodes/0/data/inputs"],
    ]);
  });

  test("holds in rows, under each row's own conditions", () => {
    const canvas = flowOf("conditionAgentflow");
    const [row] = canvas.nodes[1].data.inputs.conditions;
    Object.assign(row, { type: "number", operation: "largr", value2: "many" });
    expect(summary(canvas)).toEqual([
      `error invalid-value ${INPUTS}/conditions/0/operation`,
      `warning invalid-value ${INPUTS}/conditions/0/value2`,
    ]);
    expect(found(canvas)[0].fixes[0].result.nodes[1].data.inputs.conditions[0].operation).toBe("larger");
    Object.assign(row, { type: "string", operation: "larger" });
    expect(summary(canvas)).toEqual([]);
  });

  test("leaves to a template's user what only they know", () => {
    expect(summary(flowOf("httpAgentflow", { url: "", headers: [{ key: "", value: "" }] }))).toEqual([
      `hint empty-input ${INPUTS}/url`,
    ]);
  });

  test("is stood in for by the built-in table, which gives no error and stands aside for another version", () => {
    const canvas = flowOf("conditionAgentflow");
    const { data } = canvas.nodes[1];
    data.inputParams = [];
    Object.assign(data.inputs.conditions[0], { value1: "text", operation: "contians" });
    expect(summary(canvas)).toEqual([`warning invalid-value ${INPUTS}/conditions/0/operation`]);
    data.version = 99;
    expect(summary(canvas)).toEqual([]);
  });
});

describe("a component that Flowise lacks", () => {
  const named = (name) => {
    const canvas = saying("Hello");
    canvas.nodes[1].data.name = name;
    return canvas;
  };
  const dumpOf = (...names) => names.map((name) => ({ name, baseClasses: [], inputs: [] }));
  const AT = "unknown-node-type /nodes/1/data/name";

  test("is a warning only if it is a slip", () => {
    expect([summary(named("directReplyAgentflw")), summary(named("ourOwn"))]).toEqual([
      [`warning ${AT}`],
      [`info ${AT}`],
    ]);
    expect(check(JSON.stringify(named("ourOwn"))).notes).toEqual([expect.stringContaining("/api/v1/nodes")]);
    expect(summary(flowOf("llmAgentflow", { llmModel: "chatOpenAl" }))).toEqual([
      `warning invalid-value ${INPUTS}/llmModel`,
    ]);
    expect(summary(flowOf("llmAgentflow", { llmModel: "ourOwnModel" }))).toEqual([]);
  });

  test("is settled by the user's catalogues", () => {
    expect(summary(named("ourOwn"), { catalogues: [dumpOf("startAgentflow")] })).toEqual([`error ${AT}`]);
    expect(
      summary(named("ourOwn"), {
        catalogues: [dumpOf("startAgentflow"), () => dumpOf("ourOwn"), { Other: { input: {} } }],
      }),
    ).toEqual([]);
  });
});

describe("variables", () => {
  const start = {
    startInputType: "formInput",
    startState: [{ key: "topic" }],
    formInputTypes: [{ type: "string", name: "email" }],
  };

  test.each([
    ["$flow.state.topik", "topik", "$flow.state.topic"],
    ["$form.emial", "emial", "$form.email"],
    ["chat_histroy", "chat_histroy", "chat_history"],
  ])("%s is corrected", (written, text, meant) => {
    const findings = found(saying(`{{ ${written} }}`, start));
    expect(findings).toMatchObject([{ rule: "dead-reference", severity: "warning", text }]);
    expect(findings[0].fixes[0].result.nodes[1].data.inputs.directReplyMessage).toBe(`{{ ${meant} }}`);
  });

  test("other text in braces, and a key that a function sets, draw nothing", () => {
    expect(
      summary(saying("{{ name }} {{ $vars.x }} {{ $flow.sessionId }} {{ $flow.state.topic.length }}", start)),
    ).toEqual([]);
    const canvas = flowOf("customFunctionAgentflow", {
      customFunctionJavascriptFunction: "$flow.state.own = 1; return 1;",
    });
    canvas.connect(canvas.nodes[1], addReply(canvas, "{{ $flow.state.own }}"));
    expect(summary(canvas)).toEqual([]);
  });

  test("a result of the loop's last round is only a remark", () => {
    const canvas = saying("Improve {{ directReplyAgentflow_2 }}");
    canvas.connect(canvas.nodes[1], addReply(canvas, "Draft"));
    canvas.connect(canvas.nodes[2], canvas.add("loopAgentflow", { loopBackToNode: `${canvas.nodes[1].id}-Back` }));
    expect(summary(canvas)).toEqual([`info unready-reference ${INPUTS}/directReplyMessage`]);
  });
});

test("with too many decisions to try every way, a fault on one branch is still found, and nothing is invented", () => {
  const canvas = new Canvas();
  let last = addStart(canvas);
  for (let count = 0; count < 40; count++) {
    const condition = addCondition(canvas, 2);
    canvas.connect(last, condition);
    last = addReply(canvas, "joined");
    for (const output of [0, 1]) {
      const step = addReply(canvas, "step");
      canvas.connect(condition, step, { output });
      canvas.connect(step, last);
    }
  }
  expect(summary(canvas)).toEqual([]);
  last.data.inputs.directReplyMessage = `{{ ${canvas.nodes[3].id} }}`;
  expect(found(canvas)).toMatchObject([
    { rule: "unready-reference", message: expect.stringContaining("only some of the branches") },
  ]);
});

test("an input that the component has since made optional is not required", () => {
  const node = component("seqAgent_0");
  Object.assign(node.data, { name: "seqAgent", version: 1 });
  node.data.inputAnchors = ["tools", "gadgets"].map((name) => ({
    id: `seqAgent_0-input-${name}-Tool`,
    name,
    type: "Tool",
  }));
  const missing = found({ nodes: [node], edges: [] }).filter(({ rule }) => rule === "missing-input");
  expect(missing.map(({ message }) => /"\w+"/.exec(message)[0])).toEqual(['"gadgets"']);
});

test("a port's name in the place of its handle is not suggested back", () => {
  const flow = chatflow();
  flow.edges[0].targetHandle = "model";
  const { message, fixes } = found(flow).find(({ rule }) => rule === "unknown-handle");
  expect(message).toMatch(/an edge needs its handle: "part_10-input-model-Model"\.$/);
  expect(fixes[0].result.edges[0].targetHandle).toBe("part_10-input-model-Model");
});
