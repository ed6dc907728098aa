// Flows as the server gives them, with their JSON in the string `flowData`.
import { describe, expect, test } from "vitest";
import { check, convert, deleteNodes, diff, exportWorkflow, fix, outline, rename } from "../../../server/src";
import { openWorkflow } from "../../../server/src/dialects/open";
import { generateFlow } from "../../flowise/generate.mjs";
import { findingsOf } from "../../support/harness";
import { chatflow } from "./build";

const record = (flowData, name = "Stored") => ({ id: "1", name, flowData, deployed: true });
const WRAPPERS = {
  "a reply": [(text) => record(text), (value) => value.flowData],
  "a list": [(text) => [record("{}"), record(text)], (value) => value[1].flowData],
  "a workspace's export": [
    (text) => ({ Tool: [], AgentFlowV2: [record(text)] }),
    (value) => value.AgentFlowV2[0].flowData,
  ],
};
const SPELLINGS = {
  minified: (flow) => JSON.stringify(flow),
  "indented, with space around": (flow) => `\n ${JSON.stringify(flow, null, "\t")}\n`.replaceAll("\n", "\r\n"),
};
const decoded = (source) => JSON.parse(`"${source}"`);

describe.each(Object.entries(WRAPPERS))("%s", (_, [wrap, unwrap]) => {
  describe.each(Object.entries(SPELLINGS))("%s", (_, spell) => {
    const store = (text) => JSON.stringify(wrap(text), null, 2).replaceAll("é", "\\u00e9");
    const flows = [1, 3, 5, 7, 9].map((seed) => spell({ note: 'é "\\', ...JSON.parse(generateFlow(seed).text) }));

    test("has the findings of the flow alone, each on the same text", () => {
      for (const text of flows) {
        const [alone, stored] = [text, store(text)].map((each) =>
          findingsOf(each, { rules: { "frontend-field": "off" } }),
        );
        expect(stored.map(({ message, text }) => [message, decoded(text)])).toEqual(
          alone.map(({ message, text }) => [message, text]),
        );
      }
      expect(
        flows.flatMap((text) => check(store(text)).findings).filter(({ severity }) => severity === "error"),
      ).not.toEqual([]);
    });

    test("is edited as the flow alone is, and nothing around the string changes", () => {
      const edits = [
        convert,
        (text) => fix(text, { unsafe: true }),
        (text) => rename(text, JSON.parse(flows[0]).nodes[1].id, "renamed"),
        (text) => deleteNodes(text, [JSON.parse(flows[0]).nodes[1].id]),
      ];
      for (const edit of edits) expect(edit(store(flows[0])).text).toBe(store(edit(flows[0]).text));
    });

    test("stays a string when a node is cloned", async () => {
      const { text } = await exportWorkflow(store(spell(chatflow())), { context: "clone", nodes: ["part_1"] });
      expect(JSON.parse(unwrap(JSON.parse(text))).nodes).toHaveLength(3);
    });
  });
});

const stored = (flow) => JSON.stringify(record(typeof flow === "string" ? flow : JSON.stringify(flow)));

test.each([
  [(text) => text.slice(0, -20), /not valid/],
  [(text) => text.replace('"nodes"', '/* mine */"nodes"'), /comment/],
])("a string that the server cannot parse is an error inside it (%#)", (damage, message) => {
  const text = stored(damage(JSON.stringify(chatflow())));
  expect(check(text).findings).toMatchObject([
    { rule: "syntax-error", pointer: "/flowData", message: expect.stringMatching(message) },
  ]);
  expect(() => convert(text)).toThrow(/syntax error/);
});

test("a secret inside the string is found, and never shown", () => {
  const [before, after] = ["first-password", "other-password"].map((login) => {
    const flow = chatflow();
    flow.nodes[0].data.inputs.login = login;
    return stored(flow);
  });
  expect(findingsOf(before)).toMatchObject([{ rule: "exposed-secret", text: '\\"first-password\\"' }]);
  expect(JSON.stringify([check(before), outline(before), diff(before, after)])).not.toMatch(/(first|other)-password/);
  expect(diff(before, after).nodes).toMatchObject([{ change: "changed" }]);
});

test("a keystroke inside the string reads as a fresh file does, and offsets lead back to paths", () => {
  const before = stored(chatflow());
  const after = before.replace("part_10", "part_\\u00310");
  const { document } = openWorkflow(after, {}, openWorkflow(before));
  expect(document.value).toEqual(openWorkflow(after).document.value);
  const path = ["flowData", "nodes", 1, "id"];
  const span = document.spanOf(path);
  expect(after.slice(span.start, span.end)).toBe('\\"part_\\u00310\\"');
  expect(document.tokenAt(span.start + 4)).toMatchObject({ path, span });
  expect(document.pathAt(after.lastIndexOf("true}"))).toEqual(["deployed"]);
});
